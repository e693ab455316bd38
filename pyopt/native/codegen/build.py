"""From units to objects. One that the cache has is neither lowered nor compiled."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from pyopt.conversions.library_names import is_definition
from pyopt.ir import Operation
from pyopt.ir.diagnostics import place_of
from pyopt.ir.locations import Location
from pyopt.ir.symbols import symbols_in
from pyopt.native import library
from pyopt.native.codegen.cache import Cache, key_of
from pyopt.native.codegen.identity import Identity
from pyopt.native.codegen.objects import Effort, describe, make_object, show
from pyopt.native.codegen.units import Unit
from pyopt.native.codegen.writing import Written, write
from pyopt.native.library.faults import Places
from pyopt.runtime.target import Target

Lower = Callable[[Unit, Places], None]
"""Takes a unit's module to the llvm dialect."""


class Objects(NamedTuple):
    code: Sequence[bytes]
    prints: bool
    locations: dict[str, list[Location]]  # by each unit's key

    def location_of(self, place: str) -> Location | None:
        """The reverse of `Identity.place_of`."""
        key, _, number = place.partition("#")
        return self.locations[key][int(number)] if key in self.locations else None


def build(
    units: Sequence[Unit], weights: Iterable[str], lower: Lower, target: Target, cache: Cache
) -> Objects:
    """llvmlite lets in one thread at a time, which works while this one lowers the next unit."""
    provided = _provided_by(units, weights)
    entries: list[bytes | Future[bytes]] = []
    locations = {}
    worker = ThreadPoolExecutor(1)
    try:
        for unit in units:
            identity = Identity(unit, target)
            locations[identity.key] = identity.locations
            kept = cache if identity.is_complete else Cache.of_user(is_on=False)
            if entry := kept.get(identity.key):
                entries.append(entry)
                continue
            lower(unit, identity.place_of)
            written = write(unit, identity.place_of, provided)
            entries.append(worker.submit(_compile, written, target, kept, identity.key))
        done = [each if isinstance(each, bytes) else each.result() for each in entries]
    finally:
        worker.shutdown(cancel_futures=True)
    return Objects([each[1:] for each in done], any(each[0] for each in done), locations)


def build_library(target: Target, cache: Cache) -> bytes:
    key = key_of("library", describe(target))
    if (code := cache.get(key)) is None:
        cache.put(key, code := make_object(library.source(), Effort.SCALAR, target))
    return code


def show_code(
    units: Sequence[Unit], weights: Iterable[str], lower: Lower, target: Target, as_assembly: bool
) -> str:
    """The optimized LLVM IR or the assembly of all the units."""
    return show(write_units(units, weights, lower), target, as_assembly)


def write_units(
    units: Sequence[Unit], weights: Iterable[str], lower: Lower, is_open: bool = False
) -> list[tuple[str, Effort]]:
    """Their LLVM IR. With `is_open`, what they only declare is left for a linker to find."""
    provided, modules = _provided_by(units, weights), []
    for unit in units:
        lower(unit, _place_in_file)
        symbols = symbols_in(unit.module).items() if is_open else ()
        declared = {name for name, op in symbols if not is_definition(op)}
        modules.append(write(unit, _place_in_file, provided | declared)[:2])
    return modules


def _provided_by(units: Sequence[Unit], weights: Iterable[str]) -> set[str]:
    return {*weights, *(name for unit in units for name in unit.exports)}


def _place_in_file(op: Operation) -> str:
    return place_of(op.location)


def _compile(written: Written, target: Target, cache: Cache, key: str) -> bytes:
    """An entry of the cache: whether the object prints, and then its bytes."""
    entry = bytes([written.prints]) + make_object(written.text, written.effort, target)
    cache.put(key, entry)
    return entry
