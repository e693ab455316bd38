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
    places: dict[str, list[int]]  # each unit's locations, by their numbers in the whole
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
        locations = {
            unit: [whole.locations[n] for n in each] for unit, each in entry.places.items()
        }
        return Objects(entry.code, entry.prints, locations)
    given, objects = {*weights}, build()
    added = {name: each for name, each in weights.items() if name not in given}
    if whole.is_whole and all(each.value.is_splat for each in added.values()):
        places = {unit: [*map(whole.number_of, each)] for unit, each in objects.locations.items()}
        cache.put(key, pickle.dumps(_Entry(objects.code, objects.prints, places, added)))
    return objects
