"""How one value is written: a piece of grammar, with the ways from it and back to it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import getitem
from typing import TYPE_CHECKING, Any

from pyopt.ir import Attribute, Mixed, Type
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.enums import EnumAttr, Enumeration
from pyopt.ir.spelling import Speller, name_or_quoted, quoted
from pyopt.ir.types import FunctionType, spell_results
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.tokens import Token

if TYPE_CHECKING:
    from pyopt.syntax.printer import Printer
    from pyopt.syntax.reader import Reader


class Notation:
    """Subclass it for `custom<Name>(...)`, and list the subclass in the definition's `notations`.

    `read(reader, *children)` gives a value for each argument, as a tuple if there are several.
    `write(p, *values)` gives the text. An operand is read as its `%name`, and written as a value.
    """

    rule: str  # in Lark's notation, over the rules in `grammar/`
    read: Callable[..., Any]
    write: Callable[..., str]


class Plain(Notation):
    """A rule that builds the value itself, which the printer then knows how to write."""

    def __init__(self, rule: str) -> None:
        self.rule = rule

    def read(self, reader: Reader, value: Any) -> Any:
        return value

    write: Callable[..., Any] = getitem  # `p[value]`; a built-in function is not given `self`


class Checked(Plain):
    """A type or an attribute, which must be of some kind."""

    def __init__(self, rule: str, kind: Any, accepts: Callable[[Any], bool] | None = None) -> None:
        self.rule, self.kind, self.accepts = rule, kind, accepts

    def read(self, reader: Reader, value: Any) -> Any:
        if self.accepts and not self.accepts(value):
            raise reader.error("invalid kind of attribute specified")
        return reader.expect(value, self.kind)


class Listed(Notation):
    """Values between commas. The item's rule must be a single symbol."""

    def __init__(self, item: Notation) -> None:
        self.item = item
        self.rule = f"list{{{item.rule}}}"

    def read(self, reader: Reader, items: list[Any]) -> list[Any]:
        return items if type(self.item) is Plain else [self.item.read(reader, i) for i in items]

    def write(self, p: Speller, items: Sequence[Any]) -> str:
        write = self.item.write
        if len(items) == 1:
            return write(p, items[0])
        return ", ".join([write(p, item) for item in items])


class Number(Plain):
    def write(self, p: Speller, value: int) -> str:
        return str(value).lower()


class Bracketed(Plain):
    """`[1, %a]`"""

    def write(self, p: Printer, items: Sequence[Mixed]) -> str:
        return f"[{', '.join([str(i) if isinstance(i, int) else p[i] for i in items])}]"


class String(Notation):
    rule = "STRING"

    def read(self, reader: Reader, string: StringToken) -> str:
        return string.text

    def write(self, p: Speller, text: str) -> str:
        return quoted(text)


class Symbol(Notation):
    rule = "SYMBOL"

    def read(self, reader: Reader, symbol: Token) -> str:
        return str(symbol.value)

    def write(self, p: Speller, name: str) -> str:
        return spell_symbol(name)


class Case(Notation):
    """One of some words."""

    rule = "choice"

    def __init__(self, key: str, cases: Sequence[str]) -> None:
        self.key, self.cases = key, cases

    def read(self, reader: Reader, word: Token) -> str:
        return reader.choice(word, self.key, self.cases)

    def write(self, p: Speller, case: str | EnumAttr) -> str:
        return name_or_quoted(case if isinstance(case, str) else case.value)


class Cases(Notation):
    """`<nsw, nuw>`: an enumeration's attribute without its name, which may be written too."""

    rule = "cases"

    def __init__(self, enumeration: Enumeration) -> None:
        self.enumeration = enumeration

    def read(self, reader: Reader, written: list[Token] | Attribute) -> Attribute:
        if not isinstance(written, list):
            if not isinstance(written, EnumAttr) or written.enumeration is not self.enumeration:
                raise reader.error("invalid kind of attribute specified")
            return written
        try:
            return self.enumeration(*(word.value for word in written))
        except ValueError as error:
            raise reader.error(str(error), written[0]) from None

    def write(self, p: Speller, attribute: EnumAttr) -> str:
        return f"<{attribute.value}>"


class Signature(Notation):
    """`(f32, f32) -> f32`"""

    rule = "type"

    def read(self, reader: Reader, type: Type) -> tuple[Sequence[Type], Sequence[Type]]:
        function = reader.expect(type, FunctionType)
        return function.inputs, function.results

    def write(self, p: Speller, inputs: Sequence[Type], results: Sequence[Type]) -> str:
        return p[FunctionType(tuple(inputs), tuple(results))]


class ResultTypes(Plain):
    """After an arrow: `f32` or `(f32, i32)`."""

    def __init__(self) -> None:
        self.rule = "result_types"

    def write(self, p: Speller, types: Sequence[Type]) -> str:
        return spell_results(p, types)


class ResultList(ResultTypes):
    """As `ResultTypes`, but even a single type is printed in parentheses."""

    def write(self, p: Speller, types: Sequence[Type]) -> str:
        return f"({p.join(types)})"


class Dictionary(Plain):
    """It brings its own leading space, since it is mostly absent."""

    def write(self, p: Printer, entries: Mapping[str, Attribute]) -> str:
        return p.dictionary(entries, self.rule != "attributes")


BY_NAME: Mapping[str, Notation] = {
    "boolean": Number("boolean"),
    "integer": Number("integer"),
    "integers": Bracketed("integers"),
    "string": String(),
    "symbol": Symbol(),
    "type": Plain("type"),
}
"""Those that an `AttributeKind` can ask for."""
