"""Chains of casts, and the ways in which other ops see through one."""

from collections.abc import Sequence

from pyopt.dialects.memref import Cast, MemorySpaceCast, memref_type
from pyopt.dialects.shaped import (
    dynamic_sizes,
    mixed_sizes,
    ranked_source,
    static_sizes,
    with_constants,
)
from pyopt.ir import Operation, Value
from pyopt.ir.types import MemRefType
from pyopt.rewrite import Decline, Folded, Replacement, Revised, Rewriter, fold


def cast_back(rewriter: Rewriter, new: Operation, old: Operation) -> Replacement:
    """`new` under the type of `old`, which it replaces. Declines if no cast could say so."""
    if not Cast.can_convert(new.result.type, old.result.type):
        new.erase()
        raise Decline(f"the new type {new.result.type} contradicts {old.result.type}")
    return Cast.create(rewriter.emit(new), old.result.type)


def with_constant_sizes(result: Value, sizes: Sequence[Value]) -> tuple[MemRefType, list[Value]]:
    """The type with the constants among its dynamic sizes filled in, and the other sizes."""
    type = memref_type(result)
    mixed = with_constants(mixed_sizes(result, sizes))
    remaining = dynamic_sizes(mixed)
    if len(remaining) == len(sizes):
        raise Decline("no dynamic size is a constant that a type can hold")
    return type.with_shape(static_sizes(mixed)), remaining


@fold
def cast_of_cast(op: Cast) -> Folded:
    source = ranked_source(op.source)
    if source is None or not op.can_convert(source.type, op.result.type):
        return None
    return source if source.type is op.result.type else Revised(source=source)


@fold
def space_cast_of_space_cast(op: MemorySpaceCast) -> Folded:
    if not (first := op.source.defined_by(MemorySpaceCast)):
        return None
    return first.source if first.source.type is op.result.type else Revised(source=first.source)
