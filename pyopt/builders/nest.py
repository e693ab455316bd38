"""The loops of one op: how long each is, and where that takes an index."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from pyopt.builders.operands import Access, Shaped, measure, require_affine
from pyopt.dialects import affine
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Mixed, Value, types
from pyopt.ir.affine import Binary, Constant, Dim, Symbol
from pyopt.ir.affine.ranges import Range, evaluate_range
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Builder

Bindings = Mapping[AffineExpr, Mixed | Shaped]
"""The value of each symbol, and the size of any loop that the operands do not give."""

_MOST_POINTS_TO_VISIT = 1 << 16


class Nest:
    """Loops keep the user's numbers, which may have gaps, until `map` or `apply` closes those."""

    def __init__(
        self,
        builder: Builder,
        accesses: Sequence[Access],
        counters: Sequence[AffineExpr],
        where: Bindings,
    ) -> None:
        self.builder = builder
        self.bound = {name: _as_index(name, value) for name, value in where.items()}
        indices = [*(index for access in accesses for index in access.indices), *counters]
        self.loops = sorted({loop for index in indices for loop in index.dims})
        self.sizes: dict[int, Mixed] = {}
        for loop in self.loops:
            self._size_loop(loop, accesses)
        while unknown := [loop for loop in self.loops if loop not in self.sizes]:
            if not any(self._fit_window(access) for access in accesses):
                raise ValueError(
                    f"nothing gives the size of the loop {Dim(unknown[0])}: index an operand by it "
                    "alone, or give its size in `where`"
                )

    def resolve(self, index: AffineExpr) -> AffineExpr:
        """The index at its simplest, with the number for each symbol that is known now."""

        def known(leaf: AffineExpr) -> AffineExpr:
            if not isinstance(leaf, Symbol):
                return leaf
            if leaf not in self.bound:
                raise ValueError(f"`where` gives no value for the symbol {leaf} in {index}")
            return Constant(value) if isinstance(value := self.bound[leaf], int) else leaf

        require_affine(resolved := index.map_leaves(known))
        return simplify(resolved)

    def map(self, indices: Sequence[AffineExpr]) -> AffineMap:
        numbers = {Dim(loop): Dim(number) for number, loop in enumerate(self.loops)}
        results = (
            index.map_leaves(lambda leaf: numbers[leaf] if isinstance(leaf, Dim) else leaf)
            for index in indices
        )
        return AffineMap.of(len(self.loops), results)

    def apply(self, builder: Builder, index: AffineExpr, counters: Mapping[int, Mixed]) -> Mixed:
        """The value of a resolved index, given those of its loops."""
        leaves = list(dict.fromkeys(e for e in index.walk() if isinstance(e, Dim | Symbol)))
        dims = [leaf for leaf in leaves if isinstance(leaf, Dim)]
        symbols = [leaf for leaf in leaves if isinstance(leaf, Symbol)]
        renamed: dict[AffineExpr, AffineExpr] = {each: Dim(i) for i, each in enumerate(dims)}
        renamed.update((each, Symbol(i)) for i, each in enumerate(symbols))
        result = index.map_leaves(lambda leaf: renamed.get(leaf, leaf))
        operands = [counters[dim.position] for dim in dims] + [self.bound[s] for s in symbols]
        map = AffineMap.of(len(dims), [result], len(symbols))
        return affine.composed_apply(builder, map, operands)

    def reach(self, index: AffineExpr) -> tuple[int, int, bool]:
        """The least and greatest known values of a resolved index, and whether they are exact."""
        sizes = {loop: self.static_size(loop) for loop in index.dims}
        box = {loop: range(size or 1) for loop, size in sizes.items()}
        bound = evaluate_range(index, {Dim(loop): Range(0, box[loop][-1]) for loop in box}).ends
        found = _extremes(index, {loop: (0, span[-1]) for loop, span in box.items()})
        if found != bound and prod(map(len, box.values())) <= _MOST_POINTS_TO_VISIT:
            found = bound = _extremes(index, box)
        return *found, found == bound and None not in sizes.values()

    def require_inside(self, access: Access) -> None:
        for dimension, (index, size) in enumerate(zip(access.indices, access.shape, strict=True)):
            if isinstance(index, Dim) or 0 in self.sizes.values():
                continue
            low, high, _ = self.reach(self.resolve(index))
            if low < 0 or (size != DYNAMIC and high >= size):
                reached = low if low < 0 else high
                raise ValueError(f"{access} reaches {reached}, outside dimension {dimension}")

    def extent(self, index: AffineExpr) -> Mixed:
        """The smallest size that a resolved index stays below."""
        if isinstance(index, Dim):
            return self.sizes[index.position]
        _, high, is_exact = self.reach(index)
        if is_exact:
            return high + 1
        if not _only_grows(index):
            raise ValueError(f"the size of the dimension that {index} indexes must be given")
        return self.apply(self.builder, _at_the_end(index) + 1, self.sizes)

    def determined_by(self, indices: Sequence[AffineExpr]) -> set[int]:
        """The loops that can be told from these resolved indices, as digits can from a number."""
        found = set()
        for index in indices:
            digits = sorted((_factors(index) or {}).items(), key=lambda digit: abs(digit[1]))
            while digits:
                loop, factor = digits.pop()
                lower = [(abs(each), self.static_size(other)) for other, each in digits]
                if sum(abs(factor) if n is None else f * (n - 1) for f, n in lower) >= abs(factor):
                    break
                found.add(loop)
        return found

    def static_size(self, loop: int) -> int | None:
        return size if isinstance(size := self.sizes[loop], int) else None

    def _size_loop(self, loop: int, accesses: Sequence[Access]) -> None:
        """From `where`, or from the dimensions that the loop indexes alone."""
        places = [(a, i) for a in accesses for i, each in enumerate(a.indices) if each is Dim(loop)]
        static = {a.shape[i]: str(a) for a, i in reversed(places) if a.shape[i] != DYNAMIC}
        if isinstance(given := self.bound.get(Dim(loop)), int):
            static[given] = "`where`"
        if len(static) > 1:
            sizes = " and ".join(f"{size} in {place}" for size, place in sorted(static.items()))
            raise ValueError(f"the loop {Dim(loop)} has the sizes {sizes}")
        existing = [(a.target.value, i) for a, i in places if isinstance(a.target, Shaped)]
        if static:
            [self.sizes[loop]] = static
        elif given is not None:
            self.sizes[loop] = given
        elif existing:
            self.sizes[loop] = measure(self.builder, *existing[0])

    def _fit_window(self, access: Access) -> bool:
        """In `I[2*h + kh]`, h runs for as long as the window stays inside. Says if it sized any."""
        if access.padding is not None or not isinstance(access.target, Shaped):
            return False
        for dimension, written in enumerate(access.indices):
            index = self.resolve(written)
            unknown = [loop for loop in index.dims if loop not in self.sizes]
            if len(unknown) != 1 or not _only_grows(index):
                continue
            [loop], factors = unknown, _factors(index)
            assert factors
            # The loop's own name stands for the operand's size.
            window = _at_the_end(simplify(index - Dim(loop) * factors[loop]))
            count = (Dim(loop) - 1 - window) // factors[loop] + 1
            size = measure(self.builder, access.target.value, dimension)
            self.sizes[loop] = self.apply(self.builder, count, {**self.sizes, loop: size})
            if (static := self.static_size(loop)) is not None and static < 1:
                raise ValueError(f"in {access}, dimension {dimension} is smaller than the window")
            return True
        return False


