"""What an op must say to be bufferized. Nothing else in the analysis knows one op from another."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pyopt.dialects.shaped import Box, DestinationStyle
from pyopt.ir import Operation, Value
from pyopt.ir.behaviours import Behaviour
from pyopt.ir.blocks import blocks_of
from pyopt.ir.types import AnyMemRefType, AnyTensorType
from pyopt.ir.values import Use

if TYPE_CHECKING:
    from pyopt.conversions.bufferize.analysis import Analysis
    from pyopt.conversions.bufferize.buffer_types import BufferTypes
    from pyopt.conversions.bufferize.program import Program
    from pyopt.conversions.bufferize.rewriter import BufferRewriter
    from pyopt.rewrite import Replacement


class Alias(NamedTuple):
    """A result or block argument that shares an operand's buffer, if the op works in place."""

    value: Value
    is_whole: bool = True  # it is all of that buffer, and not a part or an unknown view
    is_certain: bool = True  # it cannot be another operand's buffer instead
    provided: Sequence[tuple[Value, Value]] = ()  # it is whole only if each pair has one buffer


class Access(NamedTuple):
    """What an op does to the buffer of one tensor operand."""

    reads: bool | Value = False  # a value stands for "if that is read"
    writes: bool = False  # without `reads`, it must write every element
    aliases: Sequence[Alias] = ()
    is_pinned: bool = False  # a copy would not do


class Insertion(NamedTuple):
    """The op does nothing but copy the operand `source` into a box of the operand `dest`."""

    source: int
    dest: int
    box: Box | None = None  # None for all of it


class Bufferizable:
    """Subclass it, and annotate `op` with the ops for which it answers.

    As it stands, it fits an op that also takes memrefs: that reads every operand and, if it is in
    destination style, writes its inits. Most ops override `access` and `rewrite`, or just one.
    """

    op: Operation

    def __init_subclass__(cls) -> None:
        if kinds := inspect.get_annotations(cls, eval_str=True).get("op"):
            MODELS.define(kinds, cls)

    def __init__(self, op: Operation, program: Program) -> None:
        self.op = op
        self.program = program

    def access(self, position: int) -> Access:
        """What the op does to the tensor operand at this position."""
        if isinstance(self.op, DestinationStyle) and position in self.op.init_positions:
            return Access(reads=True, writes=True, aliases=[Alias(self.op.tied_result(position))])
        return Access(reads=True)

    def rewrite(self, rewriter: BufferRewriter) -> Replacement | None:
        """Do the op's work in place, and give a buffer for each tensor result.

        New ops on tensors are bufferized in turn, without analysis. None leaves the op there.
        """
        return rewriter.on_buffers(self.op)

    def buffer_type(self, value: Value, types: BufferTypes) -> AnyMemRefType:
        """The type that `rewrite` will give a result, or an argument of one of the op's blocks."""
        if isinstance(self.op, DestinationStyle) and value.owner:
            return types.of(self.op.tied_init(value))
        return types.contiguous(value.type)

    def is_writable(self, value: Value) -> bool:
        """Whether other ops may write to the buffer of such a result or argument."""
        return True

    # The answers below spare copies, or ask for more.

    def defines_contents(self) -> bool:
        """False if the results are new buffers that hold nothing yet."""
        return True

    def is_elementwise(self, read: int, written: int) -> bool:
        """Whether each element of one operand is last read as that of the other is written."""
        return False

    def insertion(self) -> Insertion | None:
        return None

    def extra_copies(self, analysis: Analysis) -> Iterable[Use]:
        """Operands inside the op that must be copied for its `access` answers to be true."""
        return ()


MODELS: Behaviour[type[Bufferizable]] = Behaviour("pyopt.conversions.bufferize.ops.{dialect}")


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, AnyTensorType)


def operand_of(use: Use) -> Value:
    return use[0].operands[use[1]]


def tensor_uses(op: Operation) -> list[Use]:
    return [(op, position) for position, value in enumerate(op.operands) if is_tensor(value)]


def tensors_defined_by(op: Operation) -> list[Value]:
    """Among its results and the arguments of its blocks."""
    arguments = (each for block in blocks_of(op) for each in block.arguments)
    return [value for value in (*op.results, *arguments) if is_tensor(value)]


def owner_of(value: Value) -> Operation:
    """The op that gives the result, or that has the block with the argument."""
    owner = value.owner or (value.block and value.block.parent)
    assert owner
    return owner
