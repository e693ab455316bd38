"""Proves linear inequalities on index values from others, by Fourier and Motzkin's elimination."""

import math
from collections.abc import Sequence

from pyopt.analysis.bounds import counter_of, extremum_of
from pyopt.dialects import shaped
from pyopt.ir import AffineExpr, AffineMap, Mixed, Value
from pyopt.ir.affine import Binary, Constant, Symbol
from pyopt.ir.affine.flatten import ONE, Coefficients, Flattener, NotFlatError
from pyopt.ir.interfaces import Counter
from pyopt.ir.values import as_mixed, constant_int

_DEPTH = 6  # how many ops back to look
_MAX_ROWS = 200  # elimination can square their number; past this, the proof is given up


class Facts:
    """Expressions that are known not to be negative. Each value is a symbol in them."""

    def __init__(self) -> None:
        self._symbols: dict[Value, AffineExpr] = {}
        self._studied: set[Value] = set()
        self._known: list[AffineExpr] = []

    def name(self, item: Mixed) -> AffineExpr:
        if isinstance(item, int):
            return Constant(item)
        return self._symbols.setdefault(item, Symbol(len(self._symbols)))

    def results(self, map: AffineMap, operands: Sequence[Value]) -> list[AffineExpr]:
        names = [self.name(operand) for operand in operands]
        dims, symbols = names[: map.num_dims], names[map.num_dims :]
        return [result.substitute(dims, symbols) for result in map.results]

    def assume(self, *not_negative: AffineExpr) -> None:
        self._known += not_negative

    def pinned(self, item: Mixed) -> AffineExpr:
        """As `name`, but a constant is its number."""
        name, number = self.name(item), self.name(as_mixed(item))
        if name is not number:
            self.assume(name - number, number - name)
        return number

    def assume_in_range(self, counter: Counter) -> None:
        """The variable lies between its bounds, and with a constant step at or before its last."""
        if counter.lower is None or counter.upper is None:
            return
        variable, lower, upper = map(self.pinned, (counter.variable, counter.lower, counter.upper))
        step = max(constant_int(counter.step) or 1, 1)
        self.assume(variable - lower, lower + (upper - lower - 1) // step * step - variable)

    def studied(self, item: Mixed, depth: int = _DEPTH) -> AffineExpr:
        """As `name`, after learning what the ops that compute the value say about it."""
        name = self.pinned(item)
        if isinstance(item, int) or not depth or item in self._studied:
            return name
        self._studied.add(item)
        if isinstance(item.owner, shaped.Dim):
            self.assume(name)
        elif counter := counter_of(item):
            for bound in filter(None, (counter.lower, counter.upper)):
                self.studied(bound, depth - 1)
            self.assume_in_range(counter)
        elif formula := extremum_of(item):
            for operand in formula.operands:
                self.studied(operand, depth - 1)
            results = self.results(formula.map, formula.operands)
            if formula.kind == "max" or len(results) == 1:
                self.assume(*(name - result for result in results))
            elif all(map(self.imply, results)):
                self.assume(name)
            if formula.kind == "min" or len(results) == 1:
                self.assume(*(result - name for result in results))
        return name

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
    return facts.imply(facts.studied(second) - facts.studied(first) - margin)
