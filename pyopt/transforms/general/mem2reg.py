"""Turns cells of memory into SSA values: Cytron's construction, with only the arguments needed."""

from collections import defaultdict

from pyopt.analysis.graphs import reachable
from pyopt.ir import Block, Operation, Value
from pyopt.ir.dominance import Dominance, DominatorTree
from pyopt.ir.interfaces import BranchLike, Edge
from pyopt.ir.interfaces.memory_slots import CellAccess, NewCell, cell_role
from pyopt.rewrite import Decline, NoMatch, Rewriter, pattern
from pyopt.rewrite.apply import apply_first

_Timeline = dict[Block, list[Operation]]  # the ops that make or touch a cell, in order


def promote_memory_slots(root: Operation) -> None:
    """A cell that is stored in another gets its turn once that one is gone."""
    patterns = [promote_memory_slot.configured(dominance=Dominance())]
    while True:
        makers = [op for op in root.walk_post_order() if isinstance(_role(op), NewCell)]
        if not [op for op in makers if apply_first(patterns, op)]:
            return


def _role(op: Operation) -> NewCell | CellAccess | None:
    role = cell_role.of(type(op))
    return role(op) if role else None


def _loads(op: Operation) -> bool:
    return isinstance(role := _role(op), CellAccess) and role.kind == "load"


@pattern
def promote_memory_slot(op: Operation, rewriter: Rewriter, dominance: Dominance) -> None:
    """%m = alloca; store %x, %m; use(load %m) -> use(%x), with block arguments where ways meet"""
    if not isinstance(new := _role(op), NewCell) or not (op.block and op.block.region):
        raise NoMatch("the op makes no cell")
    timeline, tree = _timeline(op, new), dominance.tree(op.block.region)
    joins = _joins(timeline, tree)
    branches = dict.fromkeys(branch for block in joins for branch, _ in block.use_set)
    if not all(isinstance(branch, BranchLike) for branch in branches):
        raise Decline("an unknown branch would have to pass the cell's value on")

    initial = rewriter.at_start(op.block).emit(new.initial())
    at_start: dict[Block, Value] = {b: b.add_argument(initial.type, op.location) for b in joins}
    at_end: dict[Block, Value] = dict(at_start)

    def value_after(block: Block) -> Value:
        path = []
        while block not in at_end and tree.parent.get(block, block) is not block:
            path.append(block)
            block = tree.parent[block]
        at_end.update(dict.fromkeys(path, value := at_end.get(block, initial)))
        return value

    for block in sorted(timeline, key=tree.position):
        held = at_start.get(block) or value_after(block) if _loads(timeline[block][0]) else initial
        at_end[block] = _replay(timeline[block], held, initial, rewriter)
    for branch in branches:
        assert isinstance(branch, BranchLike) and branch.block
        passed = [value_after(branch.block) if tree.is_reachable(branch.block) else initial]
        branch.edges = [Edge(to, [*old, *passed * (to in at_start)]) for to, old in branch.edges]
    rewriter.erase(op)
    if initial.owner and not initial.is_used:
        rewriter.erase(initial.owner)


def _timeline(maker: Operation, new: NewCell) -> _Timeline:
    assert maker.block
    cell = new.cell
    timeline: _Timeline = defaultdict(list, {maker.block: [maker]})
    for user in cell.users:
        access = _role(user)
        if not isinstance(access, CellAccess) or access.cell is not cell or access.value is cell:
            raise Decline(f"'{user.name}' does more with the cell than load or store")
        if access.value.type is not new.type:
            raise Decline(f"'{user.name}' takes the cell for one of another type")
        if user.block is None or user.block.region is not maker.block.region:
            raise Decline("the cell is used inside another op's region")
        timeline[user.block].append(user)
    for block, ops in timeline.items():
        if not block.is_ordered:
            block.renumber()
        ops.sort(key=lambda op: op.order)
    return dict(timeline)


def _joins(timeline: _Timeline, tree: DominatorTree) -> list[Block]:
    """The blocks at which different values of the cell meet, and from which it is still read."""
    writing = {block: None for block, ops in timeline.items() if not all(map(_loads, ops))}
    reading = [block for block, ops in timeline.items() if _loads(ops[0])]
    live = set(reachable(reading, lambda to: (b for b in to.predecessors if b not in writing)))

    def frontier(block: Block) -> list[Block]:
        return [each for each in tree.frontiers.get(block, ()) if each in live]

    return list(reachable((each for block in writing for each in frontier(block)), frontier))


def _replay(ops: list[Operation], held: Value, initial: Value, rewriter: Rewriter) -> Value:
    """Erases a block's loads and stores, and gives what the cell holds after them."""
    for op in ops:
        if not isinstance(access := _role(op), CellAccess):
            held = initial
        elif access.kind == "load":
            rewriter.replace(op, held)
        else:
            held = access.value
            rewriter.erase(op)
    return held
