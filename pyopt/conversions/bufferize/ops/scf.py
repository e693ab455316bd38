"""Regions pass buffers where they passed tensors.

To the ops around it, a loop is one write to each init. Inside, its arguments are buffers that
nothing else holds, which is true as long as no iteration yields a buffer from outside.
"""

from collections.abc import Iterator, Sequence

from pyopt.analysis.flows import sources_of
from pyopt.conversions.bufferize.analysis import Analysis
from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.model import (
    Access,
    Alias,
    Bufferizable,
    is_tensor,
    operand_of,
    owner_of,
    tensor_uses,
)
from pyopt.conversions.bufferize.ops.cf import rewrite_blocks
from pyopt.conversions.bufferize.rewriter import BufferRewriter
from pyopt.dialects import bufferization, scf
from pyopt.ir import Operation, Value
from pyopt.ir.interfaces import LoopLike, RegionBranch
from pyopt.ir.types import AnyMemRefType
from pyopt.ir.values import Use, constant_int
from pyopt.rewrite import Replacement


class Regions(Bufferizable):
    op: scf.If | scf.IndexSwitch | scf.ExecuteRegion | scf.For | scf.While

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return types.joined(value, sources_of(value))

    def rewrite(self, rewriter: BufferRewriter) -> None:
        _hand_on_buffers(self.op, self.op, rewriter)
        rewriter.retype(self.op.results)
        for region in self.op.regions:
            rewrite_blocks(region, rewriter)


class Terminator(Bufferizable):
    """A copy here would make a loop allocate in every iteration, so other ops must give way."""

    op: scf.Yield | scf.Condition

    def access(self, position: int) -> Access:
        parent = self.op.parent
        assert isinstance(parent, RegionBranch)
        if isinstance(parent, LoopLike):
            return Access(reads=True, is_pinned=True)
        result = Alias(parent.results[position], is_certain=False)
        return Access(reads=True, aliases=[result], is_pinned=True)

    def rewrite(self, rewriter: BufferRewriter) -> None:
        assert isinstance(self.op.parent, RegionBranch)
        _hand_on_buffers(self.op, self.op.parent, rewriter)


def _hand_on_buffers(op: Operation, holder: RegionBranch, rewriter: BufferRewriter) -> None:
    """Give the op buffers for the tensors that flow from it, of the types that await them."""
    for flow in (flow for flow in holder.flows() if flow.source is op):
        pairs = list(zip(map(rewriter.buffer, flow.operands), flow.inputs, strict=True))
        for position, (buffer, input) in enumerate(pairs, flow.start):
            if is_tensor(op.operands[position]):
                op.set_operand(position, rewriter.converted(buffer, rewriter.types.of(input)))


class For(Regions):
    op: scf.For

    def access(self, position: int) -> Access:
        op = self.op
        index = position - (len(op.operands) - len(op.results))
        argument, yielded = op.iter_args[index], op.terminator.operands[index]
        lower, upper = constant_int(op.lower_bound), constant_int(op.upper_bound)
        is_entered = lower is not None and upper is not None and lower < upper
        if op.is_unsigned:
            is_entered = is_entered and lower is not None and lower >= 0
        result = Alias(op.results[index], provided=[(argument, yielded)])
        return Access(reads=argument if is_entered else True, writes=True, aliases=[result])

    def extra_copies(self, analysis: Analysis) -> Iterator[Use]:
        op, end = self.op, self.op.terminator
        _require_equivalent(analysis, end, "Yield operand", end.operands, op.iter_args)
        return _shared_yields(analysis, op, end, op.iter_args)


class While(Regions):
    op: scf.While

    def access(self, position: int) -> Access:
        op = self.op
        if op.result_types[position : position + 1] != (op.operands[position].type,):
            return Access(reads=True, writes=True)
        result = Alias(op.results[position], provided=self._round_trip(position))
        return Access(reads=True, writes=True, aliases=[result])

    def _round_trip(self, position: int) -> list[tuple[Value, Value]]:
        op = self.op
        return [
            (op.before.entry.arguments[position], op.condition.values[position]),
            (op.after.entry.arguments[position], op.terminator.operands[position]),
        ]

    def extra_copies(self, analysis: Analysis) -> Iterator[Use]:
        op, condition, end = self.op, self.op.condition, self.op.terminator
        before, after = op.before.entry.arguments, op.after.entry.arguments
        _require_equivalent(analysis, condition, "Condition arg", condition.values, before)
        _require_equivalent(analysis, end, "Yield operand", end.operands, after)
        for position, value in enumerate(condition.values):
            is_kept = position < len(op.operands) and all(
                analysis.are_equivalent(*pair) for pair in self._round_trip(position)
            )
            if is_tensor(value) and not is_kept:
                yield condition, position + 1
        for use in _shared_yields(analysis, op, end, after):
            if analysis.aliases(before[use[1]]).writes:  # else the copy at the condition will do
                yield use


def _shared_yields(
    analysis: Analysis, loop: Operation, end: Operation, own: Sequence[Value]
) -> Iterator[Use]:
    """The operands of a terminator whose buffers the next iteration would not have to itself."""

    def is_local(value: Value) -> bool:
        return (holder := owner_of(value)) is not loop and loop.contains(holder)

    handed_on = set()
    for use in tensor_uses(end):
        aliases, same_place = analysis.aliases(operand_of(use)), own[use[1] : use[1] + 1]
        others = (each for each in aliases.values if each not in same_place)
        if aliases in handed_on or aliases.read_only or not all(map(is_local, others)):
            yield use
        handed_on.add(aliases)


def _require_equivalent(
    analysis: Analysis, op: Operation, noun: str, values: Sequence[Value], own: Sequence[Value]
) -> None:
    """Unless the options allow otherwise, each value has the buffer of its block's argument."""
    for position, value in enumerate(values):
        is_same = position < len(own) and analysis.are_equivalent(value, own[position])
        if is_tensor(value) and not (is_same or analysis.options.allow_return_allocs_from_loops):
            message = f"{noun} #{position} is not equivalent to the corresponding iter bbArg"
            raise op.error(message, named=False)


class Forall(Bufferizable):
    """Its iterations write straight into the buffers of its inits."""

    op: scf.Forall

    def access(self, position: int) -> Access:
        result = self.op.results[position - len(self.op.operands)]
        return Access(reads=True, writes=True, aliases=[Alias(result)])

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        return types.of(self.op.inits[value.index - (0 if value.owner else self.op.rank)])

    def rewrite(self, rewriter: BufferRewriter) -> Replacement:
        op, buffers = self.op, [rewriter.buffer(init) for init in self.op.inits]
        inside = rewriter.at_start(op.body)
        for argument, buffer in zip(op.iter_args, buffers, strict=True):
            to_tensor = bufferization.ToTensor.create(buffer, argument.type)
            rewriter.replace_uses(argument, inside.emit(to_tensor))
        op.body.erase_arguments(argument.index for argument in op.iter_args)
        rewriter.insert(op.with_fields(inits=[], outputs=[], region=op.region.take_blocks()))
        return buffers
