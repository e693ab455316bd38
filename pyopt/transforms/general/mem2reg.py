"""Promotes memory slots to SSA values by Cytron's construction, with only the arguments needed."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from pyopt.analysis.graphs import reachable
from pyopt.ir import Block, Operation, Value
from pyopt.ir.dominance import Dominance, DominatorTree
from pyopt.ir.interfaces import BranchLike, Edge
from pyopt.ir.interfaces.memory_slots import CellAccess, NewCell, cell_role
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.rewrite.apply import apply_first

_OpsByBlock = dict[Block, list[Operation]]  # a slot's allocation, loads and stores, in order


def promote_memory_slots(root: Operation) -> None:
    """A slot whose address is stored in another gets its turn once that one is gone."""
    patterns = [promote_memory_slot.configured(dominance=Dominance())]
    while True:
        ops = root.walk_post_order()
        allocations = [op for op in ops if isinstance(cell_role.ask(op), NewCell)]
        promoted = [apply_first(patterns, op) for op in allocations]
        if not any(promoted):
            return


def _is_load(op: Operation) -> bool:
    return isinstance(role := cell_role.ask(op), CellAccess) and role.kind == "load"


@pattern
def promote_memory_slot(op: Operation, rewriter: Rewriter, dominance: Dominance) -> None:
    """%m = alloca; store %x, %m; use(load %m) -> use(%x), with block arguments where paths merge"""
    slot = cell_role.ask(op)
    assert isinstance(slot, NewCell) and op.block and op.block.region
    ops_in, tree = _ops_on(slot, op), dominance.tree(op.block.region)
    definitions = _Definitions(ops_in, op.block, tree)
    merge_points = definitions.merge_points()
    branches = dict.fromkeys(branch for block in merge_points for branch, _ in block.use_set)
    if not all(isinstance(branch, BranchLike) for branch in branches):
        raise Decline("an unknown branch would have to pass the slot's value on")

    initial = rewriter.at_start(op.block).emit(slot.initial())
    arguments: dict[Block | None, Value] = {
        block: block.add_argument(initial.type, op.location) for block in merge_points
    }
    at_end = arguments.copy()
    for block in sorted(ops_in, key=tree.position):
        held = at_end.get(definitions.reaching_start(block), initial)
        at_end[block] = _forward_stores(ops_in[block], held, initial, rewriter)
    for branch in branches:
        assert isinstance(branch, BranchLike) and branch.block
        held = at_end.get(definitions.reaching_end(branch.block), initial)
        branch.edges = [
            Edge(target, [*operands, held] if target in arguments else operands)
            for target, operands in branch.edges
        ]
    rewriter.erase(op)
    if initial.owner and not initial.is_used:
        rewriter.erase(initial.owner)


def _ops_on(slot: NewCell, allocation: Operation) -> _OpsByBlock:
    assert allocation.block
    address = slot.cell
    ops_in: _OpsByBlock = defaultdict(list, {allocation.block: [allocation]})
    for user in address.users:
        role = cell_role.ask(user)
        if not isinstance(role, CellAccess) or role.cell is not address or role.value is address:
            raise Decline(f"'{user.name}' does more with the slot than load or store")
        if role.value.type is not slot.type:
            raise Decline(f"'{user.name}' takes the slot for one of another type")
        if user.block is None or user.block.region is not allocation.block.region:
            raise Decline("the slot is used inside another op's region")
        ops_in[user.block].append(user)
    for block, ops in ops_in.items():
        if not block.is_ordered:
            block.renumber()
        ops.sort(key=lambda op: op.order)
    return dict(ops_in)


class _Definitions:
    """The blocks that give a slot a value: by a store, or by merging those of their predecessors.

    Nothing here walks the blocks in between, so a slot costs the same in a function of any size.
    """

    def __init__(self, ops_in: _OpsByBlock, home: Block, tree: DominatorTree) -> None:
        self._tree = tree
        self._storing = {
            block: None for block, ops in ops_in.items() if not all(map(_is_load, ops))
        }
        self._loading = [block for block, ops in ops_in.items() if _is_load(ops[0])]

        def in_scope(block: Block) -> bool:
            return block is not home and tree.dominates(home, block)

        self._merging = set(self._iterated_frontier(in_scope) if self._loading else ())
        self.reaching_end = tree.nearest_among(self._merging.union(self._storing))

    def reaching_start(self, block: Block) -> Block | None:
        if block in self._merging:
            return block
        dominator = self._tree.parent.get(block)
        return dominator and self.reaching_end(dominator)

    def merge_points(self) -> list[Block]:
        """Those merging blocks whose value some load may see. Each needs an argument."""

        def merges_before(blocks: Iterable[Block]) -> list[Block]:
            sources = map(self.reaching_end, blocks)
            return [source for source in sources if source and source not in self._storing]

        direct = [block for block in self._loading if block in self._merging]
        dominators = [self._tree.parent.get(b) for b in self._loading if b not in self._merging]
        seen = [*direct, *merges_before(filter(None, dominators))]
        live = set(reachable(seen, lambda block: merges_before(block.predecessors)))
        return self._iterated_frontier(live.__contains__)

    def _iterated_frontier(self, admits: Callable[[Block], bool]) -> list[Block]:
        """The dominance frontier of the storing blocks, that of those, and so on."""

        def frontier(block: Block) -> list[Block]:
            return list(filter(admits, self._tree.frontiers.get(block, ())))

        return list(reachable((each for b in self._storing for each in frontier(b)), frontier))


def _forward_stores(ops: list[Operation], held: Value, initial: Value, rewriter: Rewriter) -> Value:
    """Erases a block's loads and stores, and gives what the slot holds after them."""
    for op in ops:
        if not isinstance(access := cell_role.ask(op), CellAccess):
            held = initial
        elif access.kind == "load":
            rewriter.replace(op, held)
        else:
            held = access.value
            rewriter.erase(op)
    return held
