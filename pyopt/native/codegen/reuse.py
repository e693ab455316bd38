"""Keeps the objects of a whole program, so that one met before is not even bufferized and split."""

import pickle
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyopt.native.codegen.build import Objects
from pyopt.native.codegen.cache import Cache, key_of
from pyopt.native.codegen.identity import Identity
from pyopt.native.codegen.weights import Weight


class _Entry(NamedTuple):
    code: Sequence[bytes]
    prints: bool
    numbers: dict[str, list[int]]  # those that each unit's locations have in the whole
    weights: dict[str, Weight]  # those that building adds


def build_once(
    whole: Identity, weights: dict[str, Weight], cache: Cache, build: Callable[[], Objects]
) -> Objects:
    """Has the effect of `build`, which may add to `weights`.

    Those that are there already are no part of the key, so `build` must not see their values.
    """
    key = key_of("program", whole.key)
    if found := cache.get(key):
        entry: _Entry = pickle.loads(found)
        weights.update(entry.weights)
        places = {unit: [whole.locations[n] for n in each] for unit, each in entry.numbers.items()}
        return Objects(entry.code, entry.prints, places)
    given, objects = {*weights}, build()
    added = {name: each for name, each in weights.items() if name not in given}
    is_small = all(each.value.is_splat for each in added.values())
    if whole.is_complete and is_small:
        numbers = {unit: [*map(whole.number_of, each)] for unit, each in objects.locations.items()}
        cache.put(key, pickle.dumps(_Entry(objects.code, objects.prints, numbers, added)))
    return objects
