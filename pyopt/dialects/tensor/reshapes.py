"""Reshapes of tensors."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt.dialects import shaped
from pyopt.ir import DYNAMIC, Mixed
from pyopt.ir.constraints import INDEX, RANKED_TENSOR, SIGNLESS_INTEGER, TENSOR, TypeConstraint
from pyopt.ir.fields import Operand, Result
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import RankedType, TensorType

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

_RESHAPED = RANKED_TENSOR.called(TENSOR.description)  # upstream forgets to ask for a rank
_SIZE = SIGNLESS_INTEGER | INDEX
_SIZES = TypeConstraint(
    f"1D tensor of {_SIZE.description} values",
    lambda type: isinstance(type, TensorType) and type.rank == 1 and _SIZE.accepts(type.element),
)


def _valid_collapse(op: shaped.Collapse) -> None:
    if not all(op.groups):
        raise op.error("reassociation indices must not be empty")
    _verify_reassociation(op)


def _valid_expansion(op: shaped.Expand) -> None:
    op.verify_output_shape("dims")
    _verify_reassociation(op)


class CollapseShape(shaped.Collapse, shaped.HasResultSizes, name="tensor.collapse_shape"):
    """Merges neighbouring dimensions."""

    result_name = "collapsed"
    traits = (
        _valid_collapse,
        by_default(result=lambda source, groups: CollapseShape.collapsed_type(source, groups)),
    )

    source = Operand(_RESHAPED)
    result = Result(_RESHAPED)

    @staticmethod
    def collapsed_type(source: RankedType, groups: shaped.Groups) -> RankedType:
        return TensorType(shaped.collapsed_shape(source.shape, groups), source.element)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        from pyopt.dialects import affine

        sizes: list[Mixed] = list(self.result.ranked_type.shape)
        for dim, group in enumerate(self.groups):
            if sizes[dim] == DYNAMIC:
                factors = [builder.as_value(shaped.size_of(builder, self.source, d)) for d in group]
                product = affine.product_formula(len(group))
                sizes[dim] = affine.composed_apply_op(builder, product, factors).result
        return [sizes]


class ExpandShape(shaped.Expand, shaped.HasResultSizes, name="tensor.expand_shape"):
    """Splits dimensions."""

    result_name = "expanded"
    traits = (_valid_expansion,)

    source = Operand(_RESHAPED)
    result = Result(_RESHAPED)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        return [self.output_shape]


def _verify_reassociation(op: shaped.Reassociation) -> None:
    expanded, collapsed = op.expanded.ranked_type, op.collapsed.ranked_type
    if expanded.rank < collapsed.rank:
        raise op.error(
            f"expected the expanded type, '{expanded}' to have a higher (or same) rank "
            f"than the collapsed type, '{collapsed}'."
        )
    _verify_groups(op, expanded.rank, collapsed.rank)
    inferred = CollapseShape.collapsed_type(expanded, op.groups)
    for dim, (wanted, found) in enumerate(zip(inferred.shape, collapsed.shape, strict=True)):
        if wanted == DYNAMIC and found != DYNAMIC:
            raise op.error(
                f"expected dimension {dim} of collapsed type to be dynamic since one or more "
                "of the corresponding dimensions in the expanded type is dynamic"
            )
        if wanted != found:
            raise op.error(
                f"expected dimension {dim} of collapsed type to be static value of {wanted}"
            )
    if inferred.element is not collapsed.element:
        raise op.error(f"expected collapsed type to be '{inferred}', but got '{collapsed}'")


def _verify_groups(op: shaped.Reassociation, expanded_rank: int, collapsed_rank: int) -> None:
    if collapsed_rank != len(op.groups):
        raise op.error(
            f"expected collapsed rank ({collapsed_rank}) to equal the number of "
            f"reassociation maps ({len(op.groups)})."
        )
    covered = 1 + max((dim for group in op.groups for dim in group), default=0)
    if op.groups and covered != expanded_rank:
        raise op.error(
            "expected reassociation map #0 to have size equal to the expanded rank "
            f"({expanded_rank}), but it is  {covered}."
        )
    start = 0
    for number, group in enumerate(op.groups):
        if not group or list(group) != list(range(start, start + len(group))):
            raise op.error(f"expected reassociation map #{number} to be valid and contiguous.")
        start += len(group)


class Reshape(shaped.Reshape, name="tensor.reshape"):
    """The same elements, with sizes that are read from another tensor."""

    source = Operand(TENSOR)
    shape = Operand(_SIZES)
    result = Result(TENSOR)

    def verify_self(self) -> None:
        self.verify_element_types("tensor")
        types = self.source.type, self.result.type
        if len({type.size for type in types if isinstance(type, TensorType)} - {DYNAMIC}) > 1:
            raise self.error(
                "source and destination tensor should have the same number of elements"
            )
        self.verify_shape_length("tensor")
