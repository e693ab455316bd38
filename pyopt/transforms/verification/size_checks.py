"""Asserts what ops require of their sizes.

What is certain is not checked. A check moves out of a loop if it then fails in just the same runs.
"""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce

from pyopt.dialects import arith, cf, memref, scf, vector
from pyopt.dialects.scf.nests import for_nest
from pyopt.ir import AffineExpr, Block, Operation, Value
from pyopt.ir.affine import Binary, Constant, Symbol
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import i1, index
from pyopt.rewrite import Builder
from pyopt.rewrite.observers import current_observers
from pyopt.transforms.verification.offsets import check_offsets
from pyopt.transforms.verification.requirements import Comparison, Requirement, requirements
from pyopt.transforms.verification.symbolic import LoopRange, SymbolicSizes, Variables

Clause = list[Comparison]
"""It holds if one of the comparisons does."""

_MAX_COMPARISONS = 64
_COMPARE = {"eq": operator.eq, "sle": operator.le, "ult": operator.lt}


def insert_size_checks(root: Operation, kind: type[Operation] = Operation) -> None:
    checks = _Checks()
    for op in root.walk():
        if isinstance(op, cf.Assert):
            checks.learn(op)
        elif op is root or not isinstance(op, kind):
            continue
        elif isinstance(op, vector.Gather | vector.Scatter):
            if check_offsets(op):
                _report(op)
        elif required := requirements.of(type(op)):
            for requirement in required(op, checks.sizes):
                checks.add(op, requirement)


def _report(op: Operation) -> None:
    for observer in current_observers():
        observer.applied("check_sizes", op)


class _Checks:
    def __init__(self) -> None:
        self.sizes = SymbolicSizes()
        self._asserted: dict[frozenset[Comparison], Block] = {}  # from the current op on

    def learn(self, op: cf.Assert) -> None:
        """What the program asserts is not asserted again, so a second run adds nothing."""
        clause = self._read(op.condition)
        if op.block and clause is not None and (clause := self._reduced(clause)) is not None:
            self._asserted[frozenset(clause)] = op.block

    def add(self, op: Operation, requirement: Requirement) -> None:
        anchor = op.parent if isinstance(op.parent, vector.Mask) else scf.outside_in_parallel(op)
        clause = self._reduced(requirement.any_of)
        if clause is None or op.enclosing(memref.GenericAtomicRMW):  # whose body must be pure
            return
        ranges = requirement.for_all
        if ranges and (outer := self._before_loop(clause, op)) is not None:
            clause, ranges = self._reduced(outer), ()
        while clause is not None and not ranges and anchor.parent:
            if (outer := self._before_loop(clause, anchor.parent)) is None:
                break
            anchor, clause = anchor.parent, self._reduced(outer)
        if clause is None or self._is_asserted(clause, anchor) or self._is_certain(clause):
            return
        builder, variables = self._enter(Builder(anchor.block, anchor, op.location), ranges)
        condition = self._emit(builder, clause, variables)
        self.learn(builder.insert(cf.Assert.create(condition, f"'{op.name}' {requirement.fault}")))
        _report(op)

    def _is_asserted(self, clause: Clause, anchor: Operation) -> bool:
        block = self._asserted.get(frozenset(clause))
        return bool(block and block.ancestor_of(anchor))

    def _enter(self, builder: Builder, ranges: Sequence[LoopRange]) -> tuple[Builder, Variables]:
        """Loops of their own, since a structured op has read its operands when its body starts."""
        bounds = [
            [self.sizes.emit(builder, e, {}) for e in (each.lower, each.upper, Constant(each.step))]
            for each in ranges
        ]
        loops = for_nest(builder, bounds)
        pairs = zip(ranges, loops, strict=True)
        variables = {each.variable: loop.induction_variable for each, loop in pairs}
        return builder.before(loops[-1].terminator) if loops else builder, variables

    def _reduced(self, clause: Iterable[Comparison]) -> Clause | None:
        """In a normal form, and less what cannot hold. None if a comparison plainly holds."""
        kept = []
        for predicate, lhs, rhs in clause:
            if not isinstance(slack := simplify(rhs - lhs), Constant):
                sides = [simplify(lhs), simplify(rhs)]
                if predicate == "eq":
                    sides.sort(key=str)
                kept.append(Comparison(predicate, *sides))
            elif _COMPARE[predicate](0, slack.value):
                return None
        return [
            each
            for each in dict.fromkeys(kept)
            if each.predicate != "sle" or not self.sizes.rule_out(each.rhs - each.lhs)
        ]

    def _is_certain(self, clause: Clause) -> bool:
        """The last comparison is the one that may be an equality, which can fail in two ways."""
        if not clause:
            return False
        *others, last = clause
        violations = [_violation(last)]
        if last.predicate == "eq":
            violations.append(last.rhs - last.lhs - 1)
        return all(self.sizes.rule_out(*map(_violation, others), each) for each in violations)

    def _before_loop(self, clause: Clause, loop: Operation) -> Clause | None:
        """A clause that holds before the loop just when this one holds in each iteration."""
        if not loop.block or (ranges := self.sizes.ranges(loop)) is None:
            return None
        for each in ranges:
            if (worst := _at_worst(clause, each)) is None:
                return None
            clause = worst
        symbols = {position for _, lhs, rhs in clause for position in lhs.symbols | rhs.symbols}
        blocks = (self.sizes.unknowns[position].block for position in symbols)
        if any(block and block.parent is loop for block in blocks):
            return None
        return [*(Comparison("sle", each.upper, each.lower) for each in ranges), *clause]

    def _emit(self, builder: Builder, clause: Clause, variables: Variables) -> Value:
        flags = []
        for predicate, *sides in clause:
            lhs, rhs = (self.sizes.emit(builder, side, variables) for side in sides)
            flags.append(builder.emit(arith.CmpI.create(predicate, lhs, rhs)))
        if not flags:
            return builder.constant(IntegerAttr.of(0, i1))
        return reduce(lambda first, second: builder.emit(arith.OrI.create(first, second)), flags)

    def _read(self, condition: Value) -> Clause | None:
        """The inverse of `_emit`."""
        if condition.constant is IntegerAttr.of(0, i1):
            return []
        flags: list[Value] = []
        while (either := condition.defined_by(arith.OrI)) and len(flags) < _MAX_COMPARISONS:
            condition, flags = either.lhs, [either.rhs, *flags]
        clause = []
        for flag in condition, *flags:
            op = flag.defined_by(arith.CmpI)
            if not op or op.lhs.type is not index or op.predicate not in _COMPARE:
                return None
            clause.append(Comparison(op.predicate, self.sizes.of(op.lhs), self.sizes.of(op.rhs)))
        return clause


