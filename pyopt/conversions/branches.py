"""Lowers scf to cf: the regions of each op become blocks of the region around it."""

from pyopt.analysis.ranges import fits_in
from pyopt.conversions.parallel_loops import forall_to_parallel, parallel_to_for
from pyopt.dialects import arith, cf, scf
from pyopt.dialects.scf.regions import is_empty, splice_blocks, yield_by_branching
from pyopt.ir import Attribute, Block, Operation, Region
from pyopt.ir.interfaces import Edge
from pyopt.ir.types import i32, i64
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, convert
from pyopt.rewrite.apply import apply_first
from pyopt.rewrite.folding import fold_fully

patterns = PatternSet()


def convert_to_branches(root: Operation) -> None:
    if any(isinstance(op, scf.Forall | scf.Parallel) for op in root.walk()):
        convert(
            root,
            [forall_to_parallel, parallel_to_for],
            is_legal=lambda op: op.dialect != "scf",
            must_go=lambda op: isinstance(op, scf.Forall),
        )
    # The last op goes first, so that no op moves to a new block more than once.
    for op in reversed(root.walk_post_order()):
        if matching := patterns.matching(type(op)):
            fold_fully(op)
            apply_first(matching, op)


def _take_blocks(*regions: Region) -> list[Block]:
    return [block for region in regions for block in region.take_blocks().blocks]


def _loop_annotations(op: Operation) -> dict[str, Attribute]:
    """What LLVM is told about a loop goes on the branch that leads back to its start."""
    return {key: each for key, each in op.attributes.items() if str(each).startswith("#llvm")}


@patterns.add
def lower_for(op: scf.For, rewriter: Rewriter) -> Replacement:
    """for %i = %a to %b step %s {A} -> br ^test(%a)

    ^test(%i): cond_br (%i < %b), ^body, ^rest
    ^body: A; br ^test(%i + %s)
    """
    rewriter.require_room_for_blocks(op)
    test, body, end = op.body, Block(), op.terminator
    induction_variable, *iter_args = test.arguments
    rewriter.at_end(body).inline(test, test.arguments)
    rest = rewriter.split_after(op, [*_take_blocks(op.region), body])

    latch = rewriter.before(end)
    following = latch.emit(arith.AddI.create(induction_variable, op.step))
    latch.insert(cf.Branch.create(Edge(test, [following, *end.values]), _loop_annotations(op)))
    rewriter.erase(end)
    rewriter.insert(cf.Branch.create(Edge(test, [op.lower_bound, *op.inits])))

    header, predicate = rewriter.at_end(test), "ult" if op.is_unsigned else "slt"
    in_range = header.emit(arith.CmpI.create(predicate, induction_variable, op.upper_bound))
    header.insert(cf.CondBranch.create(in_range, Edge(body), Edge(rest)))
    return iter_args


@patterns.add
def lower_do_while(op: scf.While, rewriter: Rewriter) -> Replacement:
    """while { A; condition(%c) } do { yield } -> ^again: A; cond_br %c, ^again, ^rest"""
    rewriter.require_room_for_blocks(op)
    if not is_empty(op.after.entry) or op.terminator.values != op.after.entry.arguments:
        raise Decline("the body does more than pass its arguments on")
    return _branch_on_condition(op, rewriter, [op.before], _loop_annotations(op))


@patterns.add
def lower_while(op: scf.While, rewriter: Rewriter) -> Replacement:
    """while { A; condition(%c) } do {B} -> ^a: A; cond_br %c, ^b, ^rest; ^b: B; br ^a"""
    rewriter.require_room_for_blocks(op)
    back = Edge(op.before.entry, op.terminator.values)
    rewriter.replace(op.terminator, cf.Branch.create(back, _loop_annotations(op)))
    return _branch_on_condition(op, rewriter, [op.before, op.after], {})


def _branch_on_condition(
    op: scf.While, rewriter: Rewriter, regions: list[Region], attributes: dict[str, Attribute]
) -> Replacement:
    """While the condition holds, control goes to the last of the regions."""
    end, blocks = op.condition, _take_blocks(*regions)
    passed, rest = end.values, rewriter.split_after(op, blocks)
    rewriter.insert(cf.Branch.create(Edge(blocks[0], op.inits)))
    again = Edge(blocks[-1], passed)
    rewriter.replace(end, cf.CondBranch.create(end.condition, again, Edge(rest), None, attributes))
    return passed


@patterns.add
def lower_if(op: scf.If, rewriter: Rewriter) -> Replacement:
    """if %c {A} else {B} -> cond_br %c, ^a, ^b; ^a: A; br ^join; ^b: B; br ^join"""
    rewriter.require_room_for_blocks(op)
    blocks = _take_blocks(*op.regions)
    if op.results:
        join = Block(op.result_types, op.location)
        rest = rewriter.split_after(op, [*blocks, join])
        rewriter.at_end(join).insert(cf.Branch.create(Edge(rest)))
    else:
        join = rewriter.split_after(op, blocks)
    yield_by_branching(rewriter, blocks, join)
    if_false = blocks[1] if len(blocks) > 1 else join
    rewriter.insert(cf.CondBranch.create(op.condition, Edge(blocks[0]), Edge(if_false)))
    return join.arguments


@patterns.add
def lower_index_switch(op: scf.IndexSwitch, rewriter: Rewriter) -> Replacement:
    """index_switch %i case 1 {A} default {B} -> switch %i [default: ^b, 1: ^a]"""
    rewriter.require_room_for_blocks(op)
    blocks = _take_blocks(*op.case_regions, op.default_region)
    join = rewriter.split_after(op, blocks, op.result_types)
    yield_by_branching(rewriter, blocks, join)
    *edges, default = map(Edge, blocks)
    is_narrow = fits_in(op.selector, 32) and all(fits_in(case, 32) for case in op.cases)
    type = i32 if is_narrow else i64
    flag = rewriter.emit(arith.IndexCast.create(op.selector, type))
    rewriter.insert(cf.Switch.create(flag, default, list(zip(op.cases, edges, strict=True))))
    return join.arguments


@patterns.add
def lower_execute_region(op: scf.ExecuteRegion, rewriter: Rewriter) -> Replacement:
    """execute_region { A; yield %x } -> br ^a; ^a: A; br ^rest(%x)"""
    rewriter.require_room_for_blocks(op)
    return splice_blocks(op, rewriter)
