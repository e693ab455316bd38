"""An op and three passes, for the tests of plugins, `--explain` and failing passes."""

from pyopt.dialects import arith
from pyopt.ir import Effect, Operation
from pyopt.ir.fields import Operand, Result
from pyopt.passes import Pass, option
from pyopt.rewrite import Decline, Replacement, Rewriter, apply_greedily, pattern


class Square(Operation, name="demo.square"):
    effects = Effect.NONE

    source = Operand()
    result = Result()


@pattern
def product_to_square(op: arith.MulI, rewriter: Rewriter, *, widths: tuple[int]) -> Replacement:
    if op.lhs is not op.rhs:
        raise Decline("the factors differ")
    if op.result.type.width not in widths:
        raise Decline(f"{op.result.type} is not among the widths")
    return Square.build(source=op.lhs, result=op.result.type)


class FindSquares(Pass, name="find-squares"):
    """Turn x * x into demo.square."""

    anchor = "func.func"
    widths: tuple[int, ...] = option((32,), "The integer widths to consider")

    def run(self, root: Operation) -> None:
        apply_greedily(root, [product_to_square.configured(widths=self.widths)])


@pattern
def divide_by_zero(op: arith.MulI, rewriter: Rewriter) -> None:
    op.order = 1 / 0


class Crash(Pass, name="crash"):
    def run(self, root: Operation) -> None:
        apply_greedily(root, [divide_by_zero])


class DropTerminators(Pass, name="drop-terminators"):
    def run(self, root: Operation) -> None:
        for op in root.walk():
            if op.is_terminator:
                op.erase()
