"""Text to IR and back. Dialects import from here what their forms need."""

from pyopt.syntax.custom import Attributes, CastForm, CustomOp, ForwardingForm, NoOperandsForm
from pyopt.syntax.formats.notations import Notation
from pyopt.syntax.grammar import rule
from pyopt.syntax.parametric import DialectAttr, DialectType
from pyopt.syntax.printer import Printer
from pyopt.syntax.reader import Argument, Reader
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.tokens import Token, ValueRef

__all__ = [
    "Argument",
    "Attributes",
    "CastForm",
    "CustomOp",
    "DialectAttr",
    "DialectType",
    "ForwardingForm",
    "NoOperandsForm",
    "Notation",
    "Printer",
    "Reader",
    "StringToken",
    "Token",
    "ValueRef",
    "rule",
]
