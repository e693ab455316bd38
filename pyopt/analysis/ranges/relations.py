"""Proves linear inequalities on index values from others, by Fourier and Motzkin's elimination."""

import math
from collections.abc import Hashable, Sequence

from pyopt.analysis.ranges.ops import extremum_of
from pyopt.analysis.ranges.values import counter_of, range_of
from pyopt.dialects import scf, shaped, tensor
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Mixed, Value
from pyopt.ir.affine import Binary, Constant, Dim, Symbol
from pyopt.ir.affine.flatten import ONE, Coefficients, Flattener, NotFlatError
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.interfaces import Counter
from pyopt.ir.types import shape_of
from pyopt.ir.values import constant_int

_DEPTH = 6  # how many ops back to look
_MAX_ROWS = 200  # elimination can square their number; past this, the proof is given up
_LARGEST_BOUND = 2**31  # one beyond this only reflects the width of a type


class Facts:
    """Expressions that are known not to be negative. Each unknown value is a symbol in them.

    The `free` values are dimensions instead, and nothing is learned about them.
    """

    def __init__(self, free: Sequence[Value] = ()) -> None:
        self._symbols: dict[Hashable, AffineExpr] = {}
        self._exprs: dict[Value, AffineExpr] = {value: Dim(i) for i, value in enumerate(free)}
        self._known: dict[AffineExpr, None] = {}

    def _symbol(self, key: Hashable) -> AffineExpr:
        return self._symbols.setdefault(key, Symbol(len(self._symbols)))

    def name(self, value: Value) -> AffineExpr:
        return self._exprs.get(value) or self._symbol(value)

    def results(self, map: AffineMap, operands: Sequence[Value]) -> list[AffineExpr]:
        names = [self.name(operand) for operand in operands]
        dims, symbols = names[: map.num_dims], names[map.num_dims :]
        return [result.substitute(dims, symbols) for result in map.results]

    def assume(self, *not_negative: AffineExpr) -> None:
        self._known |= dict.fromkeys(not_negative)

    def pinned(self, item: Mixed) -> AffineExpr:
        """As `name`, but a constant is its number."""
        return self.expr(item, depth=0)

    def assume_in_range(self, counter: Counter) -> None:
        """The variable lies between its bounds, and with a constant step at or before its last."""
        if counter.lower is None or counter.upper is None:
            return
        variable, lower, upper = map(self.pinned, (counter.variable, counter.lower, counter.upper))
        step = max(constant_int(counter.step) or 1, 1)
        self.assume(variable - lower, lower + (upper - lower - 1) // step * step - variable)

    def expr(self, item: Mixed, depth: int = _DEPTH) -> AffineExpr:
        """An expression for the value, after learning what the ops that compute it say about it."""
        if isinstance(item, int):
            return Constant(item)
        if (number := constant_int(item)) is not None:
            self._exprs[item] = Constant(number)
        elif depth and item not in self._exprs:
            self._exprs[item] = self._derive(item, depth - 1)
            if item in self._symbols:  # it may have been used before it was understood
                gap = self._symbols[item] - self._exprs[item]
                self.assume(gap, -gap)
        return self.name(item)

    def _derive(self, value: Value, depth: int) -> AffineExpr:
        op, formula = value.owner, extremum_of(value)
        if isinstance(op, shaped.Dim) and (dim := constant_int(op.index)) is not None:
            return self.size(op.source, dim, depth)
        if counter := counter_of(value):
            for bound in filter(None, (counter.lower, counter.upper)):
                self.expr(bound, depth)
            self.assume_in_range(counter)
        elif formula:
            for operand in formula.operands:
                self.expr(operand, depth)
            results = self.results(formula.map, formula.operands)
            if len(results) == 1:
                return simplify(results[0])
            sign = 1 if formula.kind == "max" else -1
            self.assume(*((self.name(value) - result) * sign for result in results))
            if formula.kind == "min" and all(map(self.imply, results)):
                self.assume(self.name(value))
        else:
            name, (low, high, _) = self.name(value), range_of(value)
            if abs(low) <= _LARGEST_BOUND:
                self.assume(name - low)
            if abs(high) <= _LARGEST_BOUND:
                self.assume(high - name)
        return self.name(value)

    def size(self, value: Value, dim: int, depth: int = _DEPTH) -> AffineExpr:
        """An expression for a dimension's size. An op's result has the sizes of its tied init."""
        while 0 <= dim < len(shape := shape_of(value.type)):
            loop = value.block.parent if value.block else None
            if shape[dim] != DYNAMIC:
                return Constant(shape[dim])
            if empty := value.defined_by(tensor.Empty):
                self.assume(size := self.expr(empty.sizes[dim], depth))
                return size
            if update := value.defined_by(shaped.DestinationStyle):
                value = update.tied_init(value)
            elif isinstance(loop, scf.Forall) and value in loop.iter_args:
                value = loop.inits[loop.iter_args.index(value)]
            else:
                break
        self.assume(size := self._symbol((value, dim)))
        return size

    def imply(self, goal: AffineExpr) -> bool:
        """Whether the goal is certain not to be negative."""
        return goal.value >= 0 if isinstance(goal, Constant) else self.rule_out(-goal - 1)

    def rule_out(self, *not_negative: AffineExpr) -> bool:
        """Whether the facts and these others cannot all hold."""
        flattener = Flattener()
        try:
            rows = [flattener.flatten(each) for each in (*self._known, *not_negative)]
            definitions = [each for local in flattener.locals for each in _definition(local)]
            return _contradict(rows + [flattener.flatten(each) for each in definitions])
        except NotFlatError:
            return False


def _definition(local: AffineExpr) -> list[AffineExpr]:
    """A quotient by a constant leaves a remainder below that constant."""
    if not isinstance(local, Binary) or not isinstance(local.rhs, Constant):
        return []
    remainder = local.lhs - local * local.rhs
    remainder = -remainder if local.operator == "ceildiv" else remainder
    return [remainder, local.rhs - 1 - remainder]


def _contradict(rows: list[Coefficients]) -> bool:
    """Whether no integers make every row at least 0. True is certain, and False is not."""
    while len(rows) <= _MAX_ROWS:
        if any(row.keys() == {ONE} and row[ONE] < 0 for row in rows):
            return True
        if not (terms := [term for row in rows for term in row if term is not ONE]):
            break
        term = min(terms, key=terms.count)
        above = [row for row in rows if row.get(term, 0) > 0]
        below = [row for row in rows if row.get(term, 0) < 0]
        rows = [row for row in rows if term not in row]
        rows += [_without(term, first, second) for first in above for second in below]
    return False


def _without(term: AffineExpr, first: Coefficients, second: Coefficients) -> Coefficients:
    """The sum of two rows in which the term cancels, rounded as integers allow."""
    row = {
        each: first.get(each, 0) * -second[term] + second.get(each, 0) * first[term]
        for each in first | second
    }
    common = math.gcd(*(factor for each, factor in row.items() if each is not ONE)) or 1
    return {each: factor // common for each, factor in row.items() if factor // common}


def is_at_most(first: Mixed, second: Mixed, margin: int = 0) -> bool:
    """Whether `first + margin <= second` is certain."""
    facts = Facts()
    return facts.imply(facts.expr(second) - facts.expr(first) - margin)
