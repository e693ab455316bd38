"""`generic`, on which every other builder rests."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import overload

from pyopt.builders import reads
from pyopt.builders.nest import Bindings, Nest
from pyopt.builders.operands import Access, New, Shaped
from pyopt.dialects import linalg, memref, tensor
from pyopt.dialects.linalg.scalars import Element
from pyopt.dialects.scalar import Scalar
from pyopt.dialects.shaped import dynamic_sizes, sizes_for, static_sizes
from pyopt.ir import DYNAMIC, AffineExpr, Block, DiagnosticError, Operation, Region, Type, Value
from pyopt.ir.affine import Dim
from pyopt.ir.dominance import Dominance
from pyopt.ir.types import MemRefType, TensorType, i1, index
from pyopt.ir.verifier import verify
from pyopt.rewrite import Builder

Input = Access | AffineExpr
Body = Callable[..., Scalar | float | Sequence[Scalar | float]]
Kind = type[TensorType | MemRefType]


@overload
def generic(
    inputs: Sequence[Input],
    outputs: Access,
    body: Body,
    *,
    where: Bindings | None = None,
    builder: Builder | None = None,
) -> Shaped: ...
@overload
def generic(
    inputs: Sequence[Input],
    outputs: Sequence[Access],
    body: Body,
    *,
    where: Bindings | None = None,
    builder: Builder | None = None,
) -> list[Shaped]: ...
def generic(
    inputs: Sequence[Input],
    outputs: Access | Sequence[Access],
    body: Body,
    *,
    where: Bindings | None = None,
    builder: Builder | None = None,
) -> Shaped | list[Shaped]:
    """Build a `linalg.generic`, and give each output as it is afterwards.

    `body` gets a `Scalar` for each input, and then for each output that has contents: one that
    exists, or a `New` with a `fill`. It gives each output's new element. An input that is just an
    index expression stands for its own value. `builder` is needed only if no operand exists yet.
    """
    written = [outputs] if isinstance(outputs, Access) else outputs
    _require_operands(inputs, written)
    inputs = [_padded_if_symbolic(each) for each in inputs]
    accesses = [each for each in (*inputs, *written) if isinstance(each, Access)]
    existing = [each.target for each in accesses if isinstance(each.target, Shaped)]
    if builder is None and not existing:
        raise ValueError("no operand says where to build: give `builder`")
    builder = builder or existing[0].builder
    with _all_or_nothing(builder) as draft:
        counters = [each for each in inputs if isinstance(each, AffineExpr)]
        nest = Nest(draft, accesses, counters, where or {})
        values = _Assembly(nest, _kind_of(accesses), inputs, written).build(body)
    results = [Shaped(builder, value) for value in values]
    return results[0] if isinstance(outputs, Access) else results


def _require_operands(inputs: Sequence[Input], outputs: Sequence[Access]) -> None:
    for noun, given, kind in (("input", inputs, Input), ("output", outputs, Access)):
        if not isinstance(given, Sequence) or not all(isinstance(each, kind) for each in given):
            raise TypeError(f"the {noun}s must be indexed operands, as in [A[m, k]], not {given!r}")
    if not outputs:
        raise ValueError("there must be an output")
    if any(isinstance(each, Access) and isinstance(each.target, New) for each in inputs):
        raise ValueError("only an output can be New")
    if any(each.padding is not None for each in outputs):
        raise ValueError("only an input can be padded")


def _padded_if_symbolic(read: Input) -> Input:
    """Whether it overruns may not be known until the op runs, and must mean the same if it is."""
    if isinstance(read, Access) and read.padding is None and any(i.symbols for i in read.indices):
        return read.padded(0)
    return read


def _kind_of(accesses: Sequence[Access]) -> Kind:
    targets = (access.target for access in accesses)
    types = [each.value.type if isinstance(each, Shaped) else each.type for each in targets]
    kinds = {type(each) for each in types if isinstance(each, TensorType | MemRefType)}
    if len(kinds) > 1:
        raise ValueError(f"the operands must be all tensors or all memrefs, not {accesses}")
    return kinds.pop() if kinds else TensorType


class _Assembly:
    """Turns the accesses of one op into its operands, maps and body."""

    def __init__(
        self, nest: Nest, kind: Kind, inputs: Sequence[Input], outputs: Sequence[Access]
    ) -> None:
        self.nest, self.builder, self.kind = nest, nest.builder, kind
        self.inputs = inputs
        self.mapped = [
            reads.through_map(nest, i) if isinstance(i, Access) else None for i in inputs
        ]
        self.outputs = [self._resolve_output(access) for access in outputs]
        self.block = Block()

    def build(self, body: Body) -> list[Value]:
        nest, operands = self.nest, [access for access in self.mapped if access]
        elements = self._read_inputs()
        if size_operand := self._size_operand([*operands, *self.outputs]):
            operands.append(size_operand)
            self.block.add_argument(i1)
        inits = list(map(self._init, self.outputs, self._fill_body(body, elements)))
        parallel = set.intersection(*(nest.determined_by(each.indices) for each in self.outputs))
        op = linalg.Generic.create(
            [access.source.value for access in operands],
            inits,
            [nest.map(access.indices) for access in (*operands, *self.outputs)],
            [linalg.PARALLEL if loop in parallel else linalg.REDUCTION for loop in nest.loops],
            Region(self.block),
        )
        self.builder.insert(op)
        if size_operand and self.kind is MemRefType:
            self.builder.insert(memref.Dealloc([size_operand.source.value]))
        return list(op.results) or inits

    def _resolve_output(self, access: Access) -> Access:
        indices = [self.nest.resolve(index) for index in access.indices]
        if any(index.symbols for index in indices):
            raise ValueError(f"the symbols of the output {access} must be known now")
        self.nest.require_inside(access)
        repeated = set(self.nest.loops) - self.nest.determined_by(indices)
        if repeated and not _has_contents(access):
            raise ValueError(
                f"the loop {Dim(min(repeated))} reduces into {access}, so that needs a `fill`"
            )
        return Access(access.target, indices)

    def _size_operand(self, operands: Sequence[Access]) -> Access | None:
        """An unread input that gives their sizes to the loops that index no operand directly."""
        measured = {index for access in operands for index in access.indices}
        if not (loops := [loop for loop in self.nest.loops if Dim(loop) not in measured]):
            return None
        sizes = [self.nest.sizes[loop] for loop in loops]
        value = self._allocate(self.kind(static_sizes(sizes), i1), dynamic_sizes(sizes))
        return Shaped(self.builder, value)[tuple(map(Dim, loops))]

    def _read_inputs(self) -> list[Value]:
        nest, body = self.nest, Builder(self.block, location=self.builder.location)
        counters = {loop: body.emit(linalg.Index.create(i)) for i, loop in enumerate(nest.loops)}
        elements: list[Value] = []
        for read, mapped in zip(self.inputs, self.mapped, strict=True):
            if mapped:
                elements.append(self.block.add_argument(mapped.source.element))
            elif isinstance(read, Access):
                elements.append(reads.in_body(nest, body, read, counters))
            else:
                elements.append(body.as_value(nest.apply(body, nest.resolve(read), counters)))
        return elements

    def _fill_body(self, function: Body, elements: list[Value]) -> list[Type]:
        """Gives the element type of each output. One that is not stated is the body's to decide."""
        body = Builder(self.block, location=self.builder.location)
        usual = next((each.type for each in elements if each.type is not index), index)
        current = [self.block.add_argument(each.target.element or usual) for each in self.outputs]
        pairs = list(zip(self.outputs, current, strict=True))
        given = [*elements, *(argument for access, argument in pairs if _has_contents(access))]
        returned = function(*(Element(body, value) for value in given))
        results = returned if isinstance(returned, Sequence) else [returned]
        if len(results) != len(pairs):
            raise ValueError(f"the body gives {len(results)} values for {len(pairs)} outputs")
        yielded = []
        for (access, argument), result in zip(pairs, results, strict=True):
            if not isinstance(result, Scalar | int | float):
                raise TypeError(f"the body must give scalars or numbers, not {result!r}")
            value = Scalar(body, argument).like(result).value
            if access.target.element is None and not _has_contents(access):
                argument.type = value.type
            if value.type is not argument.type:
                raise ValueError(
                    f"the body gives '{value.type}', but {access} holds '{argument.type}'"
                )
            yielded.append(value)
        body.insert(linalg.Yield(yielded))
        _sweep(list(self.block))
        return [argument.type for argument in current]

    def _init(self, access: Access, element: Type) -> Value:
        if isinstance(new := access.target, Shaped):
            return new.value
        pairs = zip(access.indices, access.shape, strict=True)
        sizes = [self.nest.extent(index) if size == DYNAMIC else size for index, size in pairs]
        is_whole = isinstance(new.type, TensorType | MemRefType)
        type = new.type if is_whole else self.kind(static_sizes(sizes), element)
        assert isinstance(type, TensorType | MemRefType)
        value = self._allocate(type, dynamic_sizes(sizes_for(self.builder, sizes, type.shape)))
        if new.fill is None:
            return value
        fill = linalg.Fill.create([Scalar.constant(self.builder, new.fill, element).value], [value])
        return next(iter(self.builder.insert(fill).results), value)

    def _allocate(self, type: Type, sizes: Sequence[Value]) -> Value:
        if isinstance(type, TensorType):
            return self.builder.emit(tensor.Empty(sizes, [type]))
        return self.builder.emit(memref.Alloc.build(dynamic_sizes=sizes, result=type))


