"""Gives a tensor of its own to each operand that cannot work in place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyopt.conversions.bufferize.analysis import Analysis
from pyopt.conversions.bufferize.buffer_types import BufferTypes
from pyopt.conversions.bufferize.conflicts import Conflict
from pyopt.conversions.bufferize.facts import Facts
from pyopt.conversions.bufferize.model import operand_of, tensor_uses
from pyopt.conversions.bufferize.reasons import explained
from pyopt.conversions.bufferize.rewriter import blank_like, copy_of
from pyopt.dialects import tensor
from pyopt.ir import Value
from pyopt.ir.types import TensorType
from pyopt.ir.values import Use
from pyopt.rewrite import Builder
from pyopt.rewrite.observers import current_observers


class Copy(NamedTuple):
    use: Use
    cause: Conflict | str
    keeps_contents: bool = True
    view: Value | None = None  # the op's result, if that is copied instead: it may be smaller


def necessary_copies(analysis: Analysis) -> Iterator[Copy]:
    facts = analysis.facts
    for op in facts.ops:
        if model := facts.program.model(op):
            for use in tensor_uses(op):
                if conflict := analysis.conflicts.get(use):
                    is_kept = facts.needs_contents(use) and facts.definitions(operand_of(use))
                    yield Copy(use, conflict, bool(is_kept), _sole_view(use, facts))
            for use in model.extra_copies(analysis):
                yield Copy(use, "the next iteration must not write to a buffer that others hold")


def copies_before_writes(facts: Facts) -> Iterator[Copy]:
    for use, access in facts.accesses.items():
        if access.writes and not access.is_pinned and facts.program.model(use[0]):
            yield Copy(use, "without analysis, every write is", facts.reads(use))


def _sole_view(use: Use, facts: Facts) -> Value | None:
    """The result, if the op does nothing but make it a view of this operand."""
    access = facts.accesses[use]
    if access.writes or len(access.aliases) != 1:
        return None
    view = access.aliases[0].value
    is_sole = view.owner is use[0] and len(facts.sources[view]) == 1
    return view if is_sole and isinstance(view.type, TensorType) else None


def insert_copies(copies: Sequence[Copy], facts: Facts) -> None:
    """As `bufferization.alloc_tensor` ops, which the rewrite turns into allocations."""
    blanks = [each for each in copies if not each.keeps_contents]
    types = BufferTypes(facts.ops if blanks else (), facts.program)
    spaces = {each.use: types.of(operand_of(each.use)).memory_space for each in blanks}
    for use, cause, keeps_contents, view in copies:
        op, position = use
        if not isinstance(operand_of(use).type, TensorType):
            raise op.error("copying of unranked tensors is not implemented", named=False)
        for observer in current_observers():
            observer.remarked(explained(use, cause, keeps_contents=keeps_contents))
        builder = Builder.at(op).after(op) if view else Builder.at(op)
        old = view or operand_of(use)
        uses = [each for each in old.uses if not isinstance(each[0], tensor.Dim)] if view else [use]
        new = copy_of(builder, old) if keeps_contents else blank_like(builder, old, spaces[use])
        for user, position in uses:
            user.set_operand(position, new)
