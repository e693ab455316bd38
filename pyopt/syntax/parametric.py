"""A dialect's own types and attributes: values with fields, written `!dialect.name<fields>`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pyopt.ir import Attribute, Type
from pyopt.ir.registry import register_symbol
from pyopt.ir.spelling import Spelled, Speller
from pyopt.syntax.custom import format_of, parse_by_format
from pyopt.syntax.formats.notations import Notation
from pyopt.syntax.formats.parameters import ParameterFormat

if TYPE_CHECKING:
    pass


class Parametric(Spelled):
    """Declare the fields as in a dataclass, and what follows the name as a `syntax`.

    An irregular one has a `form` that extends the rule `parameters`, `parse` and `spell_fields`.
    """

    sigil: ClassVar[str]
    name: ClassVar[str]
    syntax: ClassVar[str] = ""
    notations: ClassVar[Sequence[type[Notation]]] = ()
    form: ClassVar[str]
    parse: ClassVar[Callable[..., Any]] = classmethod(parse_by_format)  # type: ignore[assignment]
    format_class: ClassVar[type[ParameterFormat]] = ParameterFormat

    def __init_subclass__(cls, name: str = "") -> None:
        super().__init_subclass__()
        if name:
            cls.name = name
            register_symbol(cls.sigil + name, cls)

    def __post_init__(self) -> None:
        self.verify()

    def verify(self) -> None:
        """Raise `ValueError` if the fields are malformed. The reader adds the location."""

    def spell_fields(self, p: Speller) -> str:
        """The text after the name."""
        text: str = format_of(type(self)).elements.write(p, self)
        return text

    def spell(self, p: Speller) -> str:
        return f"{self.sigil}{self.name}{self.spell_fields(p)}"


class DialectType(Parametric, Type):
    """`class Poly(DialectType, name="poly.poly")`. Any such type may be a tensor's element."""

    sigil = "!"
    fits_in_memref: ClassVar[bool] = False
    fits_in_vector: ClassVar[bool] = False


class DialectAttr(Parametric, Attribute):
    """`class Ring(DialectAttr, name="poly.ring")`"""

    sigil = "#"
