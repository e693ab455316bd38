"""What one block knows of who owns its buffers."""

from collections.abc import Iterable, Sequence

from pyopt.analysis.effects import is_buffer
from pyopt.dialects import arith, bufferization, memref, scf
from pyopt.dialects.memref.layout import contiguous_like
from pyopt.ir import Operation, Value
from pyopt.ir.types import UnrankedMemRefType, i1
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import Builder
from pyopt.rewrite.carrying import set_last_operands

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
        """What is held, as whole allocations: a view cannot be freed."""
        return [(base_of(builder, buffer), owned) for buffer, owned in self._held]

    def surely_owned(self, builder: Builder, buffer: Value) -> Value:
        """The buffer if the block owns it, and else a clone."""
        if (owned := self._ownership(builder, buffer)) is None:
            result = builder.emit(bufferization.Clone.create(buffer))
        elif constant_int(owned):
            return buffer
        else:
            choice = builder.insert(scf.If.create(owned, [buffer.type]))
            clone = builder.before(choice.else_yield).emit(bufferization.Clone.create(buffer))
            choice.then_yield.set_operands([buffer])
            choice.else_yield.set_operands([clone])
            result = choice.result
        self.hold(result, boolean(builder, True))
        return result

    def _ownership(self, builder: Builder, buffer: Value) -> Value | None:
        select = buffer.defined_by(arith.Select)
        if select and select.block is builder.block:
            first, second = self.owns.get(select.true_value), self.owns.get(select.false_value)
            if first and second:
                return builder.emit(arith.Select.create(select.condition, first, second))
        return self.owns.get(buffer)


def boolean(builder: Builder, value: bool) -> Value:
    return builder.emit(arith.Constant.of(value, i1))


def buffers_among(values: Iterable[Value]) -> list[Value]:
    return list(filter(is_buffer, values))


def append_operands(op: Operation, values: Sequence[Value]) -> None:
    """To the op's last list of them."""
    if values:
        set_last_operands(op, len(op.operands), values)


def base_of(builder: Builder, buffer: Value) -> Value:
    if isinstance(type := buffer.type, UnrankedMemRefType):
        ranked = contiguous_like(type, ())
        buffer = builder.emit(
            memref.ReinterpretCast.build(source=buffer, offsets=[0], result=ranked)
        )
    return builder.insert(memref.ExtractStridedMetadata.create(buffer)).base_buffer
