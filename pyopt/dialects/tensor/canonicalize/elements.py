"""Tensors whose elements are known, and reads of single elements."""

from collections.abc import Sequence

from pyopt.dialects import arith
from pyopt.dialects.shaped import splat_element
from pyopt.dialects.tensor import (
    Cast,
    Extract,
    ExtractSlice,
    FromElements,
    Gather,
    Generate,
    Insert,
    Reshape,
    Splat,
)
from pyopt.ir import Effect, Value
from pyopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from pyopt.ir.effects import UNOBSERVABLE
from pyopt.ir.elements import DenseElementsAttr, SparseElementsAttr, row_major_position
from pyopt.ir.types import TensorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()


@fold
def constant_elements(op: FromElements) -> Folded:
    known = [each.constant for each in op.elements]
    numbers = [each for each in known if isinstance(each, IntegerAttr | FloatAttr | ArrayAttr)]
    if len(numbers) < len(known):
        return None
    return DenseElementsAttr.of(op.result.ranked_type, numbers)


@fold
def constant_splat(op: Splat) -> Folded:
    scalar, type = op.scalar.constant, op.result.ranked_type
    if isinstance(scalar, IntegerAttr | FloatAttr) and type.is_static:
        return DenseElementsAttr.splat(type, scalar)
    return None


@fold
def rearrange_splat(op: ExtractSlice | Gather | Reshape) -> Folded:
    """Any selection of a splat's elements is a splat."""
    element, type = splat_element(op.source), op.result.type
    if element is not None and isinstance(type, TensorType) and type.is_static:
        return DenseElementsAttr.splat(type, element)
    return None


@fold
def insert_into_equal_splat(op: Insert) -> Folded:
    element = splat_element(op.dest)
    return op.dest.constant if element is not None and element is op.scalar.constant else None


@fold
def extract_from_splat(op: Extract) -> Folded:
    return splat_element(op.source)


@fold
def extract_at_constant_indices(op: Extract) -> Folded:
    if (indices := _constants(op.indices)) is None:
        return None
    if (insert := op.source.defined_by(Insert)) and _constants(insert.indices) == indices:
        return insert.scalar
    position = row_major_position(indices, op.source.ranked_type.shape)
    if position is None:
        return None
    if elements := op.source.defined_by(FromElements):
        return elements.operands[position]
    constant = op.source.constant
    if isinstance(constant, DenseElementsAttr | SparseElementsAttr):
        return constant.element_at(indices)
    return None


@patterns.add
def extract_before_cast(op: Extract, rewriter: Rewriter) -> Replacement:
    """extract(cast(%x)) -> extract(%x)"""
    return Extract.create(_ranked(producer(op.source, Cast).source), op.indices)


@patterns.add
def extract_before_index_cast(op: Extract, rewriter: Rewriter) -> Replacement:
    """extract(index_cast(%x)) -> index_cast(extract(%x))"""
    source = _ranked(producer(op.source, arith.IndexCast).operands[0])
    element = rewriter.emit(Extract.create(source, op.indices))
    return arith.IndexCast.create(element, op.result.type)


@patterns.add
def generate_one_element(op: Extract, rewriter: Rewriter) -> Replacement:
    """extract(generate { body })[%i] -> body(%i)"""
    generate = producer(op.source, Generate)
    effects = generate.all_effects()
    if effects not in UNOBSERVABLE:
        raise Decline("the body of the tensor.generate has effects")
    if Effect.READ in effects and generate.may_write_until(op):
        raise Decline("the memory that the body reads may have changed")
    return rewriter.clone_body(generate.body, op.indices)[0]


def _ranked(source: Value) -> Value:
    if not isinstance(source.type, TensorType):
        raise Decline("the source of the cast is unranked")
    return source


def _constants(values: Sequence[Value]) -> list[int] | None:
    known = [number for number in map(constant_int, values) if number is not None]
    return known if len(known) == len(values) else None
