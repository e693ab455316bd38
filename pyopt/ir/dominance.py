"""Whether a value is certain to have been computed by the time an op runs."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property

from pyopt.ir.blocks import Block, Region
from pyopt.ir.operation import Operation
from pyopt.ir.values import Value


class DominatorTree:
    """The dominators of a region's reachable blocks, by Cooper, Harvey and Kennedy's method."""

    def __init__(self, region: Region) -> None:
        self.order = reverse_post_order(region)
        self._number = {block: position for position, block in enumerate(self.order)}
        self.parent = {region.entry: region.entry}
        changed = True
        while changed:
            changed = False
            for block in self.order[1:]:
                dominator, *others = (each for each in block.predecessors if each in self.parent)
                for other in others:
                    dominator = self._common_dominator(dominator, other)
                changed |= self.parent.get(block) is not dominator
                self.parent[block] = dominator
        self.children: dict[Block, list[Block]] = {block: [] for block in self.order}
        for block in self.order[1:]:
            self.children[self.parent[block]].append(block)
        self._spans = self._number_subtrees()

    def _common_dominator(self, first: Block, second: Block) -> Block:
        while first is not second:
            if self._number[first] > self._number[second]:
                first = self.parent[first]
            else:
                second = self.parent[second]
        return first

    def _number_subtrees(self) -> dict[Block, range]:
        sizes = dict.fromkeys(self.order, 1)
        for block in reversed(self.order[1:]):
            sizes[self.parent[block]] += sizes[block]
        spans = {self.order[0]: range(len(self.order))}
        for block in self.order:
            start = spans[block].start + 1
            for child in self.children[block]:
                spans[child] = range(start, start + sizes[child])
                start += sizes[child]
        return spans

    @cached_property
    def frontiers(self) -> dict[Block, dict[Block, None]]:
        """For each block, those at which its dominance ends."""
        frontiers: dict[Block, dict[Block, None]] = {block: {} for block in self.order}
        for block in self.order:
            for runner in filter(self.is_reachable, block.predecessors):
                while runner is not self.parent[block] and block not in frontiers[runner]:
                    frontiers[runner][block] = None
                    runner = self.parent[runner]
        return frontiers

    def position(self, block: Block) -> int:
        """Its place in an order that has dominators first, and unreachable blocks last."""
        return self._number.get(block, len(self.order))

    def is_reachable(self, block: Block) -> bool:
        return block in self.parent

    def dominates(self, first: Block, second: Block) -> bool:
        """Every block dominates itself, and those that are never reached."""
        if not self.is_reachable(second):
            return True
        return self.is_reachable(first) and self._spans[second].start in self._spans[first]

    def nearest_among(self, blocks: Iterable[Block]) -> Callable[[Block], Block | None]:
        """A function from any block to the nearest of these that dominates it, if it is reached.

        A subtree is a range of numbers, so the answer changes only at the ends of their ranges.
        """
        starts: list[int] = [0]
        answers: list[Block | None] = [None]
        enclosing: list[Block] = []

        def close_before(number: int) -> None:
            while enclosing and self._spans[enclosing[-1]].stop <= number:
                starts.append(self._spans[enclosing.pop()].stop)
                answers.append(enclosing[-1] if enclosing else None)

        for block in sorted(filter(self.is_reachable, blocks), key=lambda b: self._spans[b].start):
            close_before(self._spans[block].start)
            enclosing.append(block)
            starts.append(self._spans[block].start)
            answers.append(block)
        close_before(len(self.order))

        def nearest(block: Block) -> Block | None:
            span = self._spans.get(block)
            return answers[bisect_right(starts, span.start) - 1] if span else None

        return nearest


class Dominance:
    """Answers stay right while ops change, but not once branches do."""

    def __init__(self) -> None:
        self._trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        if region not in self._trees:
            self._trees[region] = DominatorTree(region)
        return self._trees[region]

    def dominates(self, first: Block, second: Block | None) -> bool:
        """Whether `first` dominates `second`, or the block of its own region around that."""
        while second and second.region is not first.region:
            second = second.parent.block if second.parent else None
        return bool(second and first.region and self.tree(first.region).dominates(first, second))

    def is_available(self, value: Value, user: Operation) -> bool:
        """Whether `user` may have `value` as an operand."""
        home = value.block
        if home is None or home.region is None:
            return False
        op: Operation | None = user
        while op and op.block and op.block.region is not home.region:
            op = op.parent
        if op is None or op.block is None:
            return False
        if op.block is not home:
            return self.tree(home.region).dominates(home, op.block)
        return value.owner is None or is_graph(home.region) or value.owner.is_before(op)


def is_graph(region: Region) -> bool:
    """Whether the order of the region's ops carries no meaning."""
    return len(region.blocks) == 1 and bool(region.parent and region.parent.has_graph_regions)


def reverse_post_order(region: Region) -> list[Block]:
    """The reachable blocks, each before its successors except along loops."""
    order, seen = [], {region.entry}
    path = [(region.entry, iter(region.entry.successors))]
    while path:
        block, successors = path[-1]
        following = next((each for each in successors if each not in seen), None)
        if following is None:
            order.append(block)
            path.pop()
        else:
            seen.add(following)
            path.append((following, iter(following.successors)))
    return order[::-1]
