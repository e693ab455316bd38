"""The syntax that `linalg.map`, `reduce`, `transpose` and `broadcast` share."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Self

from pyopt.dialects.linalg.named import ParsedOperands
from pyopt.dialects.linalg.structured import PARALLEL, StructuredOp, print_operands, tensor_types
from pyopt.ir import Region
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.constraints import MEMREF, RANKED_TENSOR, TENSOR
from pyopt.ir.fields import Results, SubRegion
from pyopt.syntax import Attributes, Printer, Reader, Token, rule

RANKED = MEMREF | RANKED_TENSOR


class OperandsAndList(NamedTuple):
    """`ins(...) outs(...) name = [0, 1] {attributes}`, where all from the name on may be absent."""

    operands: ParsedOperands
    name: str = ""
    numbers: Sequence[int] = ()
    attributes: Attributes = None


@rule
def linalg_listed_operands(
    reader: Reader,
    operands: ParsedOperands,
    name: Sequence[Token] = (),
    numbers: Sequence[int] = (),
    attributes: Attributes = None,
) -> OperandsAndList:
    return OperandsAndList(operands, name[0].value if name else "", numbers, attributes)


class Primitive(StructuredOp):
    """`op ins(...) outs(...) name = [0, 1] {attributes}`, with the results that the inits imply."""

    list_name: ClassVar[str] = ""
    accepts_refined_operands = False  # the other operands must follow suit

    outputs = Results(TENSOR)
    region = SubRegion("one")

    @property
    def iterator_types(self) -> Sequence[str]:
        return (PARALLEL,) * self.inits[0].ranked_type.rank

    @classmethod
    def from_parsed(
        cls, reader: Reader, parsed: OperandsAndList, leading: Attributes = None
    ) -> Self:
        """The op with an empty region."""
        if parsed.name != cls.list_name:
            raise reader.error_ahead(f"expected '{cls.list_name or '('}'")
        inputs, inits, attributes = parsed.operands
        attributes |= {**(parsed.attributes or {}), **(leading or {})}
        if parsed.name:
            attributes[parsed.name] = I64_ARRAY.wrap(parsed.numbers)
        return cls(inputs + inits, tensor_types(inits), attributes, [Region()])

    def print(self, p: Printer) -> str:
        text = print_operands(p, self.inputs, self.inits)
        if self.list_name:
            text += f" {self.list_name} = [{p.mixed(getattr(self, self.list_name))}] "
        return text + p.attributes(self)
