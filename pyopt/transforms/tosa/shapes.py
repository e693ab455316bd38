"""Carries what is known of shapes forward through tosa ops."""

from collections.abc import Sequence

from pyopt.dialects import tensor, tosa
from pyopt.dialects.tosa import Shape, known_shape
from pyopt.ir import DYNAMIC, Operation, Region, Type, Value
from pyopt.ir.field_checks import check_properties_and_types
from pyopt.ir.types import TensorType, compatible_shapes, element_type, encoding_of
from pyopt.rewrite import Builder

_TAKE_ANY_SHAPE = tosa.Operator | tosa.Control | tosa.Yield | tensor.Dim | tensor.Extract


def infer_shapes(root: Operation) -> None:
    """Refines the types of tosa's results. Other users get a cast to the type that they had."""
    refiner = _Refiner()
    for region in root.regions:
        refiner.visit(region)
    for value, declared in refiner.declared.items():
        uses = [use for use in value.uses if not _takes_new_type(*use)]
        if uses and value.type is not declared:
            builder = Builder(None, location=value.location).after_value(value)
            cast = builder.emit(tensor.Cast.create(value, declared))
            for user, position in uses:
                user.set_operand(position, cast)


def _takes_new_type(user: Operation, position: int) -> bool:
    loop = user.parent
    if isinstance(loop, tosa.WhileLoop) and user is loop.body_graph.entry.last:
        return compatible_shapes(user.operands[position].type, loop.inputs[position].type)
    return isinstance(user, _TAKE_ANY_SHAPE)


def _upstream_gives_up(op: tosa.Operator) -> bool:
    """Where a `?` is broadcast with a known size, or is resized."""
    if isinstance(op, tosa.Elementwise):
        columns = zip(*filter(None, map(known_shape, op.inputs)), strict=True)
        return any(len({*sizes} - {1}) > 1 for sizes in columns)
    return isinstance(op, tosa.Resize) and DYNAMIC in tosa.sizes_of(op.input, 4)[1:3]


def _either(first: Shape, second: Shape) -> Shape:
    """What is known of a shape that is one of the two."""
    if first is None or second is None or len(first) != len(second):
        return None
    return tuple(a if a == b else DYNAMIC for a, b in zip(first, second, strict=True))


def _yielded(region: Region) -> list[Shape]:
    return list(map(known_shape, region.entry.terminator.operands))


class _Refiner:
    def __init__(self) -> None:
        self.declared: dict[Value, Type] = {}

    def visit(self, region: Region) -> None:
        for op in (op for block in region.blocks for op in block):
            if isinstance(op, tosa.Operator):
                check_properties_and_types(op)  # new sizes may show that the op is malformed
                op.verify_operands()
                shape = None if _upstream_gives_up(op) else op.infer_shape()
                self._refine(op.results, [shape] * len(op.results))
            elif isinstance(op, tosa.CondIf):
                for branch in op.regions:
                    self._enter(branch, list(map(known_shape, op.inputs)))
                self._refine(op.results, list(map(_either, *map(_yielded, op.regions))))
            elif isinstance(op, tosa.WhileLoop):
                self._visit_loop(op)

    def _visit_loop(self, loop: tosa.WhileLoop) -> None:
        """Assumes the first iteration's shapes, and gives up sizes until the body keeps them."""
        shapes, assumed = list(map(known_shape, loop.inputs)), None
        while shapes != assumed:
            assumed = shapes
            self._enter(loop.body_graph, assumed)
            shapes = list(map(_either, assumed, _yielded(loop.body_graph)))
        self._enter(loop.cond_graph, shapes)
        self._refine(loop.results, shapes)

    def _enter(self, region: Region, shapes: Sequence[Shape]) -> None:
        self._refine(region.entry.arguments, shapes)
        self.visit(region)

    def _refine(self, values: Sequence[Value], shapes: Sequence[Shape]) -> None:
        """Each starts again from its declared type, so a later visit undoes an earlier one."""
        for value, shape in zip(values, shapes, strict=True):
            value.type = declared = self.declared.setdefault(value, value.type)
            if shape is None or any(DYNAMIC < size < 1 for size in shape):
                continue
            if compatible_shapes(declared, TensorType(shape, element_type(declared))):
                sizes = tuple(map(tosa.first_known, tosa.sizes_of(value, len(shape)), shape))
                value.type = TensorType(sizes, element_type(declared), encoding_of(declared))
