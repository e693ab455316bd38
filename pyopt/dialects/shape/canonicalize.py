"""A value's shape becomes a constant, or the sizes that the value was made with."""

from pyopt.dialects import arith, tensor
from pyopt.dialects.shape import ConstShape, ShapeOf, ToExtentTensor
from pyopt.dialects.shaped import cast_to
from pyopt.dialects.tensor.sizes import WITH_DIMENSIONS
from pyopt.ir import DYNAMIC
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import RankedType, TensorType, compatible_shapes, index
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()


@fold
def already_extents(op: ToExtentTensor) -> Folded:
    is_same = op.source.type is op.result.type
    return op.source if is_same and op.source.constant is None else None


@patterns.add
def constant_extents(op: ToExtentTensor, rewriter: Rewriter) -> Replacement:
    """to_extent_tensor(constant [2, 3]) -> const_shape [2, 3]"""
    extents, type = op.source.constant, op.result.type
    if not isinstance(extents, DenseElementsAttr):
        raise Decline("the extents are not constant")
    if not isinstance(type, TensorType) or not compatible_shapes(extents.type, type):
        raise Decline("the result is not a tensor of as many sizes")
    return ConstShape.build(shape=extents, result=type)


@patterns.add
def shape_of_reshape(op: ShapeOf, rewriter: Rewriter) -> Replacement:
    """shape_of(reshape %x(%shape)) -> %shape"""
    shape, result = producer(op.source, tensor.Reshape).shape, op.result.type
    if not isinstance(result, TensorType) or not compatible_shapes(shape.type, result):
        raise Decline("the result is not a tensor of as many sizes")
    if shape.ranked_type.element is not index:
        shape = rewriter.emit(arith.IndexCast.create(shape, shape.ranked_type.with_element(index)))
    return cast_to(rewriter, shape, result)


@patterns.add
def static_shape(op: ShapeOf, rewriter: Rewriter) -> Replacement:
    """shape_of(%x : tensor<2x3xf32>) -> const_shape [2, 3]"""
    source, result = op.source.type, op.result.type
    if not isinstance(source, RankedType) or not source.is_static:
        raise Decline("the source's shape is not static")
    if not isinstance(result, TensorType):
        return ConstShape.create(source.shape, result)
    shape = rewriter.emit(ConstShape.create(source.shape, result.with_shape([source.rank])))
    return cast_to(rewriter, shape, result)


@patterns.add
def cast_into_shape_of(op: tensor.Cast, rewriter: Rewriter) -> Replacement:
    """cast(shape_of(%x) : ? to 2) -> shape_of(%x) : 2"""
    source, result = producer(op.source, ShapeOf).source, op.result.type
    if not isinstance(result, TensorType):
        raise Decline("the result is unranked")
    if isinstance(source.type, RankedType) and result.size not in (source.type.rank, DYNAMIC):
        raise Decline("the result's size is not the source's rank")
    return ShapeOf([source], [result])


@patterns.add
def extract_one_size(op: tensor.Extract, rewriter: Rewriter) -> Replacement:
    """extract(shape_of(%x))[%i] -> dim(%x, %i)"""
    source = producer(op.source, ShapeOf).source
    if not WITH_DIMENSIONS.accepts(source.type):
        raise Decline("the shape is not that of a tensor with dimensions")
    return tensor.Dim.create(source, op.indices[0])
