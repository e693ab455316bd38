"""A pattern for each affine op, and the order in which they are applied."""

from functools import partial

from pyopt.conversions.affine.digits import digit_patterns
from pyopt.dialects import affine, arith, memref, scf
from pyopt.dialects.arith.neutral import REDUCTION_OPS, neutral_element
from pyopt.ir import Attribute, Block, Operation, Region, Type
from pyopt.ir.attributes import TRUE
from pyopt.ir.registry import find_op
from pyopt.ir.types import IntegerType
from pyopt.rewrite import Builder, Decline, PatternSet, Replacement, Rewriter
from pyopt.rewrite.apply import apply_first
from pyopt.rewrite.folding import fold_fully, materialize, new_constants
from pyopt.transforms.affine.expansion import expand, expand_extremum, expand_one

patterns = PatternSet(digit_patterns)

_TARGETS = ("arith", "memref", "scf", "vector")


def lower_affine(root: Operation) -> None:
    """Users go before what they use, so that each op can still be folded with affine operands."""
    ops = [op for op in root.walk()[1:] if op.dialect not in _TARGETS]
    holders = [op for op in ops if op.regions]
    for op in [*holders, *(op for op in reversed(ops) if not op.regions)]:
        if root.contains(op) and not _fold_away(op):
            apply_first(patterns.matching(type(op)), op)


def _fold_away(op: Operation) -> bool:
    if op.constant_value is not None or not (values := materialize(fold_fully(op), op)):
        return False
    if any(constant.dialect not in _TARGETS for constant in new_constants(values)):
        return False
    Rewriter.at(op).replace_folded(op, values)
    return True


@patterns.add
def lower_map(op: affine.MapOp, rewriter: Rewriter) -> Replacement:
    """min (d0 + 1, 4) (%i) -> minsi (addi %i, %c1), %c4"""
    return expand_extremum(rewriter, affine.AffineValueMap.of(op), isinstance(op, affine.Max))


@patterns.add
def lower_access(op: affine.AffineAccess, rewriter: Rewriter) -> Replacement:
    """affine.load %m[%i + 1] -> memref.load %m[addi %i, %c1]"""
    name = op.name.replace("affine.vector_", "vector.").replace("affine.", "memref.")
    kind = find_op(name)
    assert kind
    hints = {key: value for key, value in op.properties.items() if key != "map"}
    operands = op.operands[: len(op.operands) - len(op.indices)]
    return kind([*operands, *expand(rewriter, op.subscripts)], op.result_types, hints)


@patterns.add
def lower_dma(op: affine.Dma, rewriter: Rewriter) -> Replacement:
    """affine.dma_wait %tag[%i + 1], %n -> memref.dma_wait %tag[addi %i, %c1], %n"""
    *buffers, tag = ([place.memref, *expand(rewriter, place.subscripts)] for place in op.places)
    if isinstance(op, affine.DmaWait):
        return memref.DmaWait([*tag, *op.counts])
    return memref.DmaStart([*buffers[0], *buffers[1], op.counts[0], *tag, *op.counts[1:]])


@patterns.add
def lower_for(op: affine.For, rewriter: Rewriter) -> Replacement:
    """affine.for %i = 0 to min (%n, 8) -> scf.for %i = %c0 to (minsi %n, %c8) step %c1"""
    lower = expand_extremum(rewriter, op.lower, greatest=True)
    upper = expand_extremum(rewriter, op.upper, greatest=False)
    operands = [lower, upper, rewriter.constant(op.step), *op.inits]
    return scf.For(operands, op.result_types, regions=[_yielding(op.region)])


@patterns.add
def lower_if(op: affine.If, rewriter: Rewriter) -> Replacement:
    """affine.if (d0 >= 0, d1 == 0) (%i, %j) {...} -> scf.if (andi (%i >= 0), (%j == 0)) {...}"""
    zero, holds = rewriter.constant(0), None
    for expr, is_equality in op.condition.constraints:
        value = expand_one(rewriter, expr, op.tested)
        test = rewriter.emit(arith.CmpI.create("eq" if is_equality else "sge", value, zero))
        holds = rewriter.emit(arith.AndI.create(holds, test)) if holds else test
    condition = holds or rewriter.constant(TRUE)
    return scf.If([condition], op.result_types, regions=map(_yielding, op.regions))


@patterns.add
def lower_parallel(op: affine.Parallel, rewriter: Rewriter) -> Replacement:
    """affine.parallel ... reduce ("addf") {yield %x} -> scf.parallel ... init (0.0) {reduce(%x)}"""
    neutrals = list(map(_neutral, op.reductions, op.result_types))
    lower, upper = [], []
    for each in op.ranges():
        lower.append(expand_extremum(rewriter, each.lower, greatest=True))
        upper.append(expand_extremum(rewriter, each.upper, greatest=False))
    steps = [rewriter.constant(step) for step in op.steps]
    if not steps:  # scf.parallel needs a dimension, even to run once
        lower, upper, steps = ([rewriter.constant(number)] for number in (0, 1, 1))
        op.body.add_argument(steps[0].type)
    end = op.terminator
    combiners = map(partial(_combiner, rewriter), op.reductions, op.result_types)
    Rewriter.at(end).replace(end, scf.Reduce(end.values, regions=combiners))
    return scf.Parallel.build(
        lower_bounds=lower,
        upper_bounds=upper,
        steps=steps,
        inits=[rewriter.constant(neutral) for neutral in neutrals],
        outputs=op.result_types,
        region=op.region.take_blocks(),
    )


def _neutral(kind: str, type: Type) -> Attribute:
    neutral = neutral_element(REDUCTION_OPS[kind], type) if kind in REDUCTION_OPS else None
    if neutral is None or (isinstance(type, IntegerType) and type.signedness):
        raise Decline(f"no arith op reduces {type} by '{kind}'")
    return neutral


def _combiner(builder: Builder, kind: str, type: Type) -> Region:
    block = Block([type, type])
    inside = builder.at_end(block)
    inside.insert(scf.ReduceReturn([inside.emit(REDUCTION_OPS[kind].create(*block.arguments))]))
    return Region(block)


def _yielding(region: Region) -> Region:
    """The blocks, taken from an affine op for an scf op to hold."""
    for block in region.blocks:
        end = block.terminator
        Rewriter.at(end).replace(end, scf.Yield(end.operands))
    return region.take_blocks()
