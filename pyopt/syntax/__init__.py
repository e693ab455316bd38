"""Text to IR and back. Dialects import from here what their forms need."""

from pyopt.syntax.custom import Attributes as Attributes
from pyopt.syntax.custom import CastForm as CastForm
from pyopt.syntax.custom import CustomOp as CustomOp
from pyopt.syntax.custom import ForwardingForm as ForwardingForm
from pyopt.syntax.custom import NoOperandsForm as NoOperandsForm
from pyopt.syntax.formats.notations import Notation as Notation
from pyopt.syntax.grammar import rule as rule
from pyopt.syntax.parametric import DialectAttr as DialectAttr
from pyopt.syntax.parametric import DialectType as DialectType
from pyopt.syntax.printer import Printer as Printer
from pyopt.syntax.reader import Argument as Argument
from pyopt.syntax.reader import Reader as Reader
from pyopt.syntax.scanning import StringToken as StringToken
from pyopt.syntax.tokens import Token as Token
from pyopt.syntax.tokens import ValueRef as ValueRef
