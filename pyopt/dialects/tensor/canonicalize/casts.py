"""Casts merge with each other, and move past the ops that do not need them."""

from pyopt.dialects.shaped import (
    DestinationStyle,
    before_cast,
    cast_each,
    cast_to,
    keeps_static_sizes,
)
from pyopt.dialects.shaped.guards import require_valid
from pyopt.dialects.tensor import Bitcast, Cast, Concat, concatenated_type
from pyopt.ir import DYNAMIC, Type
from pyopt.ir.types import TensorType
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, producer

patterns = PatternSet()


@patterns.add
def merge_bitcasts(op: Bitcast, rewriter: Rewriter) -> Replacement:
    """bitcast(bitcast(%x)) -> bitcast(%x)"""
    source = producer(op.source, Bitcast).source
    if not Bitcast.can_convert(source.type, op.result.type):
        raise Decline("the first and the last shape contradict each other")
    return Bitcast.create(source, op.result.type)


@patterns.add
def merge_casts(op: Cast, rewriter: Rewriter) -> Replacement:
    """cast(cast(%x)) -> cast(%x)"""
    source = producer(op.source, Cast).source
    if not Cast.can_convert(source.type, op.result.type):
        raise Decline("the first and the last shape contradict each other")
    if not _claims(op.source.type) <= _claims(source.type) | _claims(op.result.type):
        raise Decline("the type in the middle says something that the other two do not")
    return Cast.create(source, op.result.type)


def _claims(type: Type) -> set[tuple[int | str, int]]:
    """What a type says of a tensor's shape."""
    if not isinstance(type, TensorType):
        return set()
    return {("rank", type.rank), *(pair for pair in enumerate(type.shape) if pair[1] != DYNAMIC)}


@patterns.add(benefit=2)
def absorb_operand_casts(op: DestinationStyle, rewriter: Rewriter) -> Replacement:
    """op(cast(%x : 4 to ?)) -> cast(op(%x) : 4 to ?), for any op in destination-passing style"""
    if not op.accepts_refined_operands:
        raise Decline("the op has its own rule for casts")
    if op.is_context_dependent:
        raise Decline("its parent, such as a vector.mask, has no room for a cast")
    operands = [before_cast(each) if each.defined_by(Cast) else each for each in op.operands]
    if operands == op.operands:
        raise Decline("no operand comes from a cast that only forgets sizes")
    types = [operands[op.init_positions[result.index]].type for result in op.results]
    regions = [region.clone() for region in op.regions]
    refined = type(op)(operands, types, op.all_attributes, regions)
    require_valid(refined)
    return cast_each(rewriter, rewriter.insert(refined).results, op.result_types)


@patterns.add
def concat_of_one(op: Concat, rewriter: Rewriter) -> Replacement:
    """concat(%x) -> cast(%x)"""
    if len(op.inputs) != 1:
        raise Decline("there are several inputs")
    return cast_to(rewriter, op.inputs[0], op.result.type)


@patterns.add
def refine_concat_inputs(op: Concat, rewriter: Rewriter) -> None:
    """concat dim(0) (%a : 2x?, %b : 3x8) -> concat dim(0) (cast(%a) : 2x8, %b)"""
    inferred, dim = concatenated_type(op.dim, op.operand_types), op.dim
    refined = {}
    for position, value in enumerate(op.inputs):
        shape = list(inferred.shape)
        shape[dim] = value.ranked_type.shape[dim]
        if not keeps_static_sizes(inferred.with_shape(shape), value.type):
            refined[position] = inferred.with_shape(shape)
    if not refined:
        raise Decline("no input's type lacks a size that another's has")
    for position, type in refined.items():
        rewriter.set_operand(op, position, cast_to(rewriter, op.operands[position], type))


@patterns.add
def refine_concat_result(op: Concat, rewriter: Rewriter) -> Replacement:
    """concat(%a : 2, %b : 3) : ? -> cast(concat(%a, %b) : 5)"""
    if keeps_static_sizes(concatenated_type(op.dim, op.operand_types), op.result.type):
        raise Decline("the result's type has every size that the inputs give")
    return Cast.create(rewriter.emit(Concat.create(op.dim, op.inputs)), op.result.type)
