"""Gives a `linalg.generic` the name of the op that it spells out."""

from collections.abc import Iterator

from pyopt.dialects import linalg, tensor
from pyopt.dialects.linalg.generic import generic_like
from pyopt.dialects.linalg.named import NamedOp
from pyopt.dialects.linalg.structured import element_types
from pyopt.ir import AffineMap, Value
from pyopt.ir.permutations import inverted
from pyopt.ir.registry import defined_ops
from pyopt.ir.types import ComplexType, FloatType, RankedType, TensorType
from pyopt.rewrite import Builder, Decline, PatternSet, Replacement, Rewriter, pattern
from pyopt.transforms.linalg.named_ops.matching import as_named
from pyopt.transforms.tensor.reshaping import transposed

_ARITHMETIC = (linalg.Exp, linalg.Add, linalg.Sub, linalg.Mul, linalg.Div)


@pattern
def specialize_generic(op: linalg.Generic, rewriter: Rewriter) -> Replacement:
    """generic { yield %out + %a * %b }, with the maps of a matrix product -> matmul"""
    return specialized(op)


def specialized(op: linalg.Generic) -> linalg.StructuredOp:
    """The named op, in no block yet."""
    if moved := _as_movement(op):
        return moved
    for kind in _candidates(op):
        if named := as_named(op, kind, any_order=not issubclass(kind, linalg.WindowOp)):
            return named
    raise Decline("no named op computes the same")


def _candidates(op: linalg.Generic) -> Iterator[type[NamedOp]]:
    """Of linalg's own ops, those that upstream recognizes; and then those of plugins."""
    elements = element_types(op.operands)
    yield linalg.Fill
    is_pointwise = op.num_loops and all(map.is_identity for map in op.indexing_maps)
    if is_pointwise and len(set(elements)) == 1:
        yield linalg.Copy
        yield from _ARITHMETIC if isinstance(elements[0], FloatType) else ()
    yield from (linalg.Matmul, linalg.BatchMatmul)
    named = [kind for kind in defined_ops() if issubclass(kind, NamedOp)]
    if not isinstance(elements[-1], ComplexType):
        yield from (kind for kind in named if issubclass(kind, linalg.WindowOp))
    yield from (kind for kind in named if kind.dialect != "linalg")


def _as_movement(op: linalg.Generic) -> linalg.StructuredOp | None:
    """The ops that compute nothing have no formula."""
    if len(op.inits) != 1 or op.body.first is not op.body.last or not op.is_all_parallel:
        return None
    [value], [init], [written] = op.yielded, op.inits, op.init_maps
    if not op.inputs and value.constant is not None and written.is_permutation:
        return linalg.Fill.create([value], [init])
    if len(op.inputs) != 1 or value is not op.body.arguments[0]:
        return None
    [input], read = op.inputs, op.indexing_maps[0]
    if not isinstance(input.type, RankedType) or not read.is_projected_permutation:
        return None
    if not written.is_identity or read.is_identity:
        return None
    if read.is_permutation:
        return linalg.Transpose.create(input, init, inverted(read.selected_dims))
    is_ordered = list(read.selected_dims) == sorted(read.selected_dims)
    return linalg.Broadcast.create(input, init, read.unused_dims) if is_ordered else None


@pattern
def spell_out_maps(op: linalg.Generic, rewriter: Rewriter) -> Replacement:
    """generic ins(%a by (i, j) -> (j)) -> generic ins(broadcast %a), with identity maps"""
    maps, count = op.indexing_maps, len(op.inputs)
    if not op.is_all_parallel or op.body.first is op.body.last or (count, len(op.inits)) == (1, 1):
        raise Decline("it reduces, only moves elements, or has one input and one output")
    if not all(isinstance(type, TensorType) and type.is_static for type in op.operand_types):
        raise Decline("an operand is not a tensor of static shape")
    if not all(map.is_projected_permutation for map in maps):
        raise Decline("a map is not a projected permutation")
    if all(map.is_identity for map in maps[:count]):
        raise Decline("no input is transposed or broadcast")
    pairs = zip(op.inputs, maps, strict=False)
    inputs = [_in_loop_order(rewriter, input, map, op) for input, map in pairs]
    plain = [*[AffineMap.identity(op.num_loops)] * count, *op.init_maps]
    return generic_like(op, [*inputs, *op.inits], plain, op.iterator_types)


def _in_loop_order(builder: Builder, input: Value, map: AffineMap, op: linalg.Generic) -> Value:
    loops, sizes, element = list(map.selected_dims), op.static_loop_sizes, input.ranked_type.element
    if loops != (ordered := sorted(loops)):
        order = [loops.index(loop) for loop in ordered]
        input = transposed(builder, input, [sizes[loop] for loop in ordered], order)
    if missing := map.unused_dims:
        empty = builder.emit(tensor.Empty.create(sizes, element))
        input = builder.emit(linalg.Broadcast.create(input, empty, missing))
    return input


patterns = PatternSet(specialize_generic, spell_out_maps)
