"""What can become of a `tensor.empty` beforehand: a buffer of its own, or a part of another."""

from pyopt.analysis.motion import ops_to_hoist
from pyopt.conversions.bufferize.analysis import Analysis
from pyopt.conversions.bufferize.driver import analyses
from pyopt.conversions.bufferize.model import Insertion, is_tensor, operand_of
from pyopt.conversions.bufferize.options import Options
from pyopt.dialects import bufferization, shaped, tensor
from pyopt.ir import Operation, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.types import TensorType, element_type, shape_of
from pyopt.ir.values import Use
from pyopt.rewrite import Builder


def allocate_empty(op: tensor.Empty, builder: Builder) -> bufferization.AllocTensor:
    """empty(%n) -> alloc_tensor(%n), which no later pass merges with another"""
    return bufferization.AllocTensor.build(dynamic_sizes=op.dynamic_sizes, result=op.result.type)


def eliminate_empty_tensors(root: Operation) -> None:
    """insert_slice f(empty()) into %t[box] -> insert_slice f(extract_slice %t[box]) into %t[box]"""
    options = Options(
        allow_return_allocs_from_loops=True, bufferize_function_boundaries=root.is_symbol_table
    )
    for analysis in analyses(root, options):
        _eliminate(analysis)


def _eliminate(analysis: Analysis) -> None:
    dominance = Dominance()
    for op in analysis.facts.ops:
        insertion = analysis.facts.program.insertion(op)
        if insertion is None or (op, insertion.source) in analysis.conflicts:
            continue
        for use in _uses_of_empties(analysis, (op, insertion.source)):
            empty = operand_of(use)
            builder = _place_for_extraction(op, insertion, use, dominance)
            place = builder and _destination(builder, op, insertion)
            if builder and place and element_type(place.type) is element_type(empty.type):
                there = builder.after(place.owner) if place.owner else builder
                use[0].set_operand(use[1], shaped.cast_to(there, place, empty.type))


def _uses_of_empties(analysis: Analysis, start: Use) -> list[Use]:
    """Where a `tensor.empty` enters the chain of updates that leads to an operand."""
    found: dict[Value, Use] = {}
    seen = set()
    pending = [start] if is_tensor(operand_of(start)) else []
    while pending:
        if (value := operand_of(use := pending.pop())) in seen:
            continue
        seen.add(value)
        if value.defined_by(tensor.Empty):
            found[value] = use
        for source, alias in analysis.facts.sources.get(value, ()):
            is_alike = operand_of(source).type is value.type or value.defined_by(shaped.Cast)
            if analysis.is_whole(alias) and is_alike:
                pending.append(source)
    return list(found.values())


def _place_for_extraction(
    op: Operation, insertion: Insertion, use: Use, dominance: Dominance
) -> Builder | None:
    """At the `tensor.empty`, or else as soon as the destination and the box are known."""
    bounds = [each for items in insertion.box or () for each in shaped.dynamic_sizes(items)]
    needed = [*bounds, op.operands[insertion.dest]]
    later = (each.owner.next if each.owner else each.block and each.block.first for each in needed)
    for anchor in (operand_of(use).owner, *later):
        if not anchor or not all(dominance.is_available(each, anchor) for each in needed):
            continue
        if _dominates(anchor, use[0], dominance):
            return Builder(anchor.block, anchor, operand_of(use).location)
    if (late := ops_to_hoist(needed, use[0], dominance)) is None:
        return None
    for each in late:
        Builder.at(use[0]).insert(each)
    return Builder(use[0].block, use[0], operand_of(use).location)


def _dominates(first: Operation, second: Operation, dominance: Dominance) -> bool:
    assert first.block
    if around := first.block.ancestor_of(second):
        return first is around or first.is_before(around)
    return dominance.dominates(first.block, second.block)


def _destination(builder: Builder, op: Operation, insertion: Insertion) -> Value | None:
    """The part of the destination that the op is going to fill, as a tensor."""
    dest, type = op.operands[insertion.dest], op.operands[insertion.source].type
    if insertion.box:
        return builder.emit(tensor.ExtractSlice.create(dest, *insertion.box, type))
    if is_tensor(dest):
        return dest
    if not (isinstance(op, bufferization.MaterializeInDestination) and op.restrict):
        return None
    op.restrict = False  # the promise that nothing else is made of this memory moves on
    type = TensorType(dest.ranked_type.shape, element_type(type)) if shape_of(dest.type) else type
    return builder.emit(
        bufferization.ToTensor.build(source=dest, restrict=True, writable=True, result=type)
    )