def _has_contents(access: Access) -> bool:
    return isinstance(access.target, Shaped) or access.target.fill is not None


@contextmanager
def _all_or_nothing(builder: Builder) -> Iterator[Builder]:
    """A builder whose ops are verified at the end. Only then does a listener hear of them."""
    block, anchor = builder.block, builder.anchor
    if block is None:
        raise ValueError("there is no block around the outermost op to build in")
    previous = anchor.previous if anchor else block.last

    def added() -> list[Operation]:
        ops, op = [], previous.next if previous else block.first
        while op is not None and op is not anchor:
            ops.append(op)
            op = op.next
        return ops

    try:
        yield Builder(block, anchor, builder.location)
        _sweep(added())
        for op in added():
            _require_valid(op)
    except BaseException:
        for op in added():
            op.discard()
        raise
    for op in added():
        builder.insert(op)


def _require_valid(op: Operation) -> None:
    for operand in op.operands:
        if not Dominance().is_available(operand, op):
            raise ValueError(f"a value of the type '{operand.type}' is not in scope here")
    try:
        verify(op)
    except DiagnosticError as error:
        raise ValueError(error.diagnostics[0].message) from error


def _sweep(ops: Sequence[Operation]) -> None:
    """Erase the sizes and counters that turned out not to be needed."""
    for op in reversed(ops):
        if op.result_types == (index,) and op.is_dead():
            op.erase()
