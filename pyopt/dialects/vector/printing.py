"""Writing to standard output."""

from typing import Self

from pyopt.dialects.vector.common import VECTOR
from pyopt.ir import Effect, Value
from pyopt.ir.attribute_kinds import STRING, case_kind
from pyopt.ir.constraints import FLOAT, INDEX, INTEGER
from pyopt.ir.enums import Enumeration
from pyopt.ir.fields import OptionalOperand, OptionalProperty, Property
from pyopt.ir.traits import holds
from pyopt.syntax import CustomOp

PUNCTUATION = Enumeration(
    "vector.punctuation",
    ("no_punctuation", "newline", "comma", "open", "close"),
    "::mlir::vector::PrintPunctuation",
)


class Print(CustomOp, name="vector.print"):
    """Prints a value and then its `punctuation`, or else a string as it is."""

    syntax = """
        ($source^ `:` type($source))? oilist(`str` $text | `punctuation` $punctuation) attr-dict
    """
    traits = (
        holds(
            "`source` or `punctuation` are not set when printing strings",
            lambda op: op.text is None or (not op.source and op.punctuation == "newline"),
        ),
    )
    effects = Effect.WRITE

    source = OptionalOperand(VECTOR | INTEGER | INDEX | FLOAT)
    punctuation = Property(case_kind(PUNCTUATION), default="newline")
    text = OptionalProperty(STRING, "stringLiteral")

    @classmethod
    def create(cls, source: Value | None = None, punctuation: str = "newline") -> Self:
        return cls.build(source=source, punctuation=punctuation)
