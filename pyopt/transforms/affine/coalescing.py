"""Turns a perfect nest of affine.for or scf.for into one loop."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from pyopt.analysis.loops import perfect_nest
from pyopt.dialects import affine, scf
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.affine.scope import is_valid_symbol
from pyopt.ir import AffineExpr, Mixed, Value
from pyopt.ir.affine import Constant, Dim, Symbol
from pyopt.ir.types import index
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import Builder, Decline, NoMatch, Rewriter, pattern
from pyopt.transforms.affine.nests import dissolve, emit_apply, is_at_least

AnyFor = affine.For | scf.For


@pattern
def coalesce_nest(root: AnyFor, rewriter: Rewriter) -> None:
    """for %i = 0 to 2 { for %j = 0 to 3 {use(%i, %j)} }
    -> for %k = 0 to 6 {use(%k floordiv 3, %k mod 3)}
    """
    nest: Sequence[AnyFor] = perfect_nest(root)
    if len(nest) < 2:
        raise NoMatch("the loop holds more than just another loop")
    reason, end = _obstacle(nest[-2:]), len(nest)
    while end > 1:  # the longest band that ends here, from the inside out
        start = next((start for start in range(end - 1) if not _obstacle(nest[start:end])), None)
        if start is not None:
            _coalesce(nest[start:end], rewriter.before(nest[start]))
            reason = ""
        end = end - 1 if start is None else start
    if reason:
        raise Decline(reason)


def _obstacle(band: Sequence[AnyFor]) -> str:
    for loop in band:
        bounds = loop.operands[: len(loop.operands) - len(loop.inits)]
        if any(band[0].region.contains(value.block) for value in bounds):
            return "the bounds of one loop depend on another"
        if isinstance(loop, scf.For):
            if loop.step.type is not index or loop.is_unsigned:
                return "a counter is not a signed index"
        elif loop.step != 1 or loop.lower.constant != 0:
            return "a loop does not count from 0 in steps of 1; --affine-loop-normalize makes it"
        elif not all(map(is_valid_symbol, bounds)):
            return "a bound varies with an outer loop, and so cannot be a divisor"
    for outer, inner in pairwise(band):
        passes_on = inner.inits == outer.iter_args and outer.terminator.values == [*inner.results]
        if not passes_on or not all(argument.has_one_use for argument in outer.iter_args):
            return "the loops do not just hand their carried values down and back"
    return ""


def _coalesce(band: Sequence[AnyFor], rewriter: Rewriter) -> None:
    if isinstance(band[0], affine.For):
        _count_in_affine(cast(Sequence[affine.For], band), rewriter)
    else:
        _count_in_scf(cast(Sequence[scf.For], band), rewriter)
    for inner in reversed(band[1:]):
        dissolve(inner, rewriter)


def _need_clamping(counts: Sequence[AffineValueMap]) -> list[bool]:
    """Two negative counts would make a positive product, so all but one must be kept from it."""
    doubtful = [position for position, count in enumerate(counts) if not is_at_least(count, 0)]
    return [position in doubtful[1:] for position in range(len(counts))]


def _clamped(builder: Builder, count: Mixed) -> Mixed:
    return affine.composed_max(builder, [Symbol(0), Constant(0)], [count])


def _apply(builder: Builder, formula: AffineExpr, dim: Value, symbol: Value) -> Value:
    return emit_apply(builder, AffineValueMap((formula,), (dim,), (symbol,)))


def _count_in_affine(band: Sequence[affine.For], rewriter: Rewriter) -> None:
    sizes: list[Value] = []
    total: Value | None = None
    for loop, clamps in zip(band, _need_clamping([loop.upper for loop in band]), strict=True):
        kind = affine.Min if len(loop.upper_map.results) > 1 else affine.Apply
        size = rewriter.emit(kind.create(loop.upper_map, loop.upper_operands))
        if clamps:
            size = rewriter.as_value(_clamped(rewriter, size))
        sizes.append(size)
        total = _apply(rewriter, Dim(0) * Symbol(0), total, size) if total else size
    assert total
    rewriter.update(band[0], upper=AffineValueMap.just(total))
    rest: Value = band[0].induction_variable
    uses, inside = rest.uses, rewriter.at_start(band[0].body)
    for loop, size in reversed(list(zip(band[1:], sizes[1:], strict=True))):
        digit = _apply(inside, Dim(0) % Symbol(0), rest, size)
        rewriter.replace_uses(loop.induction_variable, digit)
        rest = _apply(inside, Dim(0) // Symbol(0), rest, size)
    rewriter.redirect(uses, rest)


def _count_in_scf(band: Sequence[scf.For], rewriter: Rewriter) -> None:
    count = (Symbol(1) - Symbol(0)).ceildiv(Symbol(2))
    spans = [
        AffineValueMap((Symbol(1) - Symbol(0),), (), tuple(loop.operands[:2])) for loop in band
    ]
    body = band[-1].body
    for loop, clamps in zip(band, _need_clamping(spans), strict=True):
        lower, upper, step = map(as_mixed, loop.operands[:3])
        size = affine.composed_apply(rewriter, count, [lower, upper, step])
        size = _clamped(rewriter, size) if clamps else size
        start, end, stride = (rewriter.as_value(each) for each in (0, size, 1))
        rewriter.update(loop, lower_bound=start, upper_bound=end, step=stride)
        counter, inside = loop.induction_variable, rewriter.at_start(body)
        uses = counter.uses
        original = affine.composed_apply(
            inside, Dim(0) * Symbol(1) + Symbol(0), [counter, lower, step]
        )
        rewriter.redirect(uses, inside.as_value(original))
    sizes = [loop.upper_bound for loop in band]
    total: Mixed = 1
    for size in sizes:
        total = affine.composed_product(rewriter, [total, size])
    rewriter.update(band[0], upper_bound=rewriter.as_value(total))
    basis = [as_mixed(size) if (constant_int(size) or 0) > 0 else size for size in sizes]
    split = rewriter.at_start(body).insert(
        affine.DelinearizeIndex.create(band[0].induction_variable, basis)
    )
    for loop, digit in zip(band, split.results, strict=True):
        rewriter.replace_uses(loop.induction_variable, digit, unless_in=split)
