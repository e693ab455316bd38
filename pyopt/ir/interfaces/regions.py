"""How values travel into, between and out of the regions of an op."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.ir.blocks import Block, Region, blocks_of
from pyopt.ir.effects import Effect
from pyopt.ir.fields import Operands
from pyopt.ir.operation import Operation
from pyopt.ir.values import Value


class Flow(NamedTuple):
    """As control passes to `target`, the operands of `source` from `start` on become `inputs`."""

    source: Operation  # the op itself as control enters it, or else a terminator
    start: int
    target: Region | Block | None  # None where the inputs are an op's results
    inputs: Sequence[Value]

    @property
    def operands(self) -> list[Value]:
        return self.source.operands[self.start : self.start + len(self.inputs)]

    @property
    def block(self) -> Block | None:
        """The block that runs next."""
        return self.target.entry if isinstance(self.target, Region) else self.target


class ReturnLike(Operation):
    """A terminator that does nothing but hand its operands to the op around it."""

    is_terminator = True
    effects = Effect.NONE

    values = Operands()


class RegionBranch(Operation):
    """An op that does nothing but pass control and values among its regions."""

    effects = Effect.NONE
    has_recursive_effects = True

    def flows(self) -> list[Flow]:
        """Every way that values can take. Unless overridden, each terminator gives the results."""
        ends = (block.terminator for block in blocks_of(self))
        leaving = (
            end for end in ends if end.is_registered and not (end.successors or end.may_trap())
        )
        return [Flow(end, 0, None, self.results) for end in leaving]

    def verify_regions(self) -> None:
        for flow in self.flows():
            passed = flow.source.operands[flow.start :]
            if not (fault := _describe_mismatch(passed, flow.inputs)):
                continue
            source = "parent" if flow.source is self else f"Operation {flow.source.name}"
            target = f"Region #{self.regions.index(flow.target)}" if flow.target else "parent"
            error = self.error(f"along control flow edge from {source} to {target}: {fault}")
            raise error.with_note(flow.source.location, "region branch point")


class IfLike(RegionBranch):
    """It runs its first region, or else its second, which may have no block."""

    @property
    def then_block(self) -> Block:
        return self.regions[0].entry

    @property
    def else_block(self) -> Block | None:
        return self.regions[1].entry if self.regions[1].blocks else None

    def verify_self(self) -> None:
        for number, region in enumerate(self.regions):
            if region.blocks and region.entry.arguments:
                raise self.error(f"region #{number} should have no arguments")


def _describe_mismatch(operands: Sequence[Value], inputs: Sequence[Value]) -> str:
    if len(operands) != len(inputs):
        return (
            f"region branch point has {len(operands)} operands, "
            f"but region successor needs {len(inputs)} inputs"
        )
    for position, (operand, input) in enumerate(zip(operands, inputs, strict=True)):
        if operand.type is not input.type:
            return (
                f"successor operand type #{position} '{operand.type}' "
                f"should match successor input type #{position} '{input.type}'"
            )
    return ""
