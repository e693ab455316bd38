"""Reshapes that named no direction, gave no output shape, or ended in a layout map."""

import math

from pyopt.dialects import arith, memref, shaped, tensor
from pyopt.dialects.legacy.attributes import INTEGERS
from pyopt.dialects.legacy.old_op import OldOp, renamed, upgrades
from pyopt.dialects.shaped import dim_op
from pyopt.ir import DYNAMIC, AffineMap, DiagnosticError, Mixed, Operation, Value
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, I64_ARRAY, array_of
from pyopt.ir.constraints import MEMREF, RANKED_TENSOR
from pyopt.ir.field_checks import check_counts, check_properties_and_types
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.types import TensorType
from pyopt.rewrite import Builder, Decline, Replacement, Rewriter


class Reshape(OldOp, was="linalg.reshape"):
    """A group is a list of dimensions, or a map."""

    syntax = "$source $reassociation attr-dict `:` type($source) `into` type($result)"

    source = Operand(RANKED_TENSOR | MEMREF)
    reassociation = Property(array_of(ANY_ATTRIBUTE, "array attribute"))
    result = Result(RANKED_TENSOR | MEMREF)


class TensorReshape(Reshape, was="linalg.tensor_reshape"):
    pass


@upgrades.add
def reshape_either_way(op: Reshape, rewriter: Rewriter) -> Replacement:
    """linalg.tensor_reshape -> tensor.expand_shape or collapse_shape, as the ranks have it."""
    dialect = tensor if isinstance(op.source.type, TensorType) else memref
    expands = op.source.ranked_type.rank < op.result.ranked_type.rank
    op.reassociation = [
        INTEGERS.wrap(group.selected_dims) if isinstance(group, AffineMap) else group
        for group in op.reassociation
    ]
    kind: type[Operation] = dialect.ExpandShape if expands else dialect.CollapseShape
    return renamed(op, kind)


@upgrades.add
def add_output_shape(op: shaped.Expand, rewriter: Rewriter) -> None:
    """expand_shape %x [[0, 1]] into <?x4> -> expand_shape %x [[0, 1]] output_shape [%n / 4, 4]"""
    if "static_output_shape" in op.properties:
        raise Decline("it has an output shape")
    op.properties["static_output_shape"] = I64_ARRAY.wrap(())
    check_counts(op)
    check_properties_and_types(op)
    shape = op.result.ranked_type.shape
    sizes: list[Mixed] = list(shape)
    for source_dim, group in enumerate(op.groups):
        parts = {dim: shape[dim] for dim in group if 0 <= dim < len(shape)}
        unknown = [dim for dim, size in parts.items() if size == DYNAMIC]
        if len(unknown) > 1:
            raise op.error(f"custom op '{op.name}' expected 'output_shape'", named=False)
        for dim in unknown:
            divisor = math.prod(size for size in parts.values() if size != DYNAMIC)
            sizes[dim] = _size_over(rewriter, op.source, source_dim, divisor)
    op.output_shape = sizes


def _size_over(builder: Builder, source: Value, dim: int, divisor: int) -> Value:
    size = builder.emit(dim_op(builder, source, dim))
    if divisor == 1:
        return size
    return builder.emit(arith.DivSI.create(size, builder.constant(divisor)))


@upgrades.add
def reshape_into_layout_map(op: memref.Reassociation, rewriter: Rewriter) -> Replacement:
    """reshape into <affine_map<...>> -> cast (reshape into <strided<...>>), with equal strides."""
    if not any(isinstance(getattr(type, "layout", None), AffineMap) for type in op.result_types):
        raise Decline("the result's layout is no map")
    try:
        check_counts(op)
        check_properties_and_types(op)
        op.verify_groups()
    except DiagnosticError:
        raise Decline("the op is malformed") from None
    old, new = memref.memref_type(op.result), op.inferred_type
    if new is None or memref.layout_of(old) != memref.layout_of(new):
        raise Decline("the result has other strides than it should")
    reshape = type(op)(op.operands, [new], op.all_attributes)
    return memref.Cast.create(rewriter.emit(reshape), old)
