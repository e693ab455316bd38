"""Patterns: named functions that rewrite one op, or decline with a reason."""

from __future__ import annotations

import copy
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, overload

from pyopt.ir import Operation, Value
from pyopt.ir.behaviours import matched_ops

if TYPE_CHECKING:
    from pyopt.rewrite.rewriter import Rewriter

OpT = TypeVar("OpT", bound=Operation)

Replacement = Operation | Value | Sequence[Value]
"""What takes an op's place. An op that is in no block yet is inserted first."""

PatternFunction = Callable[..., Replacement | None]

_owner_of = attrgetter("owner")


class Decline(Exception):  # noqa: N818 - not an error
    """Raised, before any edit, by a pattern that does not apply. `--explain` shows the reason."""


class NoMatch(Decline):
    """The ops are not even of the kinds that the pattern is about: seldom worth explaining."""


class Pattern:
    """A function `(op, rewriter)`, whose first annotation says which ops it is tried on.

    It returns the op's replacement, or None once it has made its edits through the rewriter.
    """

    is_housekeeping = False
    feeder: Any = None  # see `fed_by`

    def __init__(self, function: PatternFunction, benefit: int = 1) -> None:
        self.function = function
        self.benefit = benefit  # patterns with more are tried first
        self.name = function.__name__
        self.roots = (matched_ops(function),)  # an op must be of every one of these kinds
        self.__doc__ = function.__doc__

    def __call__(self, op: Operation, rewriter: Rewriter) -> Replacement | None:
        return self.function(op, rewriter)

    def matches(self, kind: type[Operation]) -> bool:
        return all(issubclass(kind, root) for root in self.roots)

    def configured(self, **options: Any) -> Pattern:
        """The pattern with values for its function's keyword parameters."""
        return self._changed(function=partial(self.function, **options))

    def narrowed(self, root: Any = None) -> Pattern:
        """The pattern for use in another set: with the default benefit, and perhaps fewer ops."""
        return self._changed(benefit=1, roots=(*self.roots, root or Operation))

    def _changed(self, **changes: object) -> Pattern:
        changed = copy.copy(self)
        vars(changed).update(changes)
        return changed

    def __repr__(self) -> str:
        return f"<pattern {self.name}>"


def pattern(function: PatternFunction) -> Pattern:
    """Decorator that makes a function a `Pattern`."""
    return Pattern(function)


def housekeeping(helper: Pattern) -> Pattern:
    """Marks a pattern that only tidies up around others, so `--explain` passes over its misses."""
    helper.is_housekeeping = True
    return helper


def fed_by(kind: Any) -> Callable[[Pattern], Pattern]:
    """Marks a pattern that declines unless an op of this kind defines one of the operands.

    The greedy driver then need not ask it, which pays for ops that are visited again and again.
    """

    def mark(marked: Pattern) -> Pattern:
        marked.feeder = kind
        return marked

    return mark


class PatternSet:
    """Patterns in the order in which they are tried. `@patterns.add` defines another."""

    def __init__(self, *members: Pattern | Iterable[Pattern]) -> None:
        self._patterns: list[Pattern] = []
        self._by_op: dict[Hashable, list[Pattern]] = {}  # what `matching` and `matching_op` found
        for member in members:
            self._patterns += [member] if isinstance(member, Pattern) else member

    def __iter__(self) -> Iterator[Pattern]:
        return iter(self._patterns)

    @overload
    def add(self, function: PatternFunction, /) -> Pattern: ...
    @overload
    def add(self, /, *, benefit: int) -> Callable[[PatternFunction], Pattern]: ...
    def add(self, function: PatternFunction | None = None, /, *, benefit: int = 1) -> Any:
        if function is None:
            return partial(self.add, benefit=benefit)
        self._patterns.append(Pattern(function, benefit))
        self._by_op.clear()
        return self._patterns[-1]

    def matching(self, kind: type[Operation]) -> list[Pattern]:
        if kind not in self._by_op:
            fitting = (each for each in dict.fromkeys(self._patterns) if each.matches(kind))
            self._by_op[kind] = sorted(fitting, key=lambda each: -each.benefit)
        return self._by_op[kind]

    def matching_op(self, op: Operation) -> list[Pattern]:
        """As `matching`, less those whose `fed_by` kind defines none of the op's operands."""
        key = type(op), frozenset(map(type, map(_owner_of, op.operands)))
        if (found := self._by_op.get(key)) is None:
            self._by_op[key] = found = self._fed(*key)
        return found

    def _fed(self, kind: type[Operation], feeders: Collection[type]) -> list[Pattern]:
        return [
            each
            for each in self.matching(kind)
            if not each.feeder or any(issubclass(feeder, each.feeder) for feeder in feeders)
        ]


def producer(value: Value, kind: type[OpT]) -> OpT:
    """The op that defines the value. Declines unless it is of this kind."""
    if isinstance(value.owner, kind):
        return value.owner
    raise NoMatch(f"the operand does not come from {getattr(kind, 'name', kind.__name__)}")
