"""Decides which tensors are written to memory. Each one that is takes a stage: one nest of loops.

A stage has at most one reduction, its root. Ops that work element by element join the stage that
reads them, as the root's prologue or its epilogue, unless that would compute an element twice.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pyopt.analysis.sizes import same_size
from pyopt.dialects import arith, linalg, math, tensor
from pyopt.ir import AffineExpr, Block, Operation, Type, Value
from pyopt.ir.affine import Constant
from pyopt.ir.affine.expr import Binary
from pyopt.ir.permutations import without
from pyopt.ir.traits import elementwise
from pyopt.ir.types import IndexType, IntegerType, TensorType, bf16, f16, f32, f64
from pyopt.rewrite import Decline, NoMatch

_MOST_OPS = 64  # in one stage, so that no body grows without bound

Position = tuple[int | None, ...]
"""For each dimension of a tensor, the stage's loop that runs along the whole of it, if one does."""


@dataclass(eq=False)
class Stage:
    """Computes `value` into `dest`: the same tensor, or the pad or concat that it is a part of.

    Its loops are the dimensions of `value`, and then those that the root reduces.
    """

    dest: Value
    value: Value
    part: int = 0
    root: linalg.StructuredOp | None = None
    ops: dict[Operation, None] = field(default_factory=dict)
    factors: list[tuple[Value, Position]] = field(default_factory=list)  # the root's tensors

    @property
    def rank(self) -> int:
        return self.value.ranked_type.rank


class Read(NamedTuple):
    stage: Stage
    position: Position
    loop_count: int  # around the read

    @property
    def is_once_each(self) -> bool:
        return len(self.position) == self.loop_count == len(set(self.position) - {None})


