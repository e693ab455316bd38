"""Rewrites that the ranges of integers allow."""

from pyopt.analysis.ranges.propagation import RangePropagation
from pyopt.dialects import arith
from pyopt.ir import Operation, Value
from pyopt.ir.blocks import blocks_of
from pyopt.ir.registry import make_constant
from pyopt.ir.types import ShapedType, TensorType, VectorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, NoMatch, Rewriter, apply_greedily, pattern


def optimize_by_ranges(root: Operation) -> None:
    ranges = RangePropagation(root)
    patterns = replace_single_values, drop_remainder
    apply_greedily(root, [each.configured(ranges=ranges) for each in patterns])


@pattern
def replace_single_values(op: Operation, rewriter: Rewriter, ranges: RangePropagation) -> None:
    """cmpi slt (andi %x, 3), 4 -> true"""
    arguments = [argument for block in blocks_of(op) for argument in block.arguments]
    values = () if op.constant_value is not None else (*op.results, *arguments)
    known = {value: constant for value in values if (constant := _constant_for(value, ranges))}
    if not known:
        raise NoMatch("none of its values has a range of one number")
    for value, constant in known.items():
        place = rewriter if value.owner or not value.block else rewriter.at_start(value.block)
        rewriter.replace_uses(value, place.emit(constant))
        ranges.merge(constant.result, ranges[value] or ranges.unknown)
    if op.results and op.is_dead():
        rewriter.erase(op)


def _constant_for(value: Value, ranges: RangePropagation) -> Operation | None:
    found, type = ranges[value], value.type
    if not found or found.constant is None or not value.use_set:
        return None
    can_be_splat = isinstance(type, TensorType | VectorType) and type.is_static
    if isinstance(type, ShapedType) and not can_be_splat:
        return None
    source = value.owner or (value.block and value.block.parent)
    assert source
    return make_constant(arith.number_attribute(found.constant, type), type, source.dialect)


@pattern
def drop_remainder(
    op: arith.RemSI | arith.RemUI, rewriter: Rewriter, ranges: RangePropagation
) -> Value:
    """remui (andi %x, 3), 4 -> andi %x, 3"""
    modulus, dividend = constant_int(op.rhs), ranges[op.lhs]
    if not modulus or not dividend:
        raise NoMatch("the divisor is no constant")
    if not dividend.read(signed=isinstance(op, arith.RemSI)).within(0, modulus - 1):
        raise Decline("the dividend may be negative, or as large as the divisor")
    return op.lhs
