"""The part of a transfer that moves one subvector, with the checks that guard it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyopt.dialects import affine, arith, memref, scf, shaped, vector
from pyopt.dialects.scf.builders import Branch, if_else
from pyopt.dialects.vector.builders import extract, transpose
from pyopt.dialects.vector.common import select_dims
from pyopt.ir import Mixed, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import TensorType, VectorType, shape_of
from pyopt.rewrite import Builder

IterArgs = Sequence[Value]
"""What flows from part to part: the vector being read, the tensor being written, or nothing."""


class Subvector(NamedTuple):
    """What lies at a position in a vector, or in a buffer of vectors. It is fetched when needed."""

    whole: Value
    position: tuple[Mixed, ...] = ()

    @property
    def rank(self) -> int:
        type = self.whole.ranked_type
        return type.rank + len(shape_of(type.element)) - len(self.position)

    def at(self, index: Mixed) -> Subvector:
        return Subvector(self.whole, (*self.position, index))

    def fetch(self, builder: Builder) -> Value:
        if isinstance(self.whole.type, VectorType):
            return extract(builder, self.whole, *self.position)
        return builder.emit(memref.Load.create(self.whole, [*map(builder.as_value, self.position)]))

    def store(self, builder: Builder, value: Value) -> None:
        indices = [*map(builder.as_value, self.position)]
        builder.insert(memref.Store.create(value, self.whole, indices))


class PartialTransfer(NamedTuple):
    op: vector.Transfer
    position: tuple[Mixed, ...]  # in the whole vector
    indices: Sequence[Value]  # in the base
    mask: Subvector | None  # of this part's lanes

    @staticmethod
    def whole(builder: Builder, op: vector.Transfer, rank: int) -> PartialTransfer:
        """Its mask is transposed: the dimensions that are unrolled down to this rank go first."""
        map, mask = op.permutation_map, op.mask
        depth = len(map.results) - rank
        outer = [dim for dim in map.dim_positions[:depth] if dim is not None]
        in_memory = sorted(map.selected_dims)
        wanted = outer + [dim for dim in in_memory if dim not in outer]
        mask = mask and transpose(builder, mask, [in_memory.index(dim) for dim in wanted])
        return PartialTransfer(op, (), op.indices, Subvector(mask) if mask else None)

    @property
    def type(self) -> VectorType:
        whole = self.op.vector_type
        return select_dims(whole, range(len(self.position), whole.rank))

    @property
    def base_dim(self) -> int | None:
        """Along which its first dimension runs, unless that is broadcast."""
        return self.op.permutation_map.dim_positions[len(self.position)]

    @property
    def mask_has_rows(self) -> bool:
        """Whether each row has a mask of its own, not just one bit or the mask of the whole."""
        return self.mask is not None and self.base_dim is not None and self.mask.rank > 1

    def row(self, builder: Builder, index: Mixed) -> PartialTransfer:
        """The part at an index of the first dimension."""
        indices, mask = list(self.indices), self.mask
        if (dim := self.base_dim) is not None:
            indices[dim] = self._moved(builder, dim, index)
            mask = mask.at(index) if mask and self.mask_has_rows else None
        return PartialTransfer(self.op, (*self.position, index), indices, mask)

    def guarded(
        self,
        builder: Builder,
        index: Mixed,
        carried: IterArgs,
        step: Branch,
        otherwise: Branch | None = None,
    ) -> IterArgs:
        """Takes the step if the row at this index is in bounds and its bit of the mask is on."""
        if (condition := self._condition(builder, index)) is None:
            return step(builder)
        types = [each.type for each in carried]
        return if_else(builder, condition, types, step, otherwise or (lambda _: carried))

    def transfer(self, builder: Builder, **fields: Any) -> IterArgs:
        """Reads or writes this part in one op."""
        depth, map = len(self.position), self.op.permutation_map
        smaller = self.op.with_fields(
            indices=self.indices,
            mask=self.mask and self.mask.fetch(builder),
            permutation_map=map.with_results(map.results[depth:]),
            in_bounds=self.op.in_bounds[depth:],
            **fields,
        )
        return builder.insert(smaller).results

    def write(self, builder: Builder, value: Value, tensors: IterArgs) -> IterArgs:
        return self.transfer(builder, value=value, base=tensors[0] if tensors else self.op.base)

    @property
    def written_tensors(self) -> IterArgs:
        is_write = isinstance(self.op, vector.TransferWrite)
        return [self.op.base] if is_write and isinstance(self.op.base.type, TensorType) else []

    def _moved(self, builder: Builder, dim: int, index: Mixed) -> Value:
        return affine.composed_apply_op(builder, Dim(0) + Dim(1), [self.indices[dim], index]).result

    def _condition(self, builder: Builder, index: Mixed) -> Value | None:
        if (dim := self.base_dim) is None:
            return None
        inside = None
        if not self.op.in_bounds[len(self.position)]:
            size = builder.as_value(shaped.size_of(builder, self.op.base, dim))
            inside = builder.emit(arith.CmpI.create("sgt", size, self._moved(builder, dim, index)))
        if self.mask is None or self.mask_has_rows:
            return inside
        is_on = self.mask.at(index).fetch(builder)
        return builder.emit(arith.AndI.create(inside, is_on)) if inside else is_on


def loop(
    builder: Builder,
    count: int,
    carried: IterArgs,
    body: Callable[[Builder, Value, IterArgs], IterArgs],
) -> IterArgs:
    """`body(builder, index, carried)` for each index below `count`."""
    start, stop, step = map(builder.constant, (0, count, 1))
    made = builder.insert(scf.For.create(start, stop, step, carried))
    inside = builder.before(made.terminator)
    made.terminator.set_operands(body(inside, made.induction_variable, made.iter_args))
    return made.results
