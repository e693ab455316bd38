"""Sizes and indices as affine expressions, whose symbols are what is only known at run time."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pyopt.analysis.ranges import Facts
from pyopt.analysis.sizes import size_formula
from pyopt.dialects import affine, arith, linalg, memref, scf, shaped, tensor
from pyopt.dialects.linalg.shapes import indexed_shape
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Block, Mixed, Operation, Value
from pyopt.ir.affine import Binary, Constant, Dim, Symbol
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import elementwise
from pyopt.ir.types import AnyTensorType, RankedType, TensorType, i1, index
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder

# Past these limits a value is a symbol of its own, so that each costs a bounded time.
_MAX_DEPTH = 24
_MAX_SIZE = 40
_MAX_FACTS = 24

_ITSELF = Dim(0)  # in the facts about a symbol that is yet to be made

Variables = Mapping[Symbol, Value]


class Unknown(NamedTuple):
    """What a symbol stands for."""

    block: Block | None  # in which it becomes known
    emit: Callable[[Builder], Value]
    facts: Sequence[AffineExpr]  # none of these is negative


class LoopRange(NamedTuple):
    """The values of an induction variable."""

    variable: Symbol
    lower: AffineExpr
    upper: AffineExpr
    step: int

    @property
    def last(self) -> AffineExpr:
        return self.lower + (self.upper - self.lower - 1) // self.step * self.step


class SymbolicSizes:
    """An op's result is described on the assumption that the op has not faulted."""

    def __init__(self) -> None:
        self.unknowns: list[Unknown] = []  # by the positions of their symbols
        self._known: dict[Hashable, AffineExpr] = {}
        self._ranges: dict[Operation, list[LoopRange] | None] = {}
        self._shape_sources: dict[Value, Value | None] = {}
        self._depth = 0

    def of(self, item: Mixed) -> AffineExpr:
        """The value of an index."""
        if isinstance(item, int):
            return Constant(item)
        if not item.owner and item.block and item.block.parent:
            self.ranges(item.block.parent)  # which names the induction variables
        unknown = Unknown(item.block, lambda _: item, ())
        return self._described(item, lambda: self._index(item, unknown), unknown)

    def all_of(self, items: Iterable[Mixed]) -> list[AffineExpr]:
        return [self.of(item) for item in items]

    def size(self, value: Value, dim: int) -> AffineExpr:
        if isinstance(value.type, RankedType) and value.type.shape[dim] != DYNAMIC:
            return Constant(value.type.shape[dim])
        unknown = Unknown(value.block, lambda b: b.emit(shaped.dim_op(b, value, dim)), [_ITSELF])
        return self._described((value, dim), lambda: self._size(value, dim), unknown)

    def shape(self, value: Value) -> list[AffineExpr]:
        """Empty for all but ranked tensors and memrefs."""
        return [self.size(value, dim) for dim in range(len(indexed_shape(value.type)))]

    def rank(self, value: Value) -> AffineExpr:
        if isinstance(value.type, RankedType):
            return Constant(value.type.rank)
        kind = tensor.Rank if isinstance(value.type, AnyTensorType) else memref.Rank
        unknown = Unknown(value.block, lambda b: b.emit(kind.create(value)), [_ITSELF])
        return self._described((value, "rank"), lambda: None, unknown)

    def element(self, sizes: Value, position: int) -> AffineExpr:
        """One of the integers in a tensor of rank 1."""

        def emit(b: Builder) -> Value:
            found = b.emit(tensor.Extract.create(sizes, [b.constant(position)]))
            return found if found.type is index else b.emit(arith.IndexCast.create(found, index))

        def describe() -> AffineExpr | None:
            if isinstance(sizes.constant, DenseElementsAttr):
                return Constant(sizes.constant.listed()[position])
            listing = sizes.defined_by(tensor.FromElements)
            item = listing and listing.elements[position]
            return self.of(item) if item and item.type is index else None

        return self._described((sizes, "at", position), describe, Unknown(sizes.block, emit, ()))

    def loop_sizes(self, op: linalg.StructuredOp) -> list[AffineExpr]:
        return [self.size(op.operands[operand], dim) for operand, dim in op.loop_sources]

    def ranges(self, op: Operation) -> list[LoopRange] | None:
        """If the op runs its body for each point of a box, and for no other, that box."""
        if op not in self._ranges:
            self._ranges[op] = None
            self._ranges[op] = self._find_ranges(op)
        return self._ranges[op]

    def rule_out(self, *not_negative: AffineExpr) -> bool:
        """Whether it is certain that one of these is negative."""
        facts, seen = Facts(), set[int]()
        pending = [position for expr in not_negative for position in expr.symbols]
        while pending and len(seen) < _MAX_FACTS:
            if (position := pending.pop(0)) not in seen:
                seen.add(position)
                known = self.unknowns[position].facts
                facts.assume(*known)
                pending += (each for fact in known for each in fact.symbols)
        return facts.rule_out(*not_negative)

    def emit(self, builder: Builder, expr: AffineExpr, given: Variables) -> Value:
        """Ops that compute the expression, and which `of` reads back as the same one."""
        if isinstance(expr, Symbol):
            return given.get(expr) or self.unknowns[expr.position].emit(builder)
        if isinstance(expr, Constant):
            return builder.constant(expr.value)
        assert isinstance(expr, Binary)
        lhs, rhs = self.emit(builder, expr.lhs, given), self.emit(builder, expr.rhs, given)
        result = builder.emit(_OPERATORS[expr.operator].create(lhs, rhs))
        if expr.operator != "mod":
            return result
        return builder.emit(arith.SubI.create(lhs, builder.emit(arith.MulI.create(result, rhs))))

    def _new_symbol(self, unknown: Unknown) -> Symbol:
        symbol = Symbol(len(self.unknowns))
        facts = [fact.substitute([symbol]) for fact in unknown.facts]
        self.unknowns.append(unknown._replace(facts=facts))
        return symbol

    def _described(
        self, key: Hashable, describe: Callable[[], AffineExpr | None], unknown: Unknown
    ) -> AffineExpr:
        if key not in self._known:
            self._depth += 1
            expr = describe() if self._depth < _MAX_DEPTH else None
            self._depth -= 1
            is_usable = expr is not None and expr.size <= _MAX_SIZE
            self._known[key] = simplify(expr) if expr and is_usable else self._new_symbol(unknown)
        return self._known[key]

    def _index(self, value: Value, unknown: Unknown) -> AffineExpr | None:
        if (number := constant_int(value)) is not None:
            return Constant(number)
        match op := value.owner:
            case shaped.Dim() if (dim := constant_int(op.index)) is not None:
                rank = op.source.type.rank if isinstance(op.source.type, RankedType) else math.inf
                return self.size(op.source, dim) if 0 <= dim < rank else None
            case shaped.Rank():
                return self.rank(op.source)
            case linalg.Index() if op.parent and (ranges := self.ranges(op.parent)):
                return ranges[op.dim].variable
            case arith.AddI():
                return self.of(op.lhs) + self.of(op.rhs)
            case arith.SubI():
                return self.of(op.lhs) - self.of(op.rhs)
            case arith.MulI():
                return self.of(op.lhs) * self.of(op.rhs)
            case arith.FloorDivSI() | arith.CeilDivSI() if (constant_int(op.rhs) or 0) > 0:
                lhs, rhs = self.all_of(op.operands)
                return lhs.ceildiv(rhs) if isinstance(op, arith.CeilDivSI) else lhs // rhs
            case arith.MinSI() | arith.MaxSI():
                operands = self.all_of(op.operands)
                return self._extremum(operands, isinstance(op, arith.MinSI), unknown)
            case affine.Apply() | affine.Min() | affine.Max() if _divides_by_constants(op.map):
                operands, count = self.all_of(op.operands), op.map.num_dims
                results = [e.substitute(operands[:count], operands[count:]) for e in op.map.results]
                return self._extremum(results, isinstance(op, affine.Min), unknown)
        return None

    def _extremum(self, items: list[AffineExpr], is_least: bool, unknown: Unknown) -> AffineExpr:
        if len(items) == 1:
            return items[0]
        facts = [item - _ITSELF if is_least else _ITSELF - item for item in items]
        for bound in (0, 1) if is_least else ():  # enough to tell that a tile is not empty
            if all(self.rule_out(bound - 1 - item) for item in items):
                facts.append(_ITSELF - bound)
        return self._new_symbol(unknown._replace(facts=facts))

    def _size(self, value: Value, dim: int) -> AffineExpr | None:
        if not isinstance(value.type, RankedType):
            return None
        if source := self._shape_source(value):
            return self.size(source, dim)
        if not (formula := size_formula(value, dim)):
            return None
        sizes = [self.size(*t) if isinstance(t, tuple) else self.of(t) for t in formula.terms]
        return sum(sizes, Constant(0)) if formula.is_sum else product(sizes)

    def _shape_source(self, value: Value) -> Value | None:
        """An earlier value that has the same shape."""
        op = value.owner
        if isinstance(op, shaped.DestinationStyle):
            return op.tied_init(value)
        if isinstance(op, shaped.Conversion) or (op and is_elementwise_on_tensors(op)):
            return next((each for each in op.operands if isinstance(each.type, RankedType)), None)
        loop = op or (value.block and value.block.parent)
        if isinstance(loop, LoopLike) and value not in self._shape_sources:
            self._follow_carried_shapes(loop)
        return self._shape_sources.setdefault(value, None)

    def _follow_carried_shapes(self, loop: LoopLike) -> None:
        for init, argument, yielded, result in loop.carried():
            source: Value | None = yielded or argument
            while source and source.owner and source.block is argument.block:
                source = self._shape_source(source)
            for each in filter(None, (argument, result)):
                self._shape_sources[each] = init if source is argument else None

    def _find_ranges(self, op: Operation) -> list[LoopRange] | None:
        if isinstance(op, linalg.StructuredOp):
            return [
                self._range(_loop_index(op, dim), Constant(0), size, 1)
                for dim, size in enumerate(self.loop_sizes(op))
            ]
        if isinstance(op, tensor.Generate):
            pairs = zip(op.body.arguments, self.shape(op.result), strict=True)
            return [self._counted(each, Constant(0), size, 1) for each, size in pairs]
        if not isinstance(op, LoopLike) or (isinstance(op, scf.For) and op.is_unsigned):
            return None
        ranges = []
        for variable, lower, upper, step in op.counters():
            stride = constant_int(step) or 0
            if lower is None or upper is None or stride < 1 or variable.type is not index:
                return None
            ranges.append(self._counted(variable, self.of(lower), self.of(upper), stride))
        return ranges or None

    def _counted(
        self, variable: Value, lower: AffineExpr, upper: AffineExpr, step: int
    ) -> LoopRange:
        found = self._range(Unknown(variable.block, lambda _: variable, ()), lower, upper, step)
        self._known[variable] = found.variable
        return found

    def _range(
        self, unknown: Unknown, lower: AffineExpr, upper: AffineExpr, step: int
    ) -> LoopRange:
        last = LoopRange(Symbol(0), lower, upper, step).last
        symbol = self._new_symbol(unknown._replace(facts=[_ITSELF - lower, last - _ITSELF]))
        return LoopRange(symbol, lower, upper, step)


_OPERATORS: dict[str, type[Operation]] = {
    "+": arith.AddI,
    "*": arith.MulI,
    "floordiv": arith.FloorDivSI,
    "ceildiv": arith.CeilDivSI,
    "mod": arith.FloorDivSI,  # from which the remainder is worked out
}


def is_elementwise_on_tensors(op: Operation) -> bool:
    """A select between whole tensors does not pair their elements."""
    if elementwise not in op.traits or (isinstance(op, arith.Select) and op.condition.type is i1):
        return False
    return any(isinstance(type, TensorType) for type in op.result_types)


def product(factors: Iterable[AffineExpr]) -> AffineExpr:
    return math.prod(factors, start=Constant(1))


def _loop_index(op: linalg.StructuredOp, dim: int) -> Unknown:
    return Unknown(op.body, lambda b: b.at_start(op.body).emit(linalg.Index.create(dim)), ())


def _divides_by_constants(map: AffineMap) -> bool:
    return all(
        isinstance(node.rhs, Constant) and node.rhs.value > 0
        for result in map.results
        for node in result.walk()
        if isinstance(node, Binary) and node.operator not in ("+", "*")
    )
