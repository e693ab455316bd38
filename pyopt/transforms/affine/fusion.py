"""Moves a loop nest into a later one that touches the same elements."""

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.dependences import Dependences, Slice
from pyopt.dialects import affine
from pyopt.ir import Block, Operation, Value
from pyopt.ir.blocks import blocks_of
from pyopt.rewrite import Decline, NoMatch, Rewriter, pattern
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.fusion_slices import FusionOptions, FusionPair
from pyopt.transforms.affine.nest_effects import NestEffects, loops_in
from pyopt.transforms.affine.nests import dissolve, emit_apply


def fuse_nests(root: Operation, options: FusionOptions) -> list[affine.For]:
    """Outer loops first, and in each block the last first. Gives the loops that took in others."""
    hosts: list[affine.For] = []
    aliases = AliasAnalysis(presumes_apart=True)

    def visit(block: Block) -> None:
        if len(loops_in(block)) > 1:
            fusing = fuse_into_later_nest.configured(
                options=options, nests=NestEffects(block, aliases), hosts=hosts
            )
            changed = True
            while changed:
                fused = [apply_first([fusing], loop) for loop in reversed(loops_in(block))]
                changed = any(fused)
        for inner in (inner for op in block for inner in blocks_of(op)):
            visit(inner)

    for block in blocks_of(root):
        visit(block)
    return hosts


@pattern
def fuse_into_later_nest(
    source: affine.For,
    rewriter: Rewriter,
    options: FusionOptions,
    nests: NestEffects,
    hosts: list[affine.For],
) -> None:
    """for %i {store %t[%i]}; for %j {load %t[%j]} -> for %j {store %t[%j]; load %t[%j]}"""
    assert source.block
    refusal: Decline = NoMatch("no later loop touches the same buffer")
    analysis = Dependences(source.block, nests.aliases)
    for target, held_back in nests.targets(source):
        try:
            chosen = FusionPair(analysis, nests, source, target, options).best_slice(held_back)
        except Decline as decline:
            refusal = decline if isinstance(refusal, NoMatch) else refusal
            continue
        after = rewriter.after(target)
        for op in held_back:
            after.move(op)
        _move_slice(chosen, rewriter)
        nests.merge(source, target, held_back)
        hosts.append(chosen.host)
        return
    raise refusal


def _move_slice(chosen: Slice, rewriter: Rewriter) -> None:
    inside = rewriter.at_start(chosen.host.body)
    for counter, formula in chosen.fixed.items():
        if counter.is_used:
            known = formula.as_mixed()
            value = known if isinstance(known, Value) else emit_apply(inside, formula)
            rewriter.replace_uses(counter, value)
    inside.move(chosen.band[0])
    for loop in chosen.band:
        if loop.induction_variable in chosen.fixed:
            dissolve(loop, rewriter)
