"""Operands that a generic op can do without."""

from collections.abc import Collection, Mapping, Sequence

from pyopt.dialects import arith, linalg, shaped, tensor
from pyopt.dialects.arith.folding import uniform
from pyopt.dialects.linalg.shapes import find_mismatch
from pyopt.ir import Attribute, Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr, OpaqueAttr
from pyopt.ir.locations import fuse_locations
from pyopt.ir.types import IntegerType, TensorType, index
from pyopt.rewrite import Decline, Replacement, Rewriter, fed_by, housekeeping, pattern, producer
from pyopt.transforms.linalg.fusion.control import WIDE, produced_by
from pyopt.transforms.linalg.fusion.soundness import visits_every_element
from pyopt.transforms.tensor.empty_tensors import empty_like


@housekeeping
@fed_by(linalg.Fill)
@pattern
def inline_fill(op: linalg.Generic, rewriter: Rewriter) -> None:
    """generic ins(fill %v) { ^(%x): ... %x ... } -> generic ins(fill %v) { ... %v ... }"""
    positions = [i for i in produced_by(linalg.Fill, op.inputs) if op.body_uses(i)]
    if not positions:
        raise Decline("the body reads no input that comes from linalg.fill")
    for position in positions:
        fill = producer(op.operands[position], linalg.Fill)
        rewriter.replace_uses(op.body.arguments[position], fill.value)


@housekeeping
@pattern
def inline_constant(op: linalg.Generic, rewriter: Rewriter) -> Replacement:
    """generic ins(dense<2.0>, %b) { ^(%x, %y): ... %x ... } -> generic ins(%b) { ... 2.0 ... }"""
    scalars = {i: scalar for i, value in enumerate(op.inputs) if (scalar := _scalar_of(value))}
    if not scalars or not op.is_on_tensors:
        raise Decline("no input is a scalar or splat constant")
    candidates = list(scalars) if len(op.inputs) > WIDE else [min(scalars)]
    positions = _droppable(op, candidates, set())
    if not positions:
        raise Decline("the constant gives the size of a loop")
    locations = [op.location]
    for position in sorted(positions):
        constant = rewriter.insert(arith.Constant.create(scalars[position]))
        constant.location = op.operands[position].location
        locations.append(constant.location)
        rewriter.replace_uses(op.body.arguments[position], constant.result)
    smaller = without_operands(op, positions, {})
    smaller.location = fuse_locations(locations)
    return smaller


def _scalar_of(value: Value) -> Attribute | None:
    """The constant that every element equals, if `arith.constant` can give it."""
    if not isinstance(constant := uniform(value), IntegerAttr | FloatAttr):
        return None
    is_tensor_of_numbers = isinstance(value.type, TensorType) and constant.type is not index
    if constant.type is not value.type and not is_tensor_of_numbers:
        return None
    return None if isinstance(constant.type, IntegerType) and constant.type.signedness else constant


@housekeeping
@pattern
def forget_unread_inits(op: linalg.Generic, rewriter: Rewriter) -> None:
    """generic outs(%a), which overwrites all of %a unread -> generic outs(tensor.empty)"""
    positions = [
        position
        for position in op.init_positions
        if not (init := op.operands[position]).defined_by(tensor.Empty)
        and not op.body_uses(position)
        and _is_dense_tensor(init)
        and visits_every_element(op, position)
    ]
    if not positions:
        raise Decline("every output is read, partly kept, or empty already")
    for position in positions:
        init = op.operands[position]
        empty = empty_like(rewriter, init, shaped.sizes_of(rewriter, init))
        rewriter.set_operand(op, position, empty)


def _is_dense_tensor(value: Value) -> bool:
    """Which elements a sparse output stores matters, even if their values go unread."""
    if not isinstance(value.type, TensorType):
        return False
    encoding = value.type.encoding
    return not (isinstance(encoding, OpaqueAttr) and encoding.dialect == "sparse_tensor")


