"""Rules that many ops share. An op lists the ones that it obeys in its `traits`."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from pyopt.ir.blocks import Block, Region
from pyopt.ir.diagnostics import DiagnosticError
from pyopt.ir.operation import Operation
from pyopt.ir.types import (
    AnyTensorType,
    Type,
    VectorType,
    compatible_shapes,
)

Trait = Callable[[Any], None]


def holds(summary: str, condition: Callable[[Any], bool]) -> Trait:
    """A rule whose failure reads "failed to verify that <summary>"."""

    def check(op: Operation) -> None:
        if not condition(op):
            raise op.error(f"failed to verify that {summary}")

    return check


def same_operands_and_result_shape(op: Operation) -> None:
    if not _all_compatible(op.operand_types + op.result_types):
        raise op.error("requires the same shape for all operands and results")


def elementwise(op: Operation) -> None:
    """The op maps over vectors and tensors, which must then agree in shape."""
    operands = [type for type in op.operand_types if isinstance(type, _MAPPABLE)]
    results = [type for type in op.result_types if isinstance(type, _MAPPABLE)]
    if not operands and not results:
        return
    if not operands:
        raise op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if not results:
        raise op.error(
            "if an operand is non-scalar, then there must be at least one non-scalar result"
        )
    if len(results) != len(op.results):
        raise op.error("if an operand is non-scalar, then all results must be non-scalar")
    if len(set(map(type, operands + results))) > 1 or not _all_compatible(operands + results):
        raise op.error("all non-scalar operands/results must have the same shape and base type")


def cast_error(op: Operation) -> DiagnosticError:
    """The error for a cast that cannot go from its operand's type to its result's."""
    source, result = op.operands[0].type, op.result.type
    return op.error(f"operand type '{source}' and result type '{result}' are cast incompatible")


def verify_terminators(op: Operation, terminator: type[Operation]) -> None:
    """For `verify_regions`: each region that has a block ends in this kind of op."""
    name = terminator.name
    for region in op.regions:
        if region.blocks and (last := region.entry.last) and last.name != name:
            error = op.error(f"expects regions to end with '{name}', found '{last.name}'")
            note = f"in custom textual format, the absence of terminator implies '{name}'"
            raise error.with_note(op.location, note)


def ensure_terminator(region: Region, terminator: Operation) -> Region:
    """End the region with this op, unless it has a terminator already."""
    block = region.blocks[-1] if region.blocks else region.append(Block())
    if block.last is None or not block.last.is_terminator:
        block.insert(terminator)
    return region


_MAPPABLE = AnyTensorType | VectorType


def _all_compatible(types: Sequence[Type]) -> bool:
    if len({isinstance(type, VectorType) and bool(type.scalable) for type in types}) > 1:
        return False
    return all(compatible_shapes(first, second) for first, second in combinations(set(types), 2))
