"""One iteration of a nest, for several neighbouring values of one loop at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pyopt.cpu.code.nests import Access, Nest
from pyopt.cpu.code.scope import Scope
from pyopt.dialects import arith, linalg, memref, vector
from pyopt.ir import Mixed, Operation, Type, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import FloatType, VectorType, element_type, i1, index

Resolver = Callable[[Value], Value]
"""Gives the buffer of a tensor, and the parameter for a scalar from outside the kernel."""


class Lanes(NamedTuple):
    loop: int
    width: int
    mask: Value | None = None  # where some lie past the loop's end


def in_vectors(
    scope: Scope,
    lanes: Lanes,
    size: Mixed,
    span: tuple[Mixed, Mixed],
    body: Callable[[Scope, Mixed, Lanes, Sequence[Value]], Sequence[Value] | None],
    inits: Sequence[Value] = (),
) -> Sequence[Value]:
    """Runs over a span of a loop. Only the last vector pays for a mask, so any size works."""
    (start, stop), count = span, lanes.width
    whole = scope.multiply(scope.divide(size, count), count)
    end = stop if whole == size else whole if stop == size else scope.minimum(stop, whole)
    values = scope.loop(start, end, count, lambda s, at, xs: body(s, at, lanes, xs), inits)
    if whole == size:
        return values
    rest = scope.subtract(size, whole)
    if isinstance(rest, int) and not inits:
        count = 1 << (rest - 1).bit_length()
    mask = None
    if rest != count:
        mask = scope.pure(vector.CreateMask, [scope.value(rest)], [VectorType((count,), i1)]).result
    last = Lanes(lanes.loop, count, mask)
    return scope.if_less(whole, stop, lambda s: body(s, whole, last, values), values)


class Point:
    """A value that is the same in every lane stays a scalar until it meets one that is not."""

    def __init__(
        self,
        scope: Scope,
        nest: Nest,
        resolve: Resolver,
        counters: Mapping[int, Mixed],
        lanes: Lanes | None,
    ) -> None:
        self.scope, self.nest, self.resolve = scope, nest, resolve
        self.counters, self.lanes = counters, lanes
        self.known: dict[Value, Value] = {}

    def value(self, old: Value) -> Value:
        if old not in self.known:
            self.known[old] = self._compute(old)
        return self.known[old]

    def vector(self, value: Value) -> Value:
        if not self.lanes or isinstance(value.type, VectorType):
            return value
        type = self.type_of(value.type)
        if value.constant is not None:
            splat = DenseElementsAttr.splat(type, value.constant)
            return self.scope.pure(arith.Constant, [], [type], {"value": splat}).result
        return self.scope.pure(vector.Broadcast, [value], [type]).result

    def type_of(self, element: Type) -> VectorType:
        assert self.lanes
        return VectorType((self.lanes.width,), element)

    def convert(self, value: Value, element: Type) -> Value:
        """From one type of float to another."""
        if (old := element_type(value.type)) is element:
            return value
        assert isinstance(old, FloatType) and isinstance(element, FloatType)
        type = self.type_of(element) if isinstance(value.type, VectorType) else element
        kind = arith.ExtF if old.width < element.width else arith.TruncF
        return self.scope.pure(kind, [value], [type]).result

    def _compute(self, old: Value) -> Value:
        if (source := self.nest.sources.get(old)) is not None:
            return self._load(source) if isinstance(source, Access) else self.value(source)
        op = old.owner
        if op and (op.constant_value is not None):
            return self.scope.pure(type(op), [], op.result_types, op.properties).result
        if not op or not isinstance(op.parent, linalg.StructuredOp):
            return self.resolve(old)
        operands, types = [*map(self.value, op.operands)], op.result_types
        if any(isinstance(each.type, VectorType) for each in operands):
            operands, types = [*map(self.vector, operands)], tuple(map(self.type_of, types))
        return self.scope.pure(type(op), operands, types, op.properties).results[old.index]

    def _stride(self, access: Access) -> Mixed:
        if not self.lanes:
            return 0
        return 1 if access.is_packed else access.address.strides[self.lanes.loop]

    def _offsets(self, stride: Mixed) -> Value:
        type = self.type_of(index)
        if isinstance(stride, int):
            offsets = DenseElementsAttr.from_numbers(type, [n * stride for n in range(type.size)])
            return self.scope.pure(arith.Constant, [], [type], {"value": offsets}).result
        return self.scope.pure(arith.MulI, [self._offsets(1), self.vector(stride)], [type]).result

    def _mask(self, access: Access) -> Value | None:
        return self.lanes.mask if self.lanes and not access.is_packed else None

    def _load(self, access: Access) -> Value:
        scope, stride = self.scope, self._stride(access)
        at = scope.value(access.address.at(scope, self.counters))
        if access.tensor is None and stride == 0:
            return at
        if access.tensor is None:
            operands = [self.vector(at), self._offsets(stride)]
            return scope.pure(arith.AddI, operands, [self.type_of(index)]).result
        buffer, mask = self.resolve(access.tensor), self._mask(access)
        element = buffer.ranked_type.element

        def load() -> Operation:
            if stride == 0:
                return memref.Load.create(buffer, [at])
            type = self.type_of(element)
            # A vector of i1 is a row of bits in memory, where a buffer has bytes.
            if stride != 1 or element is i1:
                on = mask or scope.constant(1, self.type_of(i1))
                return vector.Gather.create(
                    buffer, [at], self._offsets(stride), on, scope.constant(0, type)
                )
            if mask:
                return vector.MaskedLoad.create(buffer, [at], mask, scope.constant(0, type))
            return vector.Load.create(type, buffer, [at])

        return scope.once((buffer, at, stride, self.lanes), load).result

    def store(self) -> None:
        """Computes the nest's result, and writes it."""
        scope, access = self.scope, self.nest.output
        assert access.tensor
        value, buffer = self.vector(self.value(self.nest.result)), self.resolve(access.tensor)
        at, stride = scope.value(access.address.at(scope, self.counters)), self._stride(access)
        op: Operation
        if not self.lanes:
            op = memref.Store.create(value, buffer, [at])
        elif stride != 1 or buffer.ranked_type.element is i1:
            on = self._mask(access) or scope.constant(1, self.type_of(i1))
            op = vector.Scatter.create(buffer, [at], self._offsets(stride), on, value)
        elif mask := self._mask(access):
            op = vector.MaskedStore.create(buffer, [at], mask, value)
        else:
            op = vector.Store.create(value, buffer, [at])
        scope.builder.insert(op)

    # The root's reduction.

    @property
    def _root(self) -> linalg.StructuredOp:
        assert self.nest.root
        return self.nest.root

    def start(self) -> Value:
        return self.convert(self.value(self._root.init_arguments[0]), self.nest.sum_type)

    def factor(self, old: Value) -> Value:
        return self.convert(self.value(old), self.nest.sum_type)

    def step(self, so_far: Value) -> Value:
        if product := self.nest.float_product:
            operands = [*(self.vector(self.factor(each)) for each in product.operands), so_far]
            return self.scope.pure(vector.FMA, operands, [so_far.type]).result
        self.known[self._root.init_arguments[0]] = so_far
        return self.vector(self.value(self._root.yielded[0]))

    def finish(self, total: Value) -> None:
        self.known[self._root.result] = self.convert(total, self._root.yielded[0].type)
        self.store()