@housekeeping
@pattern
def drop_unneeded_operands(
    op: linalg.Generic, rewriter: Rewriter, inputs_only: bool = False
) -> None:
    """generic ins(%a, %a, %unread) outs(%b, %unused) -> generic ins(%a) outs(%b)"""
    first_init, maps = len(op.inputs), op.indexing_maps
    if _uses_each_operand_once(op, first_init):
        raise Decline("every operand is needed")
    dead = [i for i in range(first_init) if not op.body_uses(i)]
    with_outputs = bool(op.results) and not inputs_only
    dead += [i for i in op.init_positions if with_outputs and _is_dead_output(op, i)]
    dropped = _droppable(op, dead, set())
    repeats: dict[int, int] = {}  # a dropped operand's earlier twin
    seen: dict[tuple[object, ...], int] = {}
    for position, value in enumerate(op.operands if with_outputs else op.inputs):
        is_input = position < first_init
        if position in dropped or (not is_input and op.body_uses(position)):
            continue
        key = (value, maps[position], is_input or op.yielded[position - first_init])
        if seen.setdefault(key, position) != position:
            dropped.add(position)
            repeats[position] = seen[key]
    if not dropped:
        raise Decline("every operand is needed")
    for position, twin in repeats.items():
        rewriter.replace_uses(op.body.arguments[position], op.body.arguments[twin])
    smaller = rewriter.insert(without_operands(op, dropped, op.attributes))
    smaller.doc, smaller.library_call = op.doc, op.library_call
    kept = (position for position in op.init_positions if position not in dropped)
    results = dict(zip(kept, smaller.results, strict=False))
    for position, old in zip(op.init_positions, op.results, strict=False):
        if old.is_used:
            rewriter.replace_uses(old, results[repeats.get(position, position)])
    rewriter.erase(op)


def _uses_each_operand_once(op: linalg.Generic, first_init: int) -> bool:
    """The usual case, which is quick to see."""
    values = (*op.body.arguments[:first_init], *op.results)
    return all(value.is_used for value in values) and len(set(op.operands)) == len(op.operands)


def _is_dead_output(op: linalg.Generic, position: int) -> bool:
    """Its result is unused, and the body at most hands its old element back."""
    result = op.tied_result(position)
    uses = op.body.arguments[position].uses
    return not result.is_used and uses in ([], [(op.body.terminator, result.index)])


@housekeeping
@pattern
def drop_unused_accumulation(op: linalg.Generic, rewriter: Rewriter) -> None:
    """yield (%out + %x), for a result that is unused -> yield %out"""
    steps = []
    for result, old, new in zip(op.results, op.init_arguments, op.yielded, strict=False):
        step = new.owner
        if result.is_used or step is None or old.users != [step] or not new.has_one_use:
            continue
        if len(step.results) == 1 and not step.all_effects():
            steps.append((step, old))
    if not steps:
        raise Decline("no unused result is accumulated")
    for step, old in steps:
        rewriter.replace(step, old)


def _droppable(op: linalg.Generic, candidates: Sequence[int], dropped: set[int]) -> set[int]:
    """Adds to `dropped` each candidate that the op is valid without. It bisects, as most can go."""
    if not candidates or _is_valid_without(op, dropped.union(candidates)):
        return dropped.union(candidates)
    if (half := len(candidates) // 2) == 0:
        return dropped
    return _droppable(op, candidates[half:], _droppable(op, candidates[:half], dropped))


def _is_valid_without(op: linalg.Generic, dropped: Collection[int]) -> bool:
    """The other operands must give every loop a size, and fit those that then become static."""
    kept = [position for position in range(len(op.operands)) if position not in dropped]
    maps, types = op.indexing_maps, op.operand_types
    return not find_mismatch(
        tuple(maps[i] for i in kept), op.num_loops, tuple(types[i] for i in kept)
    )


def without_operands(
    op: linalg.Generic, dropped: Collection[int], attributes: Mapping[str, Attribute]
) -> linalg.Generic:
    """A new op without these operands, whose elements are unused. It takes the body from `op`."""
    first_init, end = len(op.inputs), op.body.terminator
    kept = [position for position in range(len(op.operands)) if position not in dropped]
    end.set_operands([end.operands[i - first_init] for i in kept if i >= first_init])
    op.body.erase_arguments(dropped)
    smaller = linalg.Generic.create(
        [op.operands[i] for i in kept if i < first_init],
        [op.operands[i] for i in kept if i >= first_init],
        [op.indexing_maps[i] for i in kept],
        op.iterator_types,
        op.region.take_blocks(),
    )
    smaller.attributes.update(attributes)
    return smaller
