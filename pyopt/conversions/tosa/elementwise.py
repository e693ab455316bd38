"""Elementwise operators become generics. A dynamic size may be 1, and so need broadcasting."""

from collections.abc import Sequence
from functools import cache

from pyopt.conversions.tosa.emission import empty, mapped, signless
from pyopt.conversions.tosa.formulas import formula_of
from pyopt.conversions.tosa.guards import is_unsigned, lowering
from pyopt.dialects import scf, shaped, tensor, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.types import element_type
from pyopt.rewrite import Builder, Converter


class Broadcaster:
    """Measures and stretches tensors, with one constant for each index that it needs."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.constant = cache(builder.constant)

    def measure(self, value: Value, axis: int) -> Scalar:
        size = self.builder.emit(tensor.Dim.create(value, self.constant(axis)))
        return Scalar(self.builder, size).unsigned

    def common_size(self, values: Sequence[Value], axis: int) -> tuple[Mixed, Value | None]:
        """With the value that is sure to have it, if the size is dynamic."""
        static = max(1, *(each.ranked_type.shape[axis] for each in values))
        dynamic = [each for each in values if each.ranked_type.shape[axis] == DYNAMIC]
        if static > 1 or not dynamic:
            return static, None
        size = self.measure(dynamic[0], axis)
        for other in dynamic[1:]:
            size = size.max(self.measure(other, axis))
        return size.value, None if dynamic[1:] else dynamic[0]

    def stretched(self, value: Value, axis: int, size: Mixed) -> Value:
        """The value, repeated to that size if its own is dynamic and turns out to be 1."""
        type = value.ranked_type
        if type.shape[axis] != DYNAMIC:
            return value
        one = self.constant(1)
        branch = scf.If.create((self.measure(value, axis) == one).value, [type])
        then = Builder(branch.then_yield.block, branch.then_yield, self.builder.location)
        inner = Broadcaster(then)
        sizes = [
            size if i == axis else inner.measure(value, i).value if own == DYNAMIC else own
            for i, own in enumerate(type.shape)
        ]
        loops = [None if i == axis else i for i in range(type.rank)]
        repeated = mapped(then, [(value, loops)], empty(then, sizes, type.element))
        branch.then_yield.set_operands([shaped.cast_to(then, repeated, type)])
        branch.else_yield.set_operands([value])
        return self.builder.emit(branch)


@lowering
def identity_to_operand(op: tosa.Identity, rewriter: Converter) -> Value:
    """identity(x) -> x"""
    return op.input


@lowering
def elementwise_to_generic(op: tosa.Elementwise, rewriter: Converter) -> Value:
    """add(x, y) -> generic ins(x, y) {addf}"""
    formula, broadcaster = formula_of(op), Broadcaster(rewriter)
    inputs, settings = rewriter.values(op.inputs), op.operands[len(op.inputs) :]
    common = [broadcaster.common_size(inputs, axis) for axis in range(inputs[0].ranked_type.rank)]
    reads: list[tuple[Value, list[int | None]]] = []
    for value in inputs:
        loops: list[int | None] = []
        for axis, (size, model) in enumerate(common):
            value = value if value is model else broadcaster.stretched(value, axis, size)
            loops.append(None if value.ranked_type.shape[axis] == 1 != size else axis)
        reads.append((value, loops))
    if not all(map(tosa.constant_integers, settings)):
        reads += [(each, [None]) for each in rewriter.values(settings)]

    def body(*elements: Scalar) -> Scalar:
        pairs = zip(elements[:-1], op.operand_types, strict=False)
        return formula(*(x.unsigned if is_unsigned(type) else x for x, type in pairs))

    element = signless(element_type(op.result.type))
    return mapped(rewriter, reads, empty(rewriter, [size for size, _ in common], element), body)
