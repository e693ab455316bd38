"""What the cache knows a unit by."""

from collections.abc import Sequence

from pyopt.analysis.graphs import reachable
from pyopt.ir import Operation
from pyopt.ir.interning import Interned
from pyopt.ir.locations import Location
from pyopt.native.codegen.cache import key_of
from pyopt.native.codegen.objects import describe
from pyopt.native.codegen.units import Unit
from pyopt.runtime.target import Target
from pyopt.syntax.printer import PrintOptions, to_text


class Identity:
    """The key covers all that the unit's object depends on, and so no location.

    An object outlasts the file that it came from, so it knows a location by its number.
    """

    def __init__(self, unit: Unit, target: Target) -> None:
        ops = unit.module.walk()
        self._numbers: dict[Location, int] = {}
        places = [self._numbers.setdefault(op.location, len(self._numbers)) for op in ops]
        self.locations = [*self._numbers]
        self.key = key_of(
            to_text(unit.module, PrintOptions(generic=True, assume_verified=True)),
            places,
            (unit.exports, unit.is_bufferized, unit.effort, unit.timed, unit.is_spread),
            [(name, str(function.function_type)) for name, function in unit.entries],
            describe(target),
        )
        # What a plugin's op, type or attribute is lowered to may change without a trace in the IR.
        self.is_complete = all(kind.__module__.startswith("pyopt.") for kind in _kinds_in(ops))

    def number_of(self, location: Location) -> int:
        return self._numbers.get(location, 0)

    def place_of(self, op: Operation) -> str:
        return f"{self.key}#{self.number_of(op.location)}"


def _kinds_in(ops: Sequence[Operation]) -> set[type]:
    records: set[Interned] = set()
    for op in ops:
        records.update(op.operand_types, op.result_types, op.all_attributes.values())
    return {*map(type, ops), *map(type, reachable(records, Interned.parts))}
