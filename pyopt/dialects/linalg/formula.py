"""Index formulas: all that there is to say about a named op, in a line of Python."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, Literal

from pyopt.dialects import arith
from pyopt.dialects.linalg.scalars import ARITIES, Element
from pyopt.dialects.linalg.structured import PARALLEL, REDUCTION, Index, Yield
from pyopt.ir import AffineMap, Block, Region, Type, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import f64, i32, i64
from pyopt.rewrite import Builder

Conversion = Literal["signed", "unsigned"] | None
"""How each input becomes the output's type as it is read, if it does."""

_ACCESS = r"\b([A-Z]\w*)(?:\[(.*?)\])?"
_STRIDES, _DILATIONS = ("sd", "sh", "sw"), ("dd", "dh", "dw")


class Formula:
    """An assignment such as `O[n, ow] += I[n, ow*sw + kw*dw] * K[kw]`, read when first needed.

    Capitalized names are operands: the inputs in alphabetical order, and then the output.
    One without brackets is a scalar, and `[...]` stands for all loops, however many there are.
    `over K[kw]` adds an operand that only gives the sizes of loops.
    In brackets, `sd sh sw` are strides, `dd dh dw` dilations, and other names loops. These nest in
    order of appearance unless `loops` says otherwise, and those that the output lacks reduce.
    Outside them are the operators and functions of `scalars`.
    """

    def __init__(self, text: str, loops: str = "") -> None:
        self.text = text
        self._given_loops = loops

    @cached_property
    def _indices(self) -> dict[str, str]:
        """What stands in each operand's brackets, in the order of the operands."""
        output, *accesses = re.findall(_ACCESS, self.text)
        return dict([*sorted({each for each in accesses if each[0] != output[0]}), output])

    @property
    def operands(self) -> list[str]:
        """Their names, with the output last."""
        return list(self._indices)

    @property
    def reads_output(self) -> bool:
        assignment, _, source = self._statement.partition("=")
        output = self.operands[-1]
        return assignment.strip() != output or output in re.findall(r"\w+", source)

    @property
    def num_operands(self) -> int:
        return len(self._indices)

    @cached_property
    def has_any_rank(self) -> bool:
        return "..." in self.text

    @cached_property
    def loops(self) -> tuple[str, ...]:
        indices = " ".join(index for _, index in re.findall(_ACCESS, self.text))
        names = dict.fromkeys(re.findall(r"[a-z]\w*", self._given_loops or indices))
        return tuple(name for name in names if name not in _STRIDES + _DILATIONS)

    @cached_property
    def iterator_types(self) -> tuple[str, ...]:
        written = self.maps()[-1].used_dims
        return tuple(PARALLEL if i in written else REDUCTION for i in range(len(self.loops)))

    def maps(
        self, strides: tuple[int, ...] = (), dilations: tuple[int, ...] = ()
    ) -> tuple[AffineMap, ...]:
        return _maps(self, strides, dilations)

    def emit(
        self, builder: Builder, arguments: Sequence[Value], conversion: Conversion = None
    ) -> Value:
        """The ops that give the output's new element, from an element of each operand."""
        *_, output = self._indices
        scope = _Scope(builder, dict(zip(self._indices, arguments, strict=True)), conversion)
        exec(self._statement, {}, scope)
        result: Element = scope[output]
        return result.value

    def body(self, types: tuple[Type, ...], conversion: Conversion = None) -> Region:
        """A new region for elements of these types."""
        return _model_body(self, types, conversion).clone()

    @property
    def _statement(self) -> str:
        return re.sub(r"\[.*?\]| over .*", "", self.text)


@lru_cache(256)
def _maps(
    formula: Formula, strides: tuple[int, ...], dilations: tuple[int, ...]
) -> tuple[AffineMap, ...]:
    names: dict[str, object] = dict.fromkeys(_STRIDES + _DILATIONS, 1)
    for keys, values in ((_STRIDES, strides), (_DILATIONS, dilations)):
        names.update(zip(reversed(keys), reversed(values), strict=False))
    names.update((name, Dim(position)) for position, name in enumerate(formula.loops))
    results = (eval(f"[{indices}]", names) for indices in formula._indices.values())
    return tuple(AffineMap.of(len(formula.loops), each) for each in results)


@lru_cache(256)
def _model_body(formula: Formula, types: tuple[Type, ...], conversion: Conversion) -> Region:
    block = Block(types)
    builder = Builder(block)
    builder.insert(Yield([formula.emit(builder, block.arguments, conversion)]))
    return Region(block)


class _Scope(dict[str, Any]):
    """The names in a formula. Reading an input emits its conversion, just where it is needed."""

    def __init__(
        self, builder: Builder, operands: dict[str, Value], conversion: Conversion
    ) -> None:
        self.builder = builder
        self.operands = operands
        self.conversion = conversion
        *_, self.output = operands.values()
        self.update(
            cast=partial(self._cast, self.output.type),
            i32=partial(self._cast, i32),
            f64=partial(self._cast, f64),
            index=lambda loop: Element(builder, builder.emit(Index.create(loop))),
        )

    def __missing__(self, name: str) -> Element | Callable[..., Element]:
        if (function := f"{name}_signed" if name in ("max", "min") else name) in ARITIES:
            return lambda first, *others: first.call(function, *others)
        operand = Element(self.builder, self.operands[name])
        if self.conversion is None:
            return operand
        return operand.converted(self.output.type, self.conversion == "unsigned")

    def _cast(self, type: Type, item: Element | float) -> Element:
        if not isinstance(item, Element):
            constant = arith.Constant.of(item, i64 if isinstance(item, int) else f64)
            item = Element(self.builder, self.builder.emit(constant))
        return item.converted(type)