class Stages:
    """Those of a block, the last one first."""

    def __init__(self, block: Block) -> None:
        self.all: list[Stage] = []
        self.reads: dict[Value, list[Read]] = defaultdict(list)
        self.declined: dict[Operation, Decline] = {}
        self._taken: set[Operation] = set()
        for op in reversed(block):
            try:
                check_fusible(op)
            except Decline as reason:
                self.declined[op] = reason
            else:
                self._place(op)

    def escapes(self, value: Value) -> bool:
        """Whether an op outside the stages uses it."""
        return not self._taken.issuperset(value.users)

    def _place(self, op: Operation) -> None:
        reads, escapes = [*dict.fromkeys(self.reads[op.result])], self.escapes(op.result)
        if is_free(op):
            for read in reads:
                self._enter(op, read)
            if escapes:
                return
        elif not escapes and len(reads) == 1 and _may_join(op, reads[0]):
            self._enter(op, reads[0])
        elif isinstance(op, linalg.StructuredOp):
            self._enter(op, self._start(op.result, op.result))
        else:
            sources = op.inputs if isinstance(op, tensor.Concat) else op.operands[:1]
            for part, source in reversed(list(enumerate(sources))):
                read = self._start(op.result, source, part)
                read.stage.ops[op] = None
                self.reads[source].append(read)
        self._taken.add(op)

    def _start(self, dest: Value, value: Value, part: int = 0) -> Read:
        self.all.append(stage := Stage(dest, value, part))
        return Read(stage, tuple(range(stage.rank)), stage.rank)

    def _enter(self, op: Operation, read: Read) -> None:
        stage = read.stage
        stage.ops[op] = None
        if isinstance(op, tensor.ExtractSlice):
            self.reads[op.source].append(read._replace(position=_in_source(op, read.position)))
        if not isinstance(op, linalg.StructuredOp):
            return
        loops = dict(zip(op.init_maps[0].selected_dims, read.position, strict=True))
        if depth := reduced_loops(op):
            stage.root = op
            loops.update(zip(depth, range(stage.rank, op.num_loops), strict=True))
        for number, (operand, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
            is_init = number == len(op.inputs)
            position = tuple(None if loop is None else loops[loop] for loop in map.dim_positions)
            count = read.loop_count + (0 if is_init else len(depth))
            if depth and not is_init and position and op.body_uses(number):
                stage.factors.append((operand, position))
            if op.body_uses(number) or (is_init and depth):
                self.reads[operand].append(Read(stage, position, count))
            else:  # only its sizes matter, but they must be there to be measured
                self.reads[operand].append(Read(stage, (None,) * len(position), count + 1))


def reduced_loops(op: linalg.StructuredOp) -> list[int]:
    return op.init_maps[0].unused_dims


def is_free(op: Operation) -> bool:
    """Whether it costs nothing to repeat it for every stage that reads it."""
    if isinstance(op, linalg.StructuredOp):
        is_fill = not any(isinstance(each.type, TensorType) for each in op.inputs)
        return (
            is_fill
            and op.body.first is op.body.last
            and not op.body_uses(len(op.inputs))
            and not reduced_loops(op)
        )
    return isinstance(op, tensor.Empty | tensor.ExtractSlice | arith.Constant)


def _may_join(op: Operation, read: Read) -> bool:
    if not isinstance(op, linalg.StructuredOp) or not read.is_once_each:
        return False
    return len(read.stage.ops) < _MOST_OPS and not (read.stage.root and reduced_loops(op))


def _in_source(op: tensor.ExtractSlice, position: Position) -> Position:
    loops = dict(zip(without(range(len(op.sizes)), op.dropped_dims), position, strict=True))
    return tuple(
        loops.get(dim) if (offset, stride) == (0, 1) and same_size(size, (op.source, dim)) else None
        for dim, (offset, size, stride) in enumerate(zip(*op.box, strict=True))
    )


def check_fusible(op: Operation) -> None:
    """Declines unless the op can be part of a kernel."""
    kinds = linalg.StructuredOp | tensor.Pad | tensor.Concat | tensor.ExtractSlice | tensor.Empty
    is_splat = isinstance(op, arith.Constant) and getattr(op.value, "is_splat", False)
    if not (isinstance(op, kinds) or is_splat):
        raise NoMatch("it computes no tensor element by element")
    if not op.results:
        raise Decline("it works on memrefs")
    refusal = Decline if op.regions else NoMatch
    for type in (*op.operand_types, *op.result_types):
        if isinstance(type, TensorType) and (type.encoding or 0 in type.shape):
            raise refusal("a tensor has an encoding, or no elements")
        _check_elements([type.element if isinstance(type, TensorType) else type], refusal)
    if not isinstance(op.results[0].type, TensorType):
        raise NoMatch("it gives no tensor")
    if isinstance(op, tensor.Pad) and (
        op.uniform_padding is None or any(isinstance(n, int) and n < 0 for n in op.low + op.high)
    ):
        raise Decline("it does more than surround its source with one value")
    if isinstance(op, linalg.StructuredOp):
        _check_structured(op)


def _check_structured(op: linalg.StructuredOp) -> None:
    if len(op.results) > 1:
        raise Decline("it has several results")
    if not op.init_maps[0].is_projected_permutation:
        raise Decline("its output is not indexed by plain loops")
    if not all(_is_linear(subscript) for map in op.indexing_maps for subscript in map.results):
        raise Decline("an indexing map divides")
    for step in op.body.without_terminator():
        if isinstance(step, linalg.Index | arith.Constant):
            _check_elements(step.result_types, Decline)
            continue
        if elementwise not in step.traits or step.dialect not in ("arith", "math"):
            raise Decline(f"its body has '{step.name}', which does not work on vectors")
        if not step.is_speculatable() or isinstance(step, math.IPowI):
            raise Decline(f"'{step.name}' may not run in lanes that are not needed")
        _check_elements((*step.operand_types, *step.result_types), Decline)


def _check_elements(types: Iterable[Type], refusal: type[Decline]) -> None:
    for type in types:
        is_integer = isinstance(type, IntegerType) and not type.signedness
        if isinstance(type, IntegerType) and is_integer and type.width in (1, 8, 16, 32, 64):
            continue
        if not isinstance(type, IndexType) and type not in (f16, bf16, f32, f64):
            raise refusal(f"no vector holds {type}")


def _is_linear(subscript: AffineExpr) -> bool:
    return all(
        node.operator == "+" or (node.operator == "*" and isinstance(node.rhs, Constant))
        for node in subscript.walk()
        if isinstance(node, Binary)
    )
