"""Turns a loop whose iterations are independent into a parallel one."""

from pyopt.analysis.dependences import Dependences
from pyopt.analysis.effects import memory_effects
from pyopt.dialects import affine
from pyopt.dialects.affine.parallel import can_reduce
from pyopt.ir import Effect
from pyopt.ir.blocks import ancestors_of
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern
from pyopt.transforms.affine.nests import require_none
from pyopt.transforms.affine.reductions import reductions_of

_Affine = affine.Read | affine.Write | affine.For | affine.If


@pattern
def parallelize(
    loop: affine.For, rewriter: Rewriter, max_nested: int, with_reductions: bool
) -> Replacement:
    """%r = for %i iter_args(%s = %init) {yield %s + %x}
    -> %p = parallel (%i) reduce ("addf") {yield %x}; %r = %init + %p
    """
    if sum(isinstance(outer, affine.Parallel) for outer in ancestors_of(loop)) >= max_nested:
        raise Decline(f"it lies in {max_nested} parallel loops already")
    if loop.inits and not with_reductions:
        raise Decline("the loop carries values; the option parallel-reductions allows some")
    reductions = reductions_of(loop)
    kinds = [each.kind for each in reductions]
    if not all(map(can_reduce, kinds, loop.result_types)):
        raise Decline("affine.parallel cannot reduce values of this type in this way")
    _require_independent(loop)
    parallel = rewriter.insert(
        affine.Parallel.create([loop.lower], [loop.upper], [loop.step], kinds, loop.result_types)
    )
    rewriter.update(parallel.terminator, values=[each.term for each in reductions])
    for op in loop.body.without_terminator():
        rewriter.before(parallel.terminator).move(op)
    rewriter.replace_uses(loop.induction_variable, parallel.body.arguments[0])
    for (_, combiner, _), init, total in zip(reductions, loop.inits, parallel.results, strict=True):
        rewriter.move(combiner)
        rewriter.update(combiner, lhs=init, rhs=total)
    return [each.combiner.result for each in reductions]


def _require_independent(loop: affine.For) -> None:
    assert loop.block
    for op in loop.walk():
        if not isinstance(op, _Affine) and op.all_effects() not in (Effect.NONE, Effect.ALLOCATE):
            raise Decline(f"it holds {op.name}, whose effects have no affine subscripts")
    effects = memory_effects(loop)
    require_none(
        Dependences(loop.block).find(effects, effects, lambda op: [loop.induction_variable])
    )
