"""Ops with a syntax of their own, and the forms that several dialects share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pyopt.ir import Attribute, Operation, Region, Type, Value
from pyopt.syntax.tokens import ValueRef

if TYPE_CHECKING:
    from pyopt.syntax.printer import Printer
    from pyopt.syntax.reader import Reader

Attributes = Mapping[str, Attribute] | None
"""What the grammar's `[attributes]` gives."""


class CustomOp(Operation):
    """A form is a family with a grammar rule, and with `parse` and `print` side by side."""

    form: ClassVar[str]  # the terminal with which its rule starts
    parse: ClassVar[Callable[..., Operation]]  # a classmethod of the reader and the rule's children
    parse_head: ClassVar[Callable[..., Any]]  # likewise; its result is the next child for `parse`

    result_name: ClassVar[str] = ""  # such as "cst", for `%cst`
    default_dialect: ClassVar[str] = ""  # the prefix that ops directly inside it leave out

    def print(self, p: Printer) -> str:
        """The text after the op's name, with its leading space."""
        raise NotImplementedError

    def result_names(self) -> Sequence[str]:
        """Names for the first results. One without a name joins the group before it."""
        return (self.result_name,) if self.result_name else ()

    def argument_names(self, region: Region) -> Sequence[str]:
        """Names for the arguments of a region's entry block."""
        return ()


class NoOperandsForm(CustomOp):
    """`%r = op : type`"""

    form = "_NO_OPERANDS"

    @classmethod
    def parse(cls, reader: Reader, attributes: Attributes, type: Type) -> Self:
        return cls((), [type], attributes)

    def print(self, p: Printer) -> str:
        return f"{p.attributes(self)} : {p[self.result.type]}"


class ForwardingForm(CustomOp):
    """`op %a, %b : type, type`, as terminators have it."""

    form = "_FORWARDED"

    @classmethod
    def parse(cls, reader: Reader, attributes: Attributes, values: list[Value] | None) -> Self:
        return cls(values or (), (), attributes)

    def print(self, p: Printer) -> str:
        values = f" {p.typed(self.operands)}" if self.operands else ""
        return p.attributes(self) + values


class CastForm(CustomOp):
    """`%r = op %a : type to type`"""

    form = "_CAST"

    @classmethod
    def parse(
        cls, reader: Reader, source: ValueRef, attributes: Attributes, type: Type, result: Type
    ) -> Self:
        return cls([reader.value(source, type)], [result], attributes)

    def print(self, p: Printer) -> str:
        [source] = self.operands
        return f" {p[source]}{p.attributes(self)} : {p[source.type]} to {p[self.result.type]}"
