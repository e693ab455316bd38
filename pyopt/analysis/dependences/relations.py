"""Loops, conditions and subscripts as integer relations, in isl's notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from pyopt.dialects import affine
from pyopt.dialects.affine import AffineValueMap
from pyopt.ir import AffineExpr, Block, Effect, Mixed, Operation, Value
from pyopt.ir.affine import Binary, Constant
from pyopt.ir.affine.expr import split_constant
from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.ir.permutations import right_aligned

Term = Mixed | AffineValueMap | None
"""A number that depends on the iteration. None is one that could be anything."""

Relation = Any
"""An `islpy.Map`."""

_OUTER_NAME = re.compile(r"\b[pu]\d+\b")
_MAX_SEARCH = 8  # how many ops back to look for the proof that a value does not vary


@lru_cache(maxsize=1024)
def parse_relation(text: str) -> Relation:
    try:
        import islpy
    except ImportError:
        message = (
            "the dependences of affine loops need islpy: run 'pip install islpy'"
            " (it has no wheel for Windows; use WSL there)"
        )
        raise error_at(UNKNOWN_LOCATION, message) from None
    return islpy.Map(text)


class Iterations:
    """Relations from the iterations in which an op runs, during one run of the block `scope`.

    The counters of the loops in the scope are `i0, i1, ...`. What stays fixed meanwhile is a
    parameter `p0, ...`, and any other value is an unknown `u0, ...`.
    """

    def __init__(self, scope: Block) -> None:
        self.scope = scope
        self._names: dict[Value, str] = {}
        self._bounds: dict[Operation, list[str | None]] = {}

    def counters(self, op: Operation) -> list[Value]:
        """Those of the affine loops between the scope and the op, outermost first."""
        loops = (each for each in self.path_to(op)[:-1] if isinstance(each, affine.Loop))
        return [counted.variable for loop in loops for counted in loop.ranges()]

    def path_to(self, op: Operation) -> list[Operation]:
        """The op of the scope that holds this one, and so on down to the op itself."""
        path = [op]
        while path[-1].block is not self.scope and (parent := path[-1].parent):
            path.append(parent)
        return path[::-1]

    def is_inside(self, value: Value) -> bool:
        """Whether an op of the scope defines it in one of its regions."""
        region = self.scope.region
        return value.block is not self.scope and region is not None and region.contains(value.block)

    def relation(self, op: Operation, terms: Sequence[Term], widths: Sequence[int] = ()) -> str:
        """From each iteration to the terms. The last ones start runs of these widths."""
        constraints = [each for each in self._domain(op) if each]
        spans = right_aligned(widths, len(terms))
        for position, (term, width) in enumerate(zip(terms, spans, strict=True)):
            if text := self._term(term):
                constraints.append(f"0 <= o{position} - {text} < {width}")
        body = " and ".join(constraints) or "true"
        names = sorted(set(_OUTER_NAME.findall(body)))
        if unknowns := ", ".join(name for name in names if name[0] == "u"):
            body = f"exists ({unknowns}: {body})"
        parameters = ", ".join(name for name in names if name[0] == "p")
        inputs = ", ".join(map(self._name, self.counters(op)))
        outputs = ", ".join(f"o{position}" for position in range(len(terms)))
        return f"[{parameters}] -> {{ [{inputs}] -> [{outputs}] : {body} }}"

    def is_exact(self, op: Operation) -> bool:
        """Whether the op runs in just those iterations that its relations have."""
        around = self.path_to(op)[:-1]
        if not all(isinstance(each, affine.For) for each in around):
            return False
        bounds = [text for loop in around for text in self._constraints_of(loop)]
        return all(text and not re.search(r"\bu\d", text) for text in bounds)

    def value_named(self, name: str) -> Value:
        return list(self._names)[int(name[1:])]

    def _domain(self, op: Operation) -> Iterator[str | None]:
        while (parent := op.parent) and not parent.is_isolated:
            is_else = isinstance(parent, affine.If) and op.block is not parent.then_block
            if not is_else:
                yield from self._constraints_of(parent)
            op = parent

    def _constraints_of(self, op: Operation) -> list[str | None]:
        """What holds inside the op, with None for each thing that isl cannot say."""
        if op in self._bounds:
            return self._bounds[op]
        found = self._bounds[op] = []
        if isinstance(op, affine.If):
            for text, is_equality in zip(self._texts(op.tested), op.equalities, strict=True):
                found.append(text and f"{text} {'=' if is_equality else '>='} 0")
        if not isinstance(op, affine.Loop):
            return found
        for variable, lower, upper, step in op.ranges():
            counter, starts = self._name(variable), self._texts(lower)
            found += (start and f"{counter} >= {start}" for start in starts)
            found += (end and f"{counter} < {end}" for end in self._texts(upper))
            if step != 1:
                is_known = step > 1 and len(starts) == 1 and starts[0]
                found.append(f"({counter} - {starts[0]}) mod {step} = 0" if is_known else None)
        return found

    def _term(self, term: Term) -> str | None:
        if term is None:
            return None
        if isinstance(term, int):
            return f"({term})"
        return self._name(term) if isinstance(term, Value) else self._texts(term)[0]

    def _texts(self, applied: AffineValueMap) -> list[str | None]:
        applied = applied.composed()
        names = {variable: self._name(value) for variable, value in applied.variables}
        return [_spell(result, names) if _is_linear(result) else None for result in applied.results]

    def _name(self, value: Value) -> str:
        if value not in self._names:
            loop = value.block.parent if value.block and value.owner is None else None
            if self._is_fixed(value, _MAX_SEARCH):
                kind = "p"
            elif isinstance(loop, affine.Loop) and value.index < len(loop.ranges()):
                kind = "i"
            else:
                kind = "u"
            self._names[value] = f"{kind}{len(self._names)}"
        return self._names[value]

    def _is_fixed(self, value: Value, depth: int) -> bool:
        if not self.is_inside(value):
            return True
        if not depth or (op := value.owner) is None or op.regions or op.effects != Effect.NONE:
            return False
        return all(self._is_fixed(operand, depth - 1) for operand in set(op.operands))


def split_offset(subscript: AffineExpr) -> tuple[AffineExpr, int]:
    """`(x, c)` for `x + c`."""
    if isinstance(subscript, Constant):
        return Constant(0), subscript.value
    return split_constant(subscript, "+") or (subscript, 0)


def _is_linear(expr: AffineExpr) -> bool:
    """Whether it multiplies by constants alone, and divides by positive ones."""
    return all(
        isinstance(part.rhs, Constant) and (part.operator == "*" or part.rhs.value > 0)
        for part in expr.walk()
        if isinstance(part, Binary) and part.operator != "+"
    )


def _spell(expr: AffineExpr, names: dict[AffineExpr, str]) -> str:
    if not isinstance(expr, Binary):
        return names.get(expr) or f"({expr})"
    if expr.operator == "+":
        return f"({' + '.join(_spell(term, names) for term in expr.terms())})"
    return _FORMS[expr.operator].format(_spell(expr.lhs, names), expr.rhs)


_FORMS = {
    "*": "({1} * ({0}))",
    "mod": "(({0}) mod {1})",
    "floordiv": "(floor(({0}) / {1}))",
    "ceildiv": "(ceil(({0}) / {1}))",
}
