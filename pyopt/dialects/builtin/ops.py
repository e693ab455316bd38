"""The module, and the cast that stands for a conversion still to be made."""

from pyopt.ir import Block, Effect, Operation
from pyopt.ir.attribute_kinds import STRING
from pyopt.ir.fields import Operands, OptionalProperty, Results, SubRegion
from pyopt.ir.symbols import verify_symbol
from pyopt.syntax import CustomOp


class Module(CustomOp, name="builtin.module"):
    """Holds functions, globals and other symbols."""

    syntax = "(symbol($sym_name)^)? attr-dict-with-keyword $region"
    default_dialect = "builtin"
    is_isolated = is_symbol_table = has_graph_regions = True
    needs_terminators = False

    sym_name = OptionalProperty(STRING)
    sym_visibility = OptionalProperty(STRING)
    region = SubRegion("one", "bodyRegion")

    __slots__ = ("_linked",)

    @property
    def linked(self) -> list[Operation]:
        """Other files that passes may consult. They are never printed."""
        self._linked: list[Operation] = getattr(self, "_linked", [])
        return self._linked

    @property
    def body(self) -> Block:
        return self.region.entry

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
    """Stands for a change of types that a lowering has yet to make."""

    syntax = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"
    effects = Effect.NONE

    inputs = Operands()
    outputs = Results()

    def verify_self(self) -> None:
        if not self.outputs:
            raise self.error("expected at least one result for cast operation")
