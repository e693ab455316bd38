"""An affine map together with its operands, and the algebra that merges and tidies such pairs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pyopt.dialects.affine.basis import DelinearizeIndex
from pyopt.dialects.affine.maps import Apply, MapOp, divisors, may_divide_by_zero
from pyopt.dialects.affine.scope import is_only_a_dim, is_valid_symbol
from pyopt.ir import AffineExpr, AffineMap, Mixed, Value
from pyopt.ir.affine import Binary, Constant, Dim, Symbol
from pyopt.ir.affine.expr import combine, constant_of
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.values import constant_int


class AffineValueMap(NamedTuple):
    """Expressions whose `di` is `dims[i]` and whose `si` is `symbols[i]`."""

    results: tuple[AffineExpr, ...] = ()
    dims: tuple[Value, ...] = ()
    symbols: tuple[Value, ...] = ()

    @staticmethod
    def of(op: MapOp) -> AffineValueMap:
        return AffineValueMap(op.map.results, tuple(op.dims), tuple(op.symbols))

    @staticmethod
    def over(map: AffineMap, operands: Sequence[Value]) -> AffineValueMap:
        dims, symbols = operands[: map.num_dims], operands[map.num_dims :]
        return AffineValueMap(map.results, tuple(dims), tuple(symbols))

    @staticmethod
    def just(item: Mixed) -> AffineValueMap:
        """An integer, or a value as a symbol."""
        if isinstance(item, int):
            return AffineValueMap((Constant(item),))
        return AffineValueMap((Symbol(0),), (), (item,))

    @staticmethod
    def listing(items: AffineValueMap | Sequence[Mixed]) -> AffineValueMap:
        """A result for each integer or value. A value map is returned as it is."""
        if isinstance(items, AffineValueMap):
            return items
        return AffineValueMap.binding(AffineMap.identity(len(items)), items)

    @staticmethod
    def identity(dims: Sequence[Value]) -> AffineValueMap:
        return AffineValueMap.over(AffineMap.identity(len(dims)), dims)

    @staticmethod
    def merging(parts: Sequence[AffineValueMap]) -> AffineValueMap:
        """The results of all, with each operand once in each role."""
        dims = tuple(dict.fromkeys(value for part in parts for value in part.dims))
        symbols = tuple(dict.fromkeys(value for part in parts for value in part.symbols))
        results: list[AffineExpr] = []
        for part in parts:
            new_dims = [Dim(dims.index(value)) for value in part.dims]
            new_symbols = [Symbol(symbols.index(value)) for value in part.symbols]
            results += (result.substitute(new_dims, new_symbols) for result in part.results)
        return AffineValueMap(tuple(results), dims, symbols)

    @staticmethod
    def binding(map: AffineMap, operands: Sequence[Mixed]) -> AffineValueMap:
        """The map applied to the operands. Those that are integers go into the expressions."""
        dims, dim_values = _bind(Dim, operands[: map.num_dims])
        symbols, symbol_values = _bind(Symbol, operands[map.num_dims :])
        results = tuple([result.substitute(dims, symbols) for result in map.results])
        return AffineValueMap(results, dim_values, symbol_values)

    @property
    def map(self) -> AffineMap:
        return AffineMap(len(self.dims), len(self.symbols), self.results)

    @property
    def operands(self) -> tuple[Value, ...]:
        return self.dims + self.symbols

    @property
    def variables(self) -> list[tuple[AffineExpr, Value]]:
        """Each dimension and symbol, with its operand."""
        names = [*map(Dim, range(len(self.dims))), *map(Symbol, range(len(self.symbols)))]
        return list(zip(names, self.operands, strict=True))

    @property
    def may_divide_by_zero(self) -> bool:
        return any(map(may_divide_by_zero, self.results))

    @property
    def constant(self) -> int | None:
        """Its only result, if that is a constant."""
        return constant_of(self.results[0]) if len(self.results) == 1 else None

    def as_mixed(self) -> Mixed | None:
        """The integer or the operand that is its only result, if that is all there is to it."""
        if len(self.results) != 1:
            return None
        return dict(self.variables).get(self.results[0], constant_of(self.results[0]))

    def with_results(self, results: Iterable[AffineExpr]) -> AffineValueMap:
        return self._replace(results=tuple(results))

    def joined(self, other: AffineValueMap) -> AffineValueMap:
        """This map's results and then the other's, with the operands of both."""
        dims = [Dim(len(self.dims) + i) for i in range(len(other.dims))]
        symbols = [Symbol(len(self.symbols) + i) for i in range(len(other.symbols))]
        shifted = tuple([result.substitute(dims, symbols) for result in other.results])
        return AffineValueMap(
            self.results + shifted, self.dims + other.dims, self.symbols + other.symbols
        )

    def minus(self, other: AffineValueMap) -> AffineValueMap:
        """The differences of their results, pair by pair, composed."""
        both, count = self.joined(other), len(self.results)
        pairs = zip(both.results[:count], both.results[count:], strict=True)
        return both.with_results(ours - theirs for ours, theirs in pairs).composed()

    def canonical(self) -> AffineValueMap:
        """With symbols wherever they may be, and no constant, repeated or unused operand."""
        legal = self.with_counters_as_dims()
        factors = frozenset().union(*map(_scaling_dims, legal.results))
        promoted = legal._with_symbols(
            {i for i, dim in enumerate(legal.dims) if i in factors or is_valid_symbol(dim)}
        )
        tidy = promoted._without_needless_operands()
        if _has_bad_divisor(tidy.results) and not _has_bad_divisor(self.results):
            # That is undefined only if it runs, but as a constant it could not even be lowered.
            return promoted._without_needless_operands(_divisor_parts(promoted.results))
        return tidy

    def _without_needless_operands(self, pinned: Collection[AffineExpr] = ()) -> AffineValueMap:
        used = {part for result in self.results for part in result.walk()}
        kept: dict[type, dict[Value, int]] = {Dim: {}, Symbol: {}}
        renamed: list[AffineExpr] = []
        for variable, value in self.variables:
            known = None if variable in pinned else constant_int(value)
            if known is not None or variable not in used:
                renamed.append(Constant(known or 0))
            else:
                kind = Dim if isinstance(variable, Dim) else Symbol
                renamed.append(kind(kept[kind].setdefault(value, len(kept[kind]))))
        dims, symbols = renamed[: len(self.dims)], renamed[len(self.dims) :]
        results = tuple([result.substitute(dims, symbols) for result in self.results])
        return AffineValueMap(results, tuple(kept[Dim]), tuple(kept[Symbol]))

    def composed(self) -> AffineValueMap:
        """With the `affine.apply` ops that feed it merged in, canonical and simplified."""
        merged = self
        done: set[AffineExpr] = set()
        while pending := [each for each in merged.variables if each[0] not in done]:
            for variable, value in pending:
                done.add(variable)
                if isinstance(producer := value.owner, DelinearizeIndex):
                    merged = merged._with_digits_recombined(producer, value)
                elif isinstance(producer, Apply) and len(done) < _MAX_MERGED_OPERANDS:
                    merged = merged._with_inlined(variable, producer)
                    break  # dimensions come first, and there may be new ones
        merged = merged.canonical()
        return merged.with_results(map(simplify, merged.results))

    def composed_separately(self) -> AffineValueMap:
        """As `composed`, a result at a time. A result that no op feeds keeps its form."""
        whole = AffineValueMap()
        for result in self.results:
            part = self.with_results([result])
            if any(isinstance(operand.owner, Apply) for operand in part.operands):
                part = part.composed()
            whole = whole.joined(part.canonical())
        return whole.canonical()

    def with_counters_as_dims(self) -> AffineValueMap:
        """The symbols that vary with an affine loop become dimensions, as they must."""
        varying = list(map(is_only_a_dim, self.symbols))
        if not any(varying):
            return self
        dims, symbols = list(self.dims), list[Value]()
        renamed: list[AffineExpr] = []
        for value, varies in zip(self.symbols, varying, strict=True):
            renamed.append(Dim(len(dims)) if varies else Symbol(len(symbols)))
            (dims if varies else symbols).append(value)
        results = tuple([result.substitute((), renamed) for result in self.results])
        return AffineValueMap(results, tuple(dims), tuple(symbols))

    def _with_symbols(self, positions: set[int]) -> AffineValueMap:
        """The dimensions at these positions become symbols."""
        if not positions:
            return self
        dims, symbols = list[Value](), list(self.symbols)
        renamed: list[AffineExpr] = []
        for position, value in enumerate(self.dims):
            renamed.append(Symbol(len(symbols)) if position in positions else Dim(len(dims)))
            (symbols if position in positions else dims).append(value)
        results = tuple([result.substitute(renamed) for result in self.results])
        return AffineValueMap(results, tuple(dims), tuple(symbols))

    def _with_inlined(self, variable: AffineExpr, producer: Apply) -> AffineValueMap:
        growth = producer.map.results[0].size - 1
        for result in self.results:
            added = growth * sum(part is variable for part in result.walk())
            if added and result.size + added > _MAX_MERGED_SIZE:
                return self
        both = self.joined(AffineValueMap.of(producer).canonical())
        *outer, new = both.results
        results = [each.map_leaves(lambda old: new if old is variable else old) for each in outer]
        if _has_bad_divisor(results) and not _has_bad_divisor(both.results):
            return self
        return both.with_results(results)

    def _with_digits_recombined(self, split: DelinearizeIndex, last: Value) -> AffineValueMap:
        """Puts the linear index in place of a sum of all its digits, each times its stride."""
        bounds = [bound for bound in split.basis if isinstance(bound, int)]
        names = {value: variable for variable, value in self.variables}
        if last is not split.results[-1] or len(bounds) < len(split.basis):
            return self
        terms, stride = set(), 1
        for digit in reversed(split.results):
            if digit not in names:
                return self
            terms.add(names[digit] * stride)
            stride *= bounds.pop() if bounds else 1
        results = [_replace_terms(each, terms, Dim(len(self.dims))) for each in self.results]
        return AffineValueMap(tuple(results), (*self.dims, split.linear_index), self.symbols)


# Merging stops here, so that a long chain of ops takes linear time and its maps stay readable.
_MAX_MERGED_OPERANDS = 128
_MAX_MERGED_SIZE = 128


def _bind(
    kind: type[Dim | Symbol], operands: Sequence[Mixed]
) -> tuple[list[AffineExpr], tuple[Value, ...]]:
    fresh = map(kind, range(len(operands)))
    exprs = [Constant(each) if isinstance(each, int) else next(fresh) for each in operands]
    return exprs, tuple([each for each in operands if isinstance(each, Value)])


def _has_bad_divisor(results: Iterable[AffineExpr]) -> bool:
    found = (divisor for result in results for divisor in divisors(result))
    return any(isinstance(divisor, Constant) and divisor.value < 1 for divisor in found)


def _divisor_parts(results: Iterable[AffineExpr]) -> set[AffineExpr]:
    return {part for result in results for divisor in divisors(result) for part in divisor.walk()}


def _scaling_dims(expr: AffineExpr) -> frozenset[int]:
    """The dimensions that divide or that multiply another. The syntax allows only symbols there."""
    products = (part for part in expr.walk() if isinstance(part, Binary) and part.operator != "+")
    return frozenset().union(*(product.rhs.dims for product in products))


def _replace_terms(expr: AffineExpr, terms: set[AffineExpr], total: AffineExpr) -> AffineExpr:
    """Put `total` in place of `terms`, in every sum that has them all."""
    if not isinstance(expr, Binary):
        return expr
    if expr.operator != "+":
        lhs, rhs = (_replace_terms(side, terms, total) for side in (expr.lhs, expr.rhs))
        return combine(expr.operator, lhs, rhs)
    present = [_replace_terms(term, terms, total) for term in expr.terms()]
    if terms <= set(present):
        others = present[::-1]
        for term in terms:
            others.remove(term)
        present = [total, *reversed(others)]
    return sum(present[1:], present[0])
