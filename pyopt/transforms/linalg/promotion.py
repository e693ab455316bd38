"""Lets a structured op work on dense local copies of the views that are its operands."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.effects import is_buffer, memory_effects
from pyopt.analysis.ranges import upper_bound
from pyopt.analysis.stack import StackPlaces
from pyopt.analysis.subsets import are_disjoint
from pyopt.dialects import arith, complex, linalg, memref, shaped
from pyopt.dialects.linalg.structured import element_types
from pyopt.ir import DYNAMIC, Attribute, Mixed, Operation, Type, Value
from pyopt.ir.affine import Dim
from pyopt.ir.data_layout import footprint
from pyopt.ir.interfaces.subsets import Subset
from pyopt.ir.types import ComplexType, IntegerType, MemRefType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.padding.values import padding_fault, zero_of


class Promotion(NamedTuple):
    operands: Collection[int]
    full_tiles: Collection[int] = ()  # the operands whose whole buffer, padded with 0, the op sees
    exact_sizes: bool = False  # a buffer has its view's size, not the constant bound of that
    on_stack: bool = False
    alignment: int | None = None
    memory_space: Attribute | None = None


class _Buffer(NamedTuple):
    bytes: Value
    full: Value  # all of it, as elements
    part: Value  # what corresponds to the original view


def promote(
    op: linalg.StructuredOp, rewriter: Rewriter, how: Promotion, aliases: AliasAnalysis
) -> None:
    """op ins(%view) -> copy %view to %local; op ins(%local), and outputs are copied back"""
    if not op.is_on_buffers:
        raise Decline("it does not work on memrefs")
    views = {
        position: view
        for position, operand in enumerate(op.operands)
        if position in how.operands and (view := operand.defined_by(memref.SubView))
    }
    if not views:
        raise Decline("no operand to promote comes from memref.subview")
    elements = element_types(op.operands)
    if any(zero_of(elements[position]) is None for position in views):
        raise Decline("an operand's elements are not numbers")
    if how.alignment is not None and (how.alignment < 1 or how.alignment.bit_count() != 1):
        raise Decline("the alignment is no power of two")
    for position in views:
        _require_no_overlap(op, position, aliases)
    full = [position for position in views if position in how.full_tiles]
    seen_whole = full if how.exact_sizes or _may_run_on_full_tiles(op, views, full) else []

    buffers, stack = {}, StackPlaces().outside_loops(op) if how.on_stack else None
    for position, view in views.items():
        buffers[position] = buffer = _allocate(rewriter, view, how, stack)
        if position in full:
            zero = _zero(rewriter, elements[position])
            rewriter.insert(linalg.Fill.create([zero], [buffer.full]))
    for position, view in views.items():
        if _needs_old_elements(op, position):
            rewriter.insert(linalg.Copy.create([view.result], [buffers[position].part]))
    after = rewriter.after(op)
    for position, buffer in buffers.items():
        rewriter.set_operand(op, position, buffer.full if position in seen_whole else buffer.part)
        if position in op.init_positions:
            after.insert(linalg.Copy.create([buffer.part], [views[position].result]))
    for buffer in buffers.values():
        if buffer.bytes.defined_by(memref.Alloc):
            after.insert(memref.Dealloc([buffer.bytes]))


def _require_no_overlap(op: linalg.StructuredOp, position: int, aliases: AliasAnalysis) -> None:
    """A copy would miss what the op writes to the same memory under another name."""
    view, maps, is_output = op.operands[position], op.indexing_maps, position in op.init_positions
    for other, buffer in enumerate(op.operands):
        is_written = is_output or other in op.init_positions
        if other == position or not (is_written and is_buffer(buffer)):
            continue
        ours, theirs = _subset(view), _subset(buffer)
        if ours and theirs and ours.whole is theirs.whole:
            is_in_step = maps[position] is maps[other] and maps[other].is_permutation
            if (is_in_step and ours[2:] == theirs[2:]) or are_disjoint(ours, theirs):
                continue
        if aliases.may_alias(view, buffer):
            raise Decline(f"operands #{position} and #{other} may overlap")
    for effect in memory_effects(op):
        is_written = is_output or effect.is_write
        if effect.op is not op and is_written and aliases.may_alias(view, effect.buffer):
            raise Decline(f"'{effect.op.name}' may access the memory of operand #{position}")


def _subset(buffer: Value) -> Subset | None:
    view = buffer.defined_by(memref.SubView)
    return Subset(view.source, buffer, *view.box) if view else None


def _may_run_on_full_tiles(
    op: linalg.StructuredOp, views: dict[int, memref.SubView], full: Sequence[int]
) -> bool:
    """A loop that grows must grow alike in every operand, and the zeros must be harmless."""
    growth: dict[int, set[int | None]] = {}
    for position, map in enumerate(op.indexing_maps):
        for dim, index in enumerate(map.results):
            size = views[position].kept_sizes[dim] if position in full else 0
            bound = upper_bound(size) if constant_int(size) is None else None
            for loop in index.dims:
                growth.setdefault(loop, set()).add(bound if isinstance(index, Dim) else None)
    growing = [loop for loop, bounds in growth.items() if bounds != {None}]
    zeros = [zero_of(type) for type in element_types(op.operands)]
    return all(len(growth[loop]) == 1 for loop in growing) and not padding_fault(op, growing, zeros)


def _zero(builder: Builder, type: Type) -> Value:
    if not isinstance(type, ComplexType):
        return builder.emit(arith.Constant.of(0, type))
    part = _zero(builder, type.part)
    return builder.emit(complex.Create.create(part, part))


def _needs_old_elements(op: linalg.StructuredOp, position: int) -> bool:
    is_partly_kept = position in op.init_positions and not op.indexing_maps[position].is_permutation
    return not isinstance(op, linalg.Generic) or op.body_uses(position) or is_partly_kept


def _allocate(
    builder: Builder, view: memref.SubView, how: Promotion, stack: Operation | None
) -> _Buffer:
    """Like upstream, this makes a constant of every number in the view's box."""
    spans = [list(map(builder.as_value, span)) for span in zip(*view.box, strict=True)]
    room: list[Value] = []
    used: list[Mixed] = []
    for dim, (_, size, _) in enumerate(spans):
        if dim not in view.dropped_dims:
            bound = None if how.exact_sizes else upper_bound(size)
            room.append(size if bound is None else builder.constant(bound))
            measure = memref.Dim.create(view.result, builder.constant(len(used)))
            used.append(builder.emit_folded(measure))
    start, count = builder.constant(0), builder.constant(1)
    for size in room:
        count = builder.emit_folded(arith.MulI.create(count, size))
    element = view.result.ranked_type.element
    bytes = _allocate_bytes(builder, count, element, how, stack)
    type = MemRefType((DYNAMIC,) * len(room), element, None, how.memory_space)
    full = builder.emit_folded(memref.View([bytes, start, *room], [type]))
    part = builder.emit_folded(memref.SubView.create(full, *shaped.corner_of(used)))
    return _Buffer(bytes, full, part)


def _allocate_bytes(
    builder: Builder, count: Value, element: Type, how: Promotion, stack: Operation | None
) -> Value:
    """On the stack before the op `stack`, if there is one and the size is known there."""
    width = footprint(element).size
    size: Mixed
    if (known := constant_int(count)) is None:
        size = builder.emit_folded(arith.MulI.create(builder.constant(width), count))
    else:
        size = width * known
    row = MemRefType(shaped.static_sizes([size]), IntegerType(8), None, how.memory_space)
    sizes = shaped.dynamic_sizes([size])
    kind: type[memref.Allocation] = memref.Alloc
    if stack and (stack is builder.anchor or not sizes):
        kind, builder = memref.Alloca, builder.before(stack)
    return builder.emit(kind.build(dynamic_sizes=sizes, alignment=how.alignment, result=row))
