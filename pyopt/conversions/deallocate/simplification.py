"""Takes out of `bufferization.dealloc` the comparisons whose outcome is known beforehand."""

from functools import partial, reduce

from pyopt.analysis.aliases import AliasAnalysis, is_parameter
from pyopt.analysis.flows import view_base
from pyopt.conversions.deallocate.builders import (
    boolean,
)
from pyopt.dialects import arith
from pyopt.dialects.bufferization import Dealloc
from pyopt.dialects.bufferization.canonicalize import deallocs
from pyopt.ir import BlockArgument, Operation, Value
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, GreedyConfig, PatternSet, Replacement, Rewriter, apply_greedily

_patterns = PatternSet()


def simplify_deallocations(root: Operation) -> None:
    aliases = AliasAnalysis()
    patterns = [*(each.configured(aliases=aliases) for each in _patterns), *deallocs.patterns]
    apply_greedily(root, patterns, GreedyConfig(region_simplify="normal"))


@_patterns.add
def drop_retained_memrefs(op: Dealloc, rewriter: Rewriter, aliases: AliasAnalysis) -> None:
    """%o = dealloc (%m) if (%c) retain (view of %m) -> (dealloc retain (view of %m)) or %c"""
    retained = op.retained
    if len(set(retained)) < len(retained):
        raise Decline("a memref is retained twice")
    remaining, handed_on = [], []
    for buffer, condition in op.duties:
        answers = [_are_same(aliases, each, buffer) for each in retained]
        if None in answers or True not in answers:
            remaining.append((buffer, condition))
        else:
            pairs = zip(op.owned, answers, strict=True)
            handed_on.append((condition, [owned for owned, is_same in pairs if is_same]))
    if not handed_on:
        raise Decline("no memref is known to be retained, and by which")
    for condition, results in handed_on:
        after = rewriter.after(op)
        for owned in results:
            either = after.insert(arith.OrI.create(owned, condition))
            rewriter.replace_uses(owned, either.result, unless_in=either)
    rewriter.update(op, duties=remaining)


@_patterns.add
def drop_unrelated_retained(op: Dealloc, rewriter: Rewriter, aliases: AliasAnalysis) -> Replacement:
    """%o = dealloc (%a) retain (%b) -> dealloc (%a), and %o is false"""
    memrefs = op.memrefs
    related = [any(_may_be_same(aliases, each, kept) for each in memrefs) for kept in op.retained]
    if all(related):
        raise Decline("each retained memref may be one of those to free")
    known = [None if is_related else boolean(rewriter, False) for is_related in related]
    retained = [kept for kept, is_related in zip(op.retained, related, strict=True) if is_related]
    owned = iter(rewriter.insert(Dealloc.create(op.duties, retained)).owned)
    return [each or next(owned) for each in known]


@_patterns.add
def split_off_unrelated_memrefs(
    op: Dealloc, rewriter: Rewriter, aliases: AliasAnalysis
) -> Replacement:
    """dealloc (%a, %b) -> dealloc (%a); dealloc (%b)"""
    shared = aliases.may_alias_another(op.memrefs, partial(_may_be_same, aliases))
    if len(shared) < 2 or all(shared):
        raise Decline("each memref may be the same as another")
    retained, pairs = op.retained, list(zip(op.duties, shared, strict=True))
    parts = [rewriter.insert(Dealloc.create([duty], retained)) for duty, tied in pairs if not tied]
    rest = rewriter.insert(Dealloc.create([duty for duty, tied in pairs if tied], retained))

    def either(owned: list[Value], part: Dealloc) -> list[Value]:
        return [
            rewriter.emit(arith.OrI.create(*two)) for two in zip(owned, part.owned, strict=True)
        ]

    return reduce(either, parts, list(rest.owned))


@_patterns.add
def hand_on_owned_memrefs(op: Dealloc, rewriter: Rewriter, aliases: AliasAnalysis) -> None:
    """%o = dealloc (%m, %n) if (true, %c) retain (%m) -> dealloc (%n) ..., and %o is true"""
    remaining, certain = [], {}
    kept = list(zip(op.retained, op.owned, strict=True))
    for buffer, condition in op.duties:
        candidates = kept if constant_int(condition) else ()
        same = [owned for each, owned in candidates if _are_same(aliases, each, buffer)]
        certain.update(dict.fromkeys(same, condition))
        if not same:
            remaining.append((buffer, condition))
    # While some result is uncertain, it may depend on any of the memrefs.
    is_settled = 0 < len(certain) == len(op.results)
    if not is_settled and not any(owned.is_used for owned in certain):
        raise Decline("no retained memref is known to be owned")
    for owned, condition in certain.items():
        rewriter.replace_uses(owned, condition)
    if is_settled:
        rewriter.update(op, duties=remaining)


def _are_same(aliases: AliasAnalysis, first: Value, second: Value) -> bool | None:
    """Whether the two are views of one allocation. None where upstream leaves that to the run."""
    if view_base(first) is view_base(second):
        return True
    ours, theirs = aliases.roots(first), aliases.roots(second)
    if ours is None or theirs is None:
        return None
    if ours & theirs:
        return True if len(ours) == len(theirs) == 1 else None
    is_one_new = any(all(map(aliases.is_allocation, roots)) for roots in (ours, theirs))
    are_known = all(aliases.is_allocation(root) or is_parameter(root) for root in ours | theirs)
    return False if is_one_new and are_known else None


def _may_be_same(aliases: AliasAnalysis, first: Value, second: Value) -> bool:
    a, b = view_base(first), view_base(second)
    for new, old in (a, b), (b, a):
        # A block gets its arguments before it allocates anything.
        is_later = isinstance(old, BlockArgument) and old.block.ancestor_of(new.owner)
        if is_later and aliases.is_allocation(new):
            return False
    return _are_same(aliases, a, b) is not False
