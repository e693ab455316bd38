"""Making the most of static sizes: casts move aside, and operands learn from each other."""

from collections.abc import Sequence
from functools import lru_cache

from pyopt.dialects import linalg, shaped, tensor
from pyopt.dialects.linalg.primitives import Primitive
from pyopt.dialects.linalg.shapes import find_mismatch, indexed_shape
from pyopt.ir import DYNAMIC, AffineMap, Type, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import TensorType, compatible_shapes
from pyopt.rewrite import (
    Builder,
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


# A benefit above that of tensor's `absorb_operand_casts`, which in turn precedes an op's own rules.
_FIRST = 3


@fold
def index_of_single_iteration(op: linalg.Index) -> Folded:
    """The counter of a loop of size 1 is 0."""
    parent = op.parent
    if isinstance(parent, linalg.StructuredOp) and parent.static_loop_sizes[op.dim] == 1:
        return IntegerAttr.of(0)
    return None


@fold
def skip_memref_casts(op: linalg.Generic | linalg.NamedOp | linalg.Softmax) -> Folded:
    """op (memref.cast %a) -> op %a"""
    if op.results:
        return None
    sources = [shaped.ranked_source(operand) or operand for operand in op.operands]
    if sources == op.operands or not _accepts(op, [source.type for source in sources]):
        return None
    return Revised(sources)


@patterns.add(benefit=_FIRST)
def erase_op_on_empty_memref(op: linalg.StructuredOp, rewriter: Rewriter) -> None:
    """op ins(%a : memref<0xf32>) -> nothing, since no iteration runs"""
    if op.results or not any(0 in indexed_shape(type) for type in op.operand_types):
        raise Decline("no operand is a memref without elements")
    rewriter.erase(op)


@patterns.add(benefit=_FIRST)
def move_cast_to_init(cast: tensor.Cast, rewriter: Rewriter) -> Replacement:
    """cast (op outs(%a : tensor<?xf32>)) to tensor<4xf32> -> op outs(cast %a to tensor<4xf32>)"""
    op = producer(cast.source, linalg.StructuredOp)
    if not shaped.keeps_static_sizes(cast.source.type, cast.result.type):
        raise Decline("the cast forgets a size")
    if cast.block is not op.block:
        raise Decline("the cast might not run whenever the op does")
    number = cast.source.index
    position, operands, types = op.init_positions[number], list(op.operands), list(op.operand_types)
    types[position] = cast.result.type
    fitted = _fitted(op, types)

    builder = Rewriter.at(op, rewriter.listener)
    operands[position] = builder.emit(tensor.Cast.create(operands[position], cast.result.type))
    refined = _refine(builder, op, operands, fitted)
    rewriter.replace(op, shaped.cast_each(builder, refined.results, op.result_types))
    return refined.results[number]


@patterns.add(benefit=_FIRST)
def infer_static_sizes(op: linalg.StructuredOp, rewriter: Rewriter) -> Replacement:
    """add ins(%a : tensor<4xf32>, %b : tensor<?xf32>) -> add ins(%a, cast %b to tensor<4xf32>)"""
    if not _has_dynamic_tensor(op.operand_types):
        raise Decline("no operand is a tensor with a dynamic size")
    if not all(map.is_projected_permutation for map in op.indexing_maps):
        raise Decline("an operand is indexed by more than plain loops")
    types = _inferred(op, op.operand_types)
    if types == op.operand_types:
        raise Decline("no operand knows a size that another lacks")
    refined = _refine(rewriter, op, op.operands, _fitted(op, types))
    return shaped.cast_each(rewriter, refined.results, op.result_types)


@lru_cache(1024)
def _has_dynamic_tensor(types: tuple[Type, ...]) -> bool:
    return any(isinstance(type, TensorType) and not type.is_static for type in types)


@patterns.add(benefit=_FIRST)
def primitive_of_casts(op: Primitive, rewriter: Rewriter) -> Replacement:
    """transpose ins(cast %a) outs(%b) -> cast (transpose ins(%a) outs(cast %b))"""
    sources = [shaped.before_cast(each) for each in op.operands] if op.results else op.operands
    if sources == op.operands:
        raise Decline("no tensor operand comes from a cast that only forgets sizes")
    refined = _refine(rewriter, op, sources, _fitted(op, [source.type for source in sources]))
    return shaped.cast_each(rewriter, refined.results, op.result_types)


def _refine(
    builder: Builder, op: linalg.StructuredOp, operands: Sequence[Value], types: Sequence[Type]
) -> linalg.StructuredOp:
    return builder.insert(op.with_operands(shaped.cast_each(builder, operands, types)))


def _fitted(op: linalg.StructuredOp, types: Sequence[Type]) -> Sequence[Type]:
    """Declines unless the op can take these types. For a primitive, they share their sizes."""
    if isinstance(op, Primitive):
        types = _inferred(op, types)
        if len(set(_sized_loops(op, types))) > op.num_loops:
            raise Decline("the operands' sizes contradict each other")
    if not _accepts(op, types):
        raise Decline("the operands' sizes contradict each other")
    return types


def _accepts(op: linalg.StructuredOp | linalg.Softmax, types: Sequence[Type]) -> bool:
    """Whether the op could take these types. In dead code, casts may hide sizes that clash."""
    if isinstance(op, linalg.Softmax):
        return compatible_shapes(*types)
    return not find_mismatch(tuple(op.indexing_maps), op.num_loops, tuple(types))


def _sized_loops(op: linalg.StructuredOp, types: Sequence[Type]) -> list[tuple[int, int]]:
    """The loop and the size of each dimension of each operand."""
    return [
        (loop, size)
        for map, type in zip(op.indexing_maps, types, strict=True)
        for loop, size in zip(map.selected_dims, indexed_shape(type), strict=True)
    ]


def _inferred(op: linalg.StructuredOp, types: Sequence[Type]) -> tuple[Type, ...]:
    """The types with each `?` replaced by the first static size that its loop has elsewhere."""
    known = {loop: size for loop, size in reversed(_sized_loops(op, types)) if size != DYNAMIC}

    def refined(type: TensorType, map: AffineMap) -> Type:
        sizes = zip(map.selected_dims, type.shape, strict=True)
        return type.with_shape(known.get(loop, n) if n == DYNAMIC else n for loop, n in sizes)

    pairs = zip(types, op.indexing_maps, strict=True)
    return tuple(refined(t, map) if isinstance(t, TensorType) else t for t, map in pairs)
