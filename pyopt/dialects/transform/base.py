"""What all transform ops share, and their most common formats.

The first paragraph of an op's docstring describes it in `docs/transform-ops.md`.
"""

from collections.abc import Sequence
from typing import ClassVar

from pyopt.dialects.transform.types import HANDLE
from pyopt.ir import Type
from pyopt.ir.fields import Operand, Result
from pyopt.ir.types import FunctionType
from pyopt.syntax import CustomOp, Notation, Printer, Reader

SIGNATURE = "attr-dict `:` functional-type(operands, results)"
"""How nearly every format ends."""


class Signature(Notation):
    """`(type) -> types`, or just the operand's type if there is no result."""

    rule = "type"

    def read(self, reader: Reader, type: Type) -> tuple[Sequence[Type], Sequence[Type]]:
        return (type.inputs, type.results) if isinstance(type, FunctionType) else ([type], [])

    def write(self, p: Printer, operand: Type, results: Type | Sequence[Type]) -> str:
        listed = (results,) if isinstance(results, Type) else tuple(results)
        return p[FunctionType((operand,), listed) if listed else operand]


class TransformOp(CustomOp):
    """A step of a transform script. Its operands and results are handles to the payload."""

    consumes: ClassVar[Sequence[int]] = ()  # the operands whose payload it may destroy
    allows_repeated_targets: ClassVar[bool] = False  # in a handle that it consumes

    def consumed_operands(self) -> Sequence[int]:
        return self.consumes

    def result_names(self) -> Sequence[str]:
        """An op with several fields for results shows their names."""
        names = [""] * len(self.results)
        for group in self.schema.results if len(self.schema.results) > 1 else ():
            for result in self.results[group.span(self)][:1]:
                names[result.index] = group.name
        return names


class FunctionalForm(TransformOp):
    """`op %target : (type) -> types`"""

    syntax = f"$target {SIGNATURE}"

    target = Operand(HANDLE)


class ReplacingForm(FunctionalForm):
    """Replaces each target by another op, and gives a handle to those."""

    consumes = (0,)

    result = Result(HANDLE)


class InPlaceForm(TransformOp):
    """`op %target : type`"""

    syntax = "$target attr-dict `:` type($target)"

    target = Operand(HANDLE)


class ApplyForm(InPlaceForm):
    """`op to %target : type`"""

    syntax = "`to` $target attr-dict `:` type($target)"


class PatternDescriptor(CustomOp):
    """Stands for a set of patterns inside `transform.apply_patterns`. Its fields are options."""

    syntax = "attr-dict"

    patterns: ClassVar[str] = ""  # a plugin's op names its set here, as "module:member"
