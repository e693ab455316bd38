"""What one block knows of who owns its buffers."""

from collections.abc import Sequence

from pyopt.conversions.deallocate.builders import (
    base_of,
    boolean,
    clone_unless,
)
from pyopt.dialects import arith, bufferization
from pyopt.ir import Value
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import Builder

Duty = tuple[Value, Value]
"""A buffer, and the `i1` that says at run time whether the block must free it."""


class Ledger:
    def __init__(self) -> None:
        self.owns: dict[Value, Value | None] = {}  # None where no one value says
        self._held: list[Duty] = []

    def hold(self, buffer: Value, owned: Value) -> None:
        """The block must free the buffer, or hand it on, if `owned` is true."""
        self.owns[buffer] = owned
        self._held.append((buffer, owned))

    def derive(self, buffer: Value, candidates: Sequence[Value | None]) -> None:
        """The buffer is a view of one of some others, whose ownerships these are."""
        distinct = {each and as_mixed(each) for each in candidates}
        self.owns[buffer] = candidates[0] if len(distinct) == 1 else None

    def duties(self, builder: Builder) -> list[Duty]:
        """What is held, as whole allocations."""
        return [(base_of(builder, buffer), owned) for buffer, owned in self._held]

    def surely_owned(self, builder: Builder, buffer: Value) -> Value:
        """The buffer if the block owns it, and else a clone."""
        if (owned := self._ownership(builder, buffer)) is None:
            result = builder.emit(bufferization.Clone.create(buffer))
        elif constant_int(owned):
            return buffer
        else:
            result = clone_unless(builder, owned, buffer)
        self.hold(result, boolean(builder, True))
        return result

    def _ownership(self, builder: Builder, buffer: Value) -> Value | None:
        select = buffer.defined_by(arith.Select)
        if select and select.block is builder.block:
            first, second = self.owns.get(select.true_value), self.owns.get(select.false_value)
            if first and second:
                return builder.emit(arith.Select.create(select.condition, first, second))
        return self.owns.get(buffer)
