"""The part of verification that follows from an op's declared fields."""

from collections.abc import Sequence
from typing import Any

from pyopt.ir.attributes import DenseArrayAttr
from pyopt.ir.fields import (
    SEGMENT_SIZES,
    Group,
    MixedOperands,
    OperandGroup,
    PropertyField,
    ResultGroup,
)
from pyopt.ir.operation import Operation
from pyopt.ir.types import DYNAMIC, Type

_NONE_OR_ONE = {
    "regions": ("zero regions", "one region"),
    "results": ("zero results", "one result"),
    "successors": ("0 successors but found {}", "1 successor but found {}"),
    "operands": ("zero operands", "a single operand"),
}


def check_counts(op: Operation) -> None:
    schema = op.schema
    _check_count(op, "regions", schema.regions, len(op.regions))
    _check_count(op, "results", schema.results, len(op.results))
    _check_count(op, "successors", schema.successors, len(op.successors))
    _check_count(op, "operands", schema.operands, len(op.operands))
    if schema.has_segments:
        _check_segments(op)


def _check_count(op: Operation, noun: str, groups: Sequence[Group], found: int) -> None:
    if not (found or groups):
        return
    needed = [group.arity for group in groups].count("one")
    has_list = needed < len(groups)
    if found == needed or (found > needed and has_list):
        return
    if needed <= 1 and not has_list:
        raise op.error(f"requires {_NONE_OR_ONE[noun][needed].format(found)}")
    detail = f", but found {found}" if noun == "operands" else ""
    raise op.error(f"expected {needed}{' or more' * has_list} {noun}{detail}")


def _check_segments(op: Operation) -> None:
    groups = op.schema.operands
    sizes = op.properties.get(SEGMENT_SIZES)
    if not isinstance(sizes, DenseArrayAttr):
        raise op.error(f"requires dense i32 array attribute '{SEGMENT_SIZES}'")
    if len(sizes.values) != len(groups):
        raise op.error(
            f"'{SEGMENT_SIZES}' attribute for specifying operand segments must have "
            f"{len(groups)} elements, but got {len(sizes.values)}"
        )
    if min(sizes.values) < 0:
        raise op.error(f"'{SEGMENT_SIZES}' attribute cannot have negative elements")
    if sum(sizes.values) != len(op.operands):
        raise op.error(
            f"operand count ({len(op.operands)}) does not match with the total size "
            f"({sum(sizes.values)}) specified in attribute '{SEGMENT_SIZES}'"
        )
    for group, size in zip(groups, sizes.values, strict=True):
        if group.arity == "one" and size != 1:
            raise op.error(f"'{SEGMENT_SIZES}' must give '{group.name}' 1 operand, not {size}")


def unfit_property(op: Operation) -> PropertyField[Any] | None:
    """Of the properties that hold what their kind does not accept, the first by name."""
    given = op.properties
    unfit = [f for f in op.schema.properties if f.key in given and not f.kind.accepts(given[f.key])]
    return min(unfit, key=lambda field: field.key) if unfit else None


def check_properties_and_types(op: Operation) -> None:
    given = op.properties
    if missing := [f.key for f in op.schema.properties if f.required and f.key not in given]:
        raise op.error(f"requires attribute '{min(missing)}'")
    if unfit := unfit_property(op):
        raise op.error(unfit.complaint)
    _check_types(op, "operand", op.schema.operands, op.operand_types)
    _check_types(op, "result", op.schema.results, op.result_types)


def _check_types(
    op: Operation, noun: str, groups: Sequence[OperandGroup | ResultGroup], types: Sequence[Type]
) -> None:
    for group in groups:
        positions = range(len(types))[group.span(op)]
        if group.arity == "optional" and len(positions) > 1:
            raise op.error(
                f"{noun} group starting at #{positions[0]} requires 0 or 1 element, "
                f"but found {len(positions)}"
            )
        for position in positions:
            if not group.constraint.accepts(types[position]):
                wanted = "variadic of " * (group.arity == "many") + group.constraint.description
                raise op.error(f"{noun} #{position} must be {wanted}, but got '{types[position]}'")


def check_block_counts(op: Operation) -> None:
    if len(op.regions) == 1 and len(blocks := op.regions[0].blocks) == 1 and blocks[0].first:
        return  # as nearly always
    for group in op.schema.regions:
        if group.blocks == "any":
            continue
        for position in range(len(op.regions))[group.span(op)]:
            count = len(op.regions[position].blocks)
            if count > 1:
                raise op.error(f"expects region #{position} to have 0 or 1 blocks")
            if count and op.needs_terminators and op.regions[position].entry.first is None:
                raise op.error("expects a non-empty block")
            if not count and group.blocks == "one":
                head, *words = group.name.split("_")
                name = group.upstream_name or head + "".join(map(str.title, words))
                raise op.error(
                    f"region #{position} ('{name}') failed to verify constraint: "
                    "region with 1 blocks"
                )


def check_mixed_list(op: Operation, field: str, noun: str, length: int) -> None:
    """For verifiers: the list has this length, and a value for each of its dynamic places."""
    group = op.schema.fields[field]
    assert isinstance(group, MixedOperands)
    static = group.static.__get__(op)
    if len(static) != length:
        raise op.error(f"expected {length} {noun} values, got {len(static)}", named=False)
    if len(op.operands[group.span(op)]) != (wanted := static.count(DYNAMIC)):
        raise op.error(f"expected {wanted} dynamic {noun} values", named=False)
