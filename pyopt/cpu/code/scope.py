"""Emits loops and index arithmetic, with nothing computed twice or deeper than need be."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import reduce

from pyopt.dialects import arith, scf
from pyopt.ir import Attribute, Block, Mixed, Operation, Type, Value
from pyopt.ir.types import index
from pyopt.rewrite import Builder

Body = Callable[["Scope", Mixed, Sequence[Value]], Sequence[Value] | None]
"""From an induction variable and the carried values to their next values."""


class Scope:
    """A block that is being filled. Its op joins the block around it only once it is full."""

    def __init__(self, builder: Builder, parent: Scope | None = None) -> None:
        self.builder = builder
        self.chain: list[Scope] = [*(parent.chain if parent else ()), self]
        self._known: dict[Hashable, Operation] = {}

    def inside(self, block: Block) -> Scope:
        return Scope(self.builder.before(block.terminator), self)

    def once(self, key: Hashable, make: Callable[[], Operation]) -> Operation:
        """The op that has been made for this key here or further out, or else a new one."""
        for scope in self.chain:
            if found := scope._known.get(key):
                return found
        self._known[key] = op = self.builder.insert(make())
        return op

    def pure(
        self,
        kind: type[Operation],
        operands: Sequence[Value],
        types: Sequence[Type],
        attributes: Mapping[str, Attribute] | None = None,
    ) -> Operation:
        """An op that is safe to run early. It goes to the outermost block that has its operands."""
        blocks = {each.block for each in operands}
        home = next((s for s in reversed(self.chain) if s.builder.block in blocks), self.chain[0])
        key = kind, tuple(operands), tuple(types), tuple((attributes or {}).items())
        return home.once(key, lambda: kind(operands, types, attributes))

    def constant(self, number: int | float, type: Type = index) -> Value:
        return (
            self.chain[0].once((repr(number), type), lambda: arith.Constant.of(number, type)).result
        )

    def value(self, item: Mixed) -> Value:
        return self.constant(item) if isinstance(item, int) else item

    # Arithmetic on indices, none of which is negative where it matters.

    def _apply(self, kind: type[Operation], a: Mixed, b: Mixed) -> Value:
        return self.pure(kind, [self.value(a), self.value(b)], [index]).result

    def add(self, *terms: Mixed) -> Mixed:
        """The terms that change least often are added first, so that those sums are hoisted."""
        depths = {scope.builder.block: depth for depth, scope in enumerate(self.chain)}
        values = sorted(
            (t for t in terms if isinstance(t, Value)), key=lambda t: depths.get(t.block, 0)
        )
        known = sum(term for term in terms if isinstance(term, int))
        all_terms: list[Mixed] = [*values, known] if known or not values else [*values]
        total, *others = all_terms
        for term in others:
            total = self._apply(arith.AddI, total, term)
        return total

    def subtract(self, a: Mixed, b: Mixed) -> Mixed:
        return self.add(a, -b) if isinstance(b, int) else self._apply(arith.SubI, a, b)

    def multiply(self, *factors: Mixed) -> Mixed:
        def times(a: Mixed, b: Mixed) -> Mixed:
            if isinstance(a, int) and isinstance(b, int):
                return a * b
            if 0 in (a, b):
                return 0
            return a if b == 1 else b if a == 1 else self._apply(arith.MulI, a, b)

        return reduce(times, factors) if factors else 1

    def divide(self, a: Mixed, b: Mixed) -> Mixed:
        if isinstance(a, int) and isinstance(b, int):
            return a // b
        return a if 1 in (b,) or a == 0 else self._apply(arith.DivUI, a, b)

    def count_of(self, size: Mixed, step: int) -> Mixed:
        """How many steps cover a size."""
        return self.divide(self.add(size, step - 1), step)

    def minimum(self, a: Mixed, b: Mixed) -> Mixed:
        if isinstance(a, int) and isinstance(b, int):
            return min(a, b)
        return self._apply(arith.MinSI, a, b)

    def extent(self, start: Mixed, step: int, size: Mixed) -> Mixed:
        """The size of the block at `start`: the last one may be short."""
        if isinstance(size, int) and (size % step == 0 or size < step):
            return min(step, size)
        return self.minimum(step, self.subtract(size, start))

    def unravel(self, position: Mixed, sizes: Sequence[Mixed]) -> list[Mixed]:
        digits = []
        for size in reversed(sizes[1:]):
            rest = self.divide(position, size)
            digits.append(self.subtract(position, self.multiply(rest, size)))
            position = rest
        return [position, *reversed(digits)] if sizes else []

    # Control.

    def loop(
        self, start: Mixed, stop: Mixed, step: int, body: Body, inits: Sequence[Value] = ()
    ) -> Sequence[Value]:
        """One that is known to run once, or never, is left out."""
        if isinstance(start, int) and isinstance(stop, int) and stop - start <= step:
            return inits if stop <= start else body(self, start, inits) or ()
        op = scf.For.create(self.value(start), self.value(stop), self.value(step), inits)
        op.terminator.set_operands(
            body(self.inside(op.body), op.induction_variable, op.iter_args) or ()
        )
        return self.builder.insert(op).results

    def grid(
        self,
        sizes: Iterable[Mixed],
        body: Callable[[Scope, list[Mixed]], None],
        is_spread: bool = False,
    ) -> None:
        """Iterations that do not depend on each other. Threads share them if they are spread."""
        sizes = list(sizes)
        if is_spread and (counts := [size for size in sizes if size != 1]):
            op = scf.Forall.create([0] * len(counts), counts, [1] * len(counts))
            counters = iter(op.body.arguments)
            body(self.inside(op.body), [0 if size == 1 else next(counters) for size in sizes])
            self.builder.insert(op)
        elif sizes:
            self.loop(0, sizes[0], 1, lambda scope, first, _: scope.grid(
                sizes[1:], lambda inner, rest: body(inner, [first, *rest])
            ))  # fmt: skip
        else:
            body(self, [])

    def if_less(
        self,
        a: Mixed,
        b: Mixed,
        body: Callable[[Scope], Sequence[Value] | None],
        otherwise: Sequence[Value] = (),
    ) -> Sequence[Value]:
        if isinstance(a, int) and isinstance(b, int):
            return (body(self) or ()) if a < b else otherwise
        test = self.builder.emit(arith.CmpI.create("slt", self.value(a), self.value(b)))
        op = scf.If.create(test, [each.type for each in otherwise])
        op.then_yield.set_operands(body(self.inside(op.regions[0].entry)) or ())
        if otherwise:
            op.else_yield.set_operands(otherwise)
        return self.builder.insert(op).results