def _as_index(name: AffineExpr, given: Mixed | Shaped) -> Mixed:
    if not isinstance(name, Dim | Symbol):
        raise TypeError(f"the keys of `where` are loops and symbols, not {name!r}")
    value = given.value if isinstance(given, Shaped) else given
    if not isinstance(value, int) and not (isinstance(value, Value) and value.type is types.index):
        raise TypeError(f"{name} must be an integer or a value of the type 'index', not {given!r}")
    if isinstance(name, Dim) and isinstance(value, int) and value < 0:
        raise ValueError(f"the loop {name} cannot have the size {value}")
    return as_mixed(value)


def _at(index: AffineExpr, counters: Mapping[int, int]) -> int:
    point = [counters.get(loop, 0) for loop in range(max(index.dims, default=0) + 1)]
    return int(index.evaluate(point))


def _extremes(index: AffineExpr, box: Mapping[int, Sequence[int]]) -> tuple[int, int]:
    values = [_at(index, dict(zip(box, point, strict=True))) for point in product(*box.values())]
    return min(values), max(values)


def _factors(index: AffineExpr) -> dict[int, int] | None:
    """What each loop is multiplied by, if the index is just a sum of such terms and a number."""
    operators = {part.operator for part in index.walk() if isinstance(part, Binary)}
    if index.symbols or not operators <= {"+", "*"}:
        return None
    return {loop: _at(index, {loop: 1}) - _at(index, {}) for loop in sorted(index.dims)}


def _only_grows(index: AffineExpr) -> bool:
    return (factors := _factors(index)) is not None and all(each > 0 for each in factors.values())


def _at_the_end(index: AffineExpr) -> AffineExpr:
    """The index in the last iteration, with each loop standing for its size."""
    return index.map_leaves(lambda leaf: leaf - 1 if isinstance(leaf, Dim) else leaf)
