"""Keys that are equal exactly when ops do the same thing, so that a dictionary can find twins."""

from collections.abc import Hashable

from pyopt.ir.operation import Operation


def kind_key(op: Operation) -> Hashable:
    """Everything about the op but its operands, regions, successors and location."""
    properties, attributes = frozenset(op.properties.items()), frozenset(op.attributes.items())
    return type(op), op.result_types, properties, attributes


def computation_key(op: Operation) -> Hashable:
    """Equal for ops that compute the same from the same values, whatever their locations."""
    operands = sorted(op.operands, key=id) if op.is_commutative else op.operands
    return kind_key(op), tuple(operands), op.regions and _regions_key(op, {})


def _regions_key(op: Operation, numbers: dict[Hashable, int]) -> Hashable:
    """What is defined inside stands as its number, and what comes from outside as itself."""
    parts: list[Hashable] = []
    for region in op.regions:
        parts.append(len(region.blocks))
        for block in region.blocks:
            for defined in (block, *block.arguments, *(r for each in block for r in each.results)):
                numbers[defined] = len(numbers)
        for block in region.blocks:
            parts.append(block.argument_types)
            for inner in block:
                used = [numbers.get(each, each) for each in (*inner.operands, *inner.successors)]
                inside = inner.regions and _regions_key(inner, numbers)
                parts.append((kind_key(inner), inside, *used))
    return tuple(parts)
