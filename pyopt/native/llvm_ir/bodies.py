"""The blocks of a function, whose arguments become phi nodes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from pyopt.dialects import llvm
from pyopt.ir import Block, Operation, Region, Value
from pyopt.ir.dominance import reverse_post_order
from pyopt.ir.interfaces import BranchLike
from pyopt.native.llvm_ir.constants import spell_number
from pyopt.native.llvm_ir.operands import Operands
from pyopt.native.llvm_ir.spelling import spell_type


class Body:
    """`write` gives the lines for any op that is no branch. Unreachable blocks are left out."""

    def __init__(
        self, region: Region, operands: Operands, write: Callable[[Operation, Operands], list[str]]
    ) -> None:
        self._operands = operands
        self._labels = {block: f"b{n}" for n, block in enumerate(reverse_post_order(region))}
        self._incoming: dict[Value, list[str]] = defaultdict(list)
        self._lines: dict[Block, list[str]] = {}
        for block in self._labels:  # in this order, a value is named before it is used
            for argument in block.arguments if block is not region.entry else ():
                operands.define(argument)
            lines = self._lines[block] = []
            for op in block:
                lines += self._branch(op) if isinstance(op, BranchLike) else write(op, operands)

    def __iter__(self) -> Iterator[str]:
        for block, lines in self._lines.items():
            yield f"{self._labels[block]}:"
            for each in block.arguments:
                if incoming := ", ".join(self._incoming[each]):
                    yield f"  {self._operands[each]} = phi {spell_type(each.type)} {incoming}"
            yield from (line if line.endswith(":") else f"  {line}" for line in lines)

    def _branch(self, op: BranchLike) -> list[str]:
        """A phi tells edges apart by where they come from, so parallel ones get a block each."""
        assert op.block
        targets, detours, edges_to = [], [], Counter(op.successors)
        for number, (target, values) in enumerate(op.edges):
            source, label = self._labels[op.block], self._labels[target]
            if values and edges_to[target] > 1:
                detours += [f"{source}.{number}:", f"br label %{label}"]
                source = label = f"{source}.{number}"
            targets.append(f"label %{label}")
            for argument, value in zip(target.arguments, values, strict=True):
                self._incoming[argument].append(f"[ {self._operands[value]}, %{source} ]")
        selectors = [self._operands.typed(each) for each in op.selectors]
        if not isinstance(op, llvm.Switch):
            return [f"br {', '.join([*selectors, *targets])}", *detours]
        type = op.flag.type
        cases = (
            f"  {spell_type(type)} {spell_number(case, type)}, {target}"
            for (case, _), target in zip(op.cases, targets[1:], strict=True)
        )
        return [f"switch {selectors[0]}, {targets[0]} [", *cases, "]", *detours]
