"""Moves tiles of a matrix into registers and back. Only those at its edges pay for masks."""

from collections.abc import Callable, Sequence
from functools import reduce

from pyopt.dialects import affine, arith, scf, shaped, vector
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import VectorType
from pyopt.rewrite import Builder


class Tiles:
    """The matrix is a tensor's last two dimensions."""

    def __init__(self, builder: Builder, matrices: Value, type: VectorType) -> None:
        self.type = type
        self.rows, self.columns = extents = shaped.sizes_of(builder, matrices)[-2:]
        self._divides = [
            isinstance(extent, int) and extent % size == 0
            for extent, size in zip(extents, type.shape, strict=True)
        ]
        self._zero = builder.emit(arith.Constant.of(0, type.element))

    def row(self, builder: Builder, wanted: Mixed) -> Mixed:
        """The row, or the last one if it lies past that."""
        return wanted if self._divides[0] else _below(builder, wanted, self.rows)

    def column(self, builder: Builder, wanted: Mixed) -> Mixed:
        return wanted if self._divides[1] else _below(builder, wanted, self.columns)

    def load(
        self,
        builder: Builder,
        source: Value,
        corner: Sequence[Value],
        type: VectorType,
        in_bounds: Sequence[bool] = (True,),
    ) -> Value:
        read = vector.TransferRead.create(type, source, corner, self._zero, in_bounds=in_bounds)
        return builder.emit(read)

    def read(self, builder: Builder, source: Value, corner: Sequence[Value]) -> Value:
        return self._whole_or_cut(
            builder,
            corner,
            self.type,
            lambda at, fits: self.load(at, source, corner, self.type, fits),
        )

    def write(self, builder: Builder, tile: Value, dest: Value, corner: Sequence[Value]) -> Value:
        def store(builder: Builder, in_bounds: Sequence[bool]) -> Value:
            return builder.emit(
                vector.TransferWrite.create(tile, dest, corner, in_bounds=in_bounds)
            )

        return self._whole_or_cut(builder, corner, dest.type, store)

    def _whole_or_cut(
        self,
        builder: Builder,
        corner: Sequence[Value],
        type: Type,
        transfer: Callable[[Builder, Sequence[bool]], Value],
    ) -> Value:
        if all(self._divides):
            return transfer(builder, self._divides)
        sides = zip(
            corner[-2:], self.type.shape, (self.rows, self.columns), self._divides, strict=True
        )
        tests = [_fits(builder, at, size, end) for at, size, end, divides in sides if not divides]
        is_whole = reduce(lambda a, b: builder.emit(arith.AndI.create(a, b)), tests)
        branches = builder.insert(scf.If.create(is_whole, [type]))
        for end, fits in (branches.then_yield, [True, True]), (branches.else_yield, self._divides):
            end.set_operands([transfer(builder.before(end), fits)])
        return branches.result


def _below(builder: Builder, index: Mixed, extent: Mixed) -> Mixed:
    return affine.composed_min(builder, [Dim(0), Dim(1) - 1], [index, extent])


def _fits(builder: Builder, start: Value, size: int, extent: Mixed) -> Value:
    end = builder.as_value(affine.composed_apply(builder, Dim(0) + size, [start]))
    return builder.emit(arith.CmpI.create("sle", end, builder.as_value(extent)))
