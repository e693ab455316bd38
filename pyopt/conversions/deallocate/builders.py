"""Small pieces of IR that the steps of deallocation share."""

from collections.abc import Iterable, Sequence

from pyopt.analysis.effects import is_buffer
from pyopt.dialects import arith, bufferization, memref
from pyopt.dialects.memref.layout import contiguous_like
from pyopt.dialects.scf.builders import if_else
from pyopt.ir import Operation, Type, Value
from pyopt.ir.types import UnrankedMemRefType, i1, index
from pyopt.rewrite import Builder, Rewriter
from pyopt.rewrite.carrying import set_last_operands, with_results


def boolean(builder: Builder, value: bool) -> Value:
    return builder.emit(arith.Constant.of(value, i1))


def buffers_among(values: Iterable[Value]) -> list[Value]:
    return list(filter(is_buffer, values))


def address_of(builder: Builder, buffer: Value) -> Value:
    return builder.emit(memref.ExtractAlignedPointerAsIndex([buffer], [index]))


def base_of(builder: Builder, buffer: Value) -> Value:
    """The whole allocation, since a view cannot be freed."""
    if isinstance(type := buffer.type, UnrankedMemRefType):
        ranked = contiguous_like(type, ())
        buffer = builder.emit(
            memref.ReinterpretCast.build(source=buffer, offsets=[0], result=ranked)
        )
    return builder.insert(memref.ExtractStridedMetadata.create(buffer)).base_buffer


def clone_unless(builder: Builder, condition: Value, buffer: Value) -> Value:
    def clone(inside: Builder) -> list[Value]:
        return [inside.emit(bufferization.Clone.create(buffer))]

    return if_else(builder, condition, [buffer.type], lambda _: [buffer], clone)[0]


def append_operands(op: Operation, values: Sequence[Value]) -> None:
    """To the op's last list of operands."""
    if values:
        set_last_operands(op, len(op.operands), values)


def append_results(op: Operation, types: Sequence[Type]) -> Sequence[Value]:
    """Replaces the op with one that also has such results, and gives those."""
    rewriter, count = Rewriter.at(op), len(op.results)
    wider = with_results(rewriter, op, (*op.result_types, *types))
    rewriter.replace(op, wider.results[:count])
    return wider.results[count:]
