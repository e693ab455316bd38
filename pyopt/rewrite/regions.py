"""Simplifications of control flow that need no knowledge of any op."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable

from pyopt.ir import Block, Operation, Region, Value
from pyopt.ir.dominance import is_graph, reverse_post_order
from pyopt.ir.equivalence import kind_key
from pyopt.ir.interfaces import BranchLike, Edge
from pyopt.ir.values import Use
from pyopt.rewrite.rewriter import Rewriter


def may_have_cycles(region: Region) -> bool:
    """Without cycles, a region in which no single op is dead has nothing to simplify."""
    if len(region.blocks) > 1:
        return True
    return is_graph(region) and any(op.results for op in region.entry)


def simplify_regions(region: Region, rewriter: Rewriter, aggressive: bool) -> bool:
    """Erase what is dead in the region and those inside it. Says whether anything changed."""
    changed = False
    for block in reversed(region.blocks):
        for op in reversed(block):
            if op.is_dead():
                rewriter.erase(op)
                changed = True
            else:
                for inner in op.regions:
                    changed |= simplify_regions(inner, rewriter, aggressive)
    if may_have_cycles(region):
        changed |= erase_unreachable_blocks([region], rewriter)
        changed |= erase_dead_cycles(region, rewriter)
        if aggressive:
            while merge_identical_blocks(region, rewriter):
                changed = True
            changed |= drop_redundant_arguments(region, rewriter)
    return changed


def erase_unreachable_blocks(regions: Iterable[Region], rewriter: Rewriter) -> bool:
    changed = False
    for region in regions:
        if unreachable := set(region.blocks).difference(reverse_post_order(region)):
            _erase_blocks(region, unreachable, rewriter)
            changed = True
    return changed


def _erase_blocks(region: Region, blocks: Container[Block], rewriter: Rewriter) -> None:
    for block in region.blocks:
        if block in blocks:
            for op in reversed(block):
                rewriter.discard(op)
    region.blocks = [block for block in region.blocks if block not in blocks]


def erase_dead_cycles(region: Region, rewriter: Rewriter) -> bool:
    """Erase the ops and block arguments on which nothing observable depends."""
    ops = [op for block in region.blocks for op in block]
    sources = _argument_sources(region)
    passed_on = {use for uses in sources.values() for use in uses}
    live_ops = {op for op in ops if op.is_terminator or op.is_observable()}
    pending = [value for op in live_ops for value in _needed_by(op, passed_on)]
    live: set[Value] = set()
    while pending:
        if (value := pending.pop()) in live:
            continue
        live.add(value)
        pending += [branch.operands[position] for branch, position in sources.get(value, ())]
        op = value.owner
        if op and op.parent_region is region and op not in live_ops:
            live_ops.add(op)
            pending += _needed_by(op, passed_on)
    dead_arguments = sources.keys() - live
    _erase_arguments(region, dead_arguments)
    for op in reversed(ops):
        if op not in live_ops:
            rewriter.discard(op)
    return bool(dead_arguments) or len(live_ops) < len(ops)


def _needed_by(op: Operation, passed_on: Container[Use]) -> list[Value]:
    """What a branch passes on is needed only if the block argument is."""
    if isinstance(op, BranchLike):
        return [value for i, value in enumerate(op.operands) if (op, i) not in passed_on]
    return [operand for inner in op.walk() for operand in inner.operands]


def _has_only_known_edges(block: Block) -> bool:
    return all(isinstance(branch, BranchLike) for branch, _ in block.use_set)


def _branches(region: Region) -> list[BranchLike]:
    return [block.last for block in region.blocks if isinstance(block.last, BranchLike)]


def _argument_sources(region: Region) -> dict[Value, list[Use]]:
    """For each block argument that is given by known branches alone, the operands that give it."""
    known = [block for block in region.blocks[1:] if _has_only_known_edges(block)]
    sources: dict[Value, list[Use]] = {each: [] for block in known for each in block.arguments}
    for branch in _branches(region):
        for flow in branch.flows():
            for position, argument in enumerate(flow.inputs, flow.start):
                if argument in sources:
                    sources[argument].append((branch, position))
    return sources


def _erase_arguments(region: Region, erased: Container[Value]) -> None:
    """Remove block arguments, and what the branches pass for them."""
    for branch in _branches(region):
        edges = [
            Edge(target, [operands[each.index] for each in target.arguments if each not in erased])
            for target, operands in branch.edges
        ]
        if edges != branch.edges:
            branch.edges = edges
    for block in region.blocks:
        block.erase_arguments([each.index for each in block.arguments if each in erased])


def drop_redundant_arguments(region: Region, rewriter: Rewriter) -> bool:
    """A block argument for which every branch passes the same value is that value."""
    redundant = set()
    for argument, uses in _argument_sources(region).items():
        values = {branch.operands[position] for branch, position in uses}
        if len(values) == 1 and argument not in values:
            rewriter.replace_uses(argument, values.pop())
            redundant.add(argument)
    _erase_arguments(region, redundant)
    return bool(redundant)


def merge_identical_blocks(region: Region, rewriter: Rewriter) -> bool:
    """Blocks that differ only in values from outside become one, which takes those as arguments."""
    groups: dict[Hashable, list[Block]] = defaultdict(list)
    for block in region.blocks[1:]:
        if _is_self_contained(block):
            groups[_block_key(block)].append(block)
    merged: set[Block] = set()
    for leader, *others in groups.values():
        if others and _merge(leader, others):
            merged.update(others)
    _erase_blocks(region, merged, rewriter)
    return bool(merged)


def _is_self_contained(block: Block) -> bool:
    """Whether the block holds no other blocks, and no other block uses its values."""
    if any(region.blocks for op in block for region in op.regions):
        return False
    return all(user.block is block for value in _defined_in(block) for user in value.users)


def _defined_in(block: Block) -> list[Value]:
    return [*block.arguments, *(result for op in block for result in op.results)]


def _block_key(block: Block) -> Hashable:
    numbers = {value: number for number, value in enumerate(_defined_in(block))}
    ops = [(kind_key(op), *[numbers.get(each, each.type) for each in op.operands]) for op in block]
    return block.successors, block.argument_types, *ops


def _merge(leader: Block, others: list[Block]) -> bool:
    """Send the other blocks' predecessors to the leader, if they can pass what differs."""
    blocks = [leader, *others]
    differing: dict[tuple[Value, ...], list[Use]] = defaultdict(list)  # a value for each block
    for twins in zip(*blocks, strict=True):
        for position, values in enumerate(zip(*(op.operands for op in twins), strict=True)):
            if values[0].block is not leader and len(set(values)) > 1:
                differing[values].append((twins[0], position))
    if differing and not all(map(_has_only_known_edges, blocks)):
        return False
    for values, uses in differing.items():
        argument = leader.add_argument(values[0].type, values[0].location)
        for op, position in uses:
            op.set_operand(position, argument)
    passed = {block: [values[i] for values in differing] for i, block in enumerate(blocks)}
    for branch in dict.fromkeys(branch for block in blocks for branch, _ in block.use_set):
        if isinstance(branch, BranchLike):
            branch.edges = [Edge(to, [*old, *passed.get(to, ())]) for to, old in branch.edges]
        branch.set_successors([leader if to in passed else to for to in branch.successors])
    return True