def _violation(comparison: Comparison) -> AffineExpr:
    """An expression that is at least 0 just when the left side is too large."""
    excess = comparison.lhs - comparison.rhs
    return excess if comparison.predicate == "ult" else excess - 1


def _at_worst(clause: Clause, range: LoopRange) -> Clause | None:
    """The clause at the end of the range where it fails first. None if no end is sure to."""
    variable = range.variable
    varying = [each for each in clause if variable.position in each.lhs.symbols | each.rhs.symbols]
    if not varying:
        return clause
    trends = {_trend(simplify(_violation(each)), variable) for each in varying} - {0}
    if len(trends) > 1 or None in trends or any(each.predicate == "eq" for each in varying):
        return None
    end = range.last if 1 in trends else range.lower

    def at_end(expr: AffineExpr) -> AffineExpr:
        return expr.map_leaves(lambda leaf: end if leaf is variable else leaf)

    return [Comparison(predicate, at_end(lhs), at_end(rhs)) for predicate, lhs, rhs in clause]


def _trend(expr: AffineExpr, variable: Symbol) -> int | None:
    """1 if it never falls as the variable grows, -1 if it never rises, and 0 if it stays."""
    if variable.position not in expr.symbols:
        return 0
    if not isinstance(expr, Binary):
        return 1
    if expr.operator == "+":
        trends = {_trend(term, variable) for term in expr.terms()} - {0}
        return trends.pop() if len(trends) == 1 else None
    trend = _trend(expr.lhs, variable)
    if trend is None or expr.operator == "mod" or not isinstance(expr.rhs, Constant):
        return None
    return trend if expr.rhs.value > 0 else -trend
