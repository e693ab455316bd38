"""Ops with a syntax of their own, and the forms that several dialects share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from pyopt.ir import Attribute, Operation, Region
from pyopt.syntax.formats.notations import Notation
from pyopt.syntax.formats.ops import OpFormat

if TYPE_CHECKING:
    from pyopt.syntax.printer import Printer
    from pyopt.syntax.reader import Reader

Attributes = Mapping[str, Attribute] | None
"""What the grammar's `[attributes]` gives."""


@cache
def format_of(definition: Any) -> Any:
    """The compiled `syntax` of an op, a type or an attribute; None for a hand-written form."""
    for base in definition.__mro__:
        if "syntax" in vars(base):
            make = OpFormat if issubclass(definition, Operation) else definition.format_class
            return make(definition, vars(base).get("form", ""))
        if "form" in vars(base):
            break
    return None


def terminal_of(definition: Any) -> str:
    """What the lexer puts in place of the name, to select the rule. Empty if there is no rule."""
    format = format_of(definition)
    return str(format.terminal if format else getattr(definition, "form", ""))


def parse_by_format(definition: Any, reader: Reader, *children: Any) -> Any:
    """The `parse` of whatever has a `syntax`."""
    return format_of(definition).read(reader, children)


class CustomOp(Operation):
    """Give it a `syntax`. An irregular op has a rule in `grammar/`, `parse` and `print` instead."""

    syntax: ClassVar[str]  # see `pyopt.syntax.formats`
    notations: ClassVar[Sequence[type[Notation]]] = ()  # for `custom<Name>(...)` in the syntax
    implicit_terminator: ClassVar[type[Operation] | None] = None  # its regions may leave this out

    form: ClassVar[str]  # the terminal with which its rule starts; a syntax makes one up
    # Classmethods of the reader and the rule's children. The head's result is a child for `parse`.
    parse: ClassVar[Callable[..., Operation]] = classmethod(parse_by_format)  # type: ignore[assignment]
    parse_head: ClassVar[Callable[..., Any]]

    result_name: ClassVar[str] = ""  # such as "cst", for `%cst`
    default_dialect: ClassVar[str] = ""  # the prefix that ops directly inside it leave out

    has_form: ClassVar[bool] = False  # with neither a syntax nor a rule, it has the generic form

    def __init_subclass__(cls, name: str = "") -> None:
        super().__init_subclass__(name)
        cls.has_form = hasattr(cls, "syntax") or hasattr(cls, "form")

    @property
    def fits_its_form(self) -> bool:
        """An op that has more than its form can show is printed in the generic one."""
        return self.has_form

    def print(self, p: Printer) -> str:
        """The text after the op's name, with its leading space."""
        text: str = format_of(type(self)).elements.write(p, self)
        return text

    def result_names(self) -> Sequence[str]:
        """Names for the first results. One without a name joins the group before it."""
        return (self.result_name,) if self.result_name else ()

    def argument_names(self, region: Region) -> Sequence[str]:
        """Names for the arguments of a region's entry block."""
        return ()


class NoOperandsForm(CustomOp):
    """`%r = op : type`"""

    syntax = "attr-dict `:` type(results)"


class ForwardingForm(CustomOp):
    """`op %a, %b : type, type`, as terminators have it."""

    syntax = "attr-dict (operands^ `:` type(operands))?"


class CastForm(CustomOp):
    """`%r = op %a : type to type`"""

    syntax = "operands attr-dict `:` type(operands) `to` type(results)"
