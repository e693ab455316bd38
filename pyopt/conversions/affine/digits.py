"""`affine.delinearize_index` and `affine.linearize_index` as arith ops."""

from functools import reduce
from itertools import pairwise

from pyopt.dialects import affine, arith
from pyopt.ir import Operation, Value
from pyopt.ir.interfaces import LoopLike
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.affine.expansion import NO_SIGNED_WRAP, modulo

digit_patterns = PatternSet()


@digit_patterns.add
def expand_delinearize(op: affine.DelinearizeIndex, rewriter: Rewriter) -> Replacement:
    """delinearize %i into (2, 3, 5) -> %i floordiv 15, (%i mod 15) / 5, %i mod 5"""
    if len(op.results) < 2:
        return op.operands[: len(op.results)]
    strides, linear = _strides(rewriter, op, is_unsigned=True), op.linear_index
    zero = rewriter.constant(0)
    digits = [rewriter.emit(arith.FloorDivSI.create(linear, strides[0]))]
    for stride, following in pairwise(strides):
        rest = modulo(rewriter, linear, stride, zero, overflow=NO_SIGNED_WRAP)
        digits.append(rewriter.emit(arith.DivSI.create(rest, following)))
    return [*digits, modulo(rewriter, linear, strides[-1], zero, overflow=NO_SIGNED_WRAP)]


@digit_patterns.add
def expand_linearize(op: affine.LinearizeIndex, rewriter: Rewriter) -> Replacement:
    """linearize [%a, %b, %c] by (2, 3, 5) -> %a * 15 + %b * 5 + %c

    The terms that vary least come first, so that their sum can be hoisted.
    """
    if not (digits := op.multi_index):
        return rewriter.constant(0)
    scaled = [
        rewriter.emit(arith.MulI.create(digit, stride, overflow=NO_SIGNED_WRAP))
        for digit, stride in zip(digits, _strides(rewriter, op, op.disjoint), strict=False)
    ]
    pairs = zip([*scaled, digits[-1]], digits, strict=True)
    terms = [term for term, _ in sorted(pairs, key=lambda pair: -_invariance(pair[1], op))]
    return reduce(
        lambda a, b: rewriter.emit(arith.AddI.create(a, b, overflow=NO_SIGNED_WRAP)), terms
    )


def _strides(
    builder: Builder, op: affine.DelinearizeIndex | affine.LinearizeIndex, is_unsigned: bool
) -> list[Value]:
    """What a step of each digit but the last is worth."""
    flags = arith.OVERFLOW("nsw", "nuw") if is_unsigned else NO_SIGNED_WRAP

    def times(lhs: Value | None, rhs: Value) -> Value:
        return rhs if lhs is None else builder.emit(arith.MulI.create(lhs, rhs, overflow=flags))

    strides: list[Value] = []
    static, dynamic = 1, None
    for bound in op.basis[::-1][: len(op.multi_index) - 1]:
        if isinstance(bound, int):
            static *= bound
        else:
            dynamic = times(dynamic, bound)
        strides.append(
            dynamic if dynamic and static == 1 else times(dynamic, builder.constant(static))
        )
    return strides[::-1]


def _invariance(value: Value, user: Operation) -> int:
    """How many of the loops around the user the value is invariant in."""
    count, loop = 0, user.enclosing(LoopLike)
    while loop and not any(region.contains(value.block) for region in loop.regions):
        count, loop = count + 1, loop.enclosing(LoopLike)
    return count
