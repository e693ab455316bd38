"""The module, and the cast that stands for a conversion still to be made."""

from typing import Any, Self

from pyopt.ir import Block, Effect, Operation, Region, Type, Value
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.constraints import STRING
from pyopt.ir.fields import Operands, OptionalProperty, Results, SubRegion
from pyopt.ir.symbols import verify_symbol
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token


class Module(CustomOp, name="builtin.module"):
    form = "_MODULE"
    default_dialect = "builtin"
    is_isolated = is_symbol_table = has_graph_regions = True
    needs_terminators = False

    sym_name = OptionalProperty(STRING)
    sym_visibility = OptionalProperty(STRING)
    region = SubRegion("one", "bodyRegion")

    __slots__ = ("linked",)

    def __init__(self, *parts: Any, **named: Any) -> None:
        super().__init__(*parts, **named)
        self.linked: list[Operation] = []  # other files that passes may consult; never printed

    @property
    def body(self) -> Block:
        return self.region.entry

    @classmethod
    def parse(
        cls, reader: Reader, name: Token | None, attributes: Attributes, region: Region
    ) -> Self:
        named = {"sym_name": name.value} if name else {}
        return cls.build(attributes, region=region if region.blocks else Region(Block()), **named)

    def print(self, p: Printer) -> str:
        name = "" if self.sym_name is None else f" {spell_symbol(self.sym_name)}"
        return f"{name}{p.attributes(self, 'sym_visibility', keyword=True)} {p.region(self.region)}"

    def verify_self(self) -> None:
        if self.body.arguments:
            raise self.error("region should have no arguments")
        if self.sym_name is not None:
            verify_symbol(self)
        for name in sorted(self.attributes):
            if "." not in name:
                raise self.error(
                    f"can only contain attributes with dialect-prefixed names, found: '{name}'"
                )


class UnrealizedConversionCast(CustomOp, name="builtin.unrealized_conversion_cast"):
    form = "_CONVERSION_CAST"
    effects = Effect.NONE

    inputs = Operands()
    outputs = Results()

    @classmethod
    def parse(
        cls, reader: Reader, inputs: list[Value] | None, types: list[Type], attributes: Attributes
    ) -> Self:
        return cls.build(attributes, inputs=inputs, outputs=types)

    def print(self, p: Printer) -> str:
        inputs = f" {p.typed(self.inputs)}" if self.inputs else ""
        return f"{inputs} to {p.types(self.outputs)}{p.attributes(self)}"

    def verify_self(self) -> None:
        if not self.outputs:
            raise self.error("expected at least one result for cast operation")
