"""The type of each tensor's buffer, which loops and branches must know ahead of the rewrite."""

from collections.abc import Iterable, Iterator, Sequence

from pyopt.conversions.bufferize.model import is_tensor, owner_of
from pyopt.conversions.bufferize.options import Layouts
from pyopt.conversions.bufferize.program import Program
from pyopt.ir import DYNAMIC, Attribute, Operation, Type, Value
from pyopt.ir.attributes import StridedLayoutAttr
from pyopt.ir.blocks import blocks_of
from pyopt.ir.types import AnyMemRefType, MemRefType, RankedType, UnrankedMemRefType, element_type


class BufferTypes:
    """Sweeps forward, and again for as long as a back edge makes some layout more general."""

    def __init__(self, ops: Sequence[Operation], program: Program) -> None:
        self._program = program
        self._known: dict[Value, AnyMemRefType] = {}
        self._general: set[Value] = set()  # once its sources have differed, a value stays here
        self._is_tentative = False
        values = list(filter(is_tensor, _in_order(ops)))
        self._sweep(values)
        while self._is_tentative and self._sweep(values):
            pass

    def of(self, value: Value) -> AnyMemRefType:
        if value not in self._known:
            self._known[value] = self._ask(value)
        return self._known[value]

    @staticmethod
    def contiguous(tensor: Type, memory_space: Attribute | None = None) -> AnyMemRefType:
        """The type of a new buffer for such a tensor."""
        if isinstance(tensor, RankedType):
            return MemRefType(tensor.shape, tensor.element, None, memory_space)
        return UnrankedMemRefType(element_type(tensor), memory_space)

    @staticmethod
    def general(tensor: Type, memory_space: Attribute | None = None) -> AnyMemRefType:
        """The type to which any buffer of such a tensor can be cast."""
        if isinstance(tensor, RankedType):
            layout = StridedLayoutAttr((DYNAMIC,) * tensor.rank, DYNAMIC)
            return MemRefType(tensor.shape, tensor.element, layout, memory_space)
        return UnrankedMemRefType(element_type(tensor), memory_space)

    @classmethod
    def presumed(cls, tensor: Type, layouts: Layouts) -> AnyMemRefType:
        """For a buffer that comes from out of sight."""
        return cls.contiguous(tensor) if layouts == "identity-layout-map" else cls.general(tensor)

    def joined(self, value: Value, sources: Iterable[Value] | None) -> AnyMemRefType:
        """For a value that may be any of the sources."""
        found = [self._known.get(source) for source in sources or ()]
        self._is_tentative |= None in found
        if not (types := {type for type in found if type}):
            return self.presumed(value.type, self._program.options.unknown_type_conversion)
        if len({type.memory_space for type in types}) > 1:
            raise owner_of(value).error("would join buffers of different memory spaces")
        if len(types) > 1:
            self._general.add(value)
        type = types.pop()
        return self.general(value.type, type.memory_space) if value in self._general else type

    def _sweep(self, values: Sequence[Value]) -> bool:
        """Says whether anything changed."""
        before = self._known.copy()
        for value in values:
            self._known[value] = self._ask(value)
        return self._known != before

    def _ask(self, value: Value) -> AnyMemRefType:
        if model := self._program.model(owner_of(value)):
            return model.buffer_type(value, self)
        return self.presumed(value.type, self._program.options.unknown_type_conversion)


def _in_order(post_order: Sequence[Operation]) -> Iterator[Value]:
    """What the ops define, with each block's arguments before all that is inside the block."""
    included = set(post_order)

    def visit(op: Operation) -> Iterator[Value]:
        for block in blocks_of(op):
            yield from block.arguments
            for inner in block:
                yield from visit(inner) if inner.regions else inner.results
        yield from op.results

    for op in post_order:
        if op.parent not in included:
            yield from visit(op)
