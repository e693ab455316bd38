"""Branches, which are those of `cf` in all but name."""

from pyopt.dialects.cf.branches import Jump, ManyWayBranch, TwoWayBranch, print_edge
from pyopt.dialects.llvm.attributes import opaque_properties
from pyopt.dialects.llvm.types import ANY_TYPE
from pyopt.ir import Effect
from pyopt.ir.fields import Operands
from pyopt.syntax import CustomOp, Printer


@opaque_properties("loop_annotation")
class Branch(Jump, name="llvm.br"):
    """Jumps to a block."""

    arguments = Operands(ANY_TYPE)


@opaque_properties("loop_annotation")
class CondBranch(TwoWayBranch, name="llvm.cond_br"):
    """Jumps to one of two blocks, by a condition."""

    true_arguments = Operands(ANY_TYPE)
    false_arguments = Operands(ANY_TYPE)


@opaque_properties("branch_weights")
class Switch(ManyWayBranch, name="llvm.switch"):
    """Jumps to the block for an integer's value, or to a default."""

    form = "_LLVM_SWITCH"

    default_arguments = Operands(ANY_TYPE)
    case_arguments = Operands(ANY_TYPE)

    def print(self, p: Printer) -> str:
        head = f" {p.typed([self.flag])}, {print_edge(p, self.edges[0])}"
        cases = ",".join(f"\n{p.indent}  {n}: {print_edge(p, edge)}" for n, edge in self.cases)
        return f"{head} [{cases}\n{p.indent}]{p.attributes(self, 'branch_weights')}"


class Unreachable(CustomOp, name="llvm.unreachable"):
    """Ends a block that control never reaches."""

    syntax = "attr-dict"
    is_terminator = True
    effects = Effect.NONE
