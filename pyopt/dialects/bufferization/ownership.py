"""Ops that say who must free a buffer."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import Effect, Value
from pyopt.ir.constraints import ANY_MEMREF, I1, TENSOR
from pyopt.ir.fields import Operand, Operands, Result, Results
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import i1
from pyopt.syntax import CustomOp


class Clone(CustomOp, name="bufferization.clone"):
    """A buffer with the same contents that is freed on its own. Neither may be written after."""

    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    traits = (by_default(result=lambda source: source),)

    source = Operand(ANY_MEMREF, Effect.READ)
    result = Result(ANY_MEMREF, Effect.ALLOCATE | Effect.WRITE)


class DeallocTensor(CustomOp, name="bufferization.dealloc_tensor"):
    """Frees the buffer that the tensor will get."""

    syntax = "$source attr-dict `:` type($source)"

    source = Operand(TENSOR)


def _check_counts(op: "Dealloc") -> None:
    if len(op.memrefs) != len(op.conditions):
        raise op.error("must have the same number of conditions as memrefs to deallocate")
    if len(op.retained) != len(op.results):
        raise op.error(
            "must have the same number of updated conditions (results) as retained operands"
        )


class Dealloc(CustomOp, name="bufferization.dealloc"):
    """Frees, once each, the memrefs whose conditions hold, unless one that is retained is a view.

    Each result is the ownership of a retained memref: whether it must be freed later instead.
    """

    syntax = """
        (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
        (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
    """
    traits = (_check_counts, by_default(owned=lambda retained: [i1] * len(retained)))

    memrefs = Operands(ANY_MEMREF)
    conditions = Operands(I1)
    retained = Operands(ANY_MEMREF)
    owned = Results(I1)

    @classmethod
    def create(cls, duties: Sequence[tuple[Value, Value]], retained: Sequence[Value] = ()) -> Self:
        memrefs, conditions = [each for each, _ in duties], [each for _, each in duties]
        return cls.build(memrefs=memrefs, conditions=conditions, retained=retained)

    @property
    def duties(self) -> list[tuple[Value, Value]]:
        """Each memref with its condition."""
        return list(zip(self.memrefs, self.conditions, strict=True))

    @duties.setter
    def duties(self, duties: Sequence[tuple[Value, Value]]) -> None:
        self.memrefs = [memref for memref, _ in duties]
        self.conditions = [condition for _, condition in duties]
