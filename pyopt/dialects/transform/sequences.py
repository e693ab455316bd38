"""Named sequences of transforms, and including one in another."""

from collections.abc import Mapping, Sequence
from typing import Self

from pyopt.dialects.func import FunctionLike
from pyopt.dialects.transform.base import (
    HANDLE_OR_PARAMETER,
    OptionalOperandsForm,
    Signature,
    TransformOp,
)
from pyopt.ir import Operation
from pyopt.ir.attributes import SymbolRefAttr
from pyopt.ir.constraints import I32, AttributeKind, attribute_kind
from pyopt.ir.fields import Operands, Property, Results, SubRegion
from pyopt.ir.symbols import nearest_symbol_table, symbol_name
from pyopt.syntax import Printer, Reader, Token, ValueRef

_MODES = {"propagate": 1, "suppress": 2}
_FAILURE_MODE = AttributeKind[str](
    "Silenceable error propagation policy",
    lambda found: I32.accepts(found) and found.value in _MODES.values(),
    lambda found: list(_MODES)[found.value - 1],
    lambda mode: I32.wrap(_MODES[mode]),
)


class Yield(OptionalOperandsForm, name="transform.yield"):
    is_terminator = True

    handles = Operands(HANDLE_OR_PARAMETER)


class NamedSequence(FunctionLike, name="transform.named_sequence"):
    region = SubRegion(blocks="at most one")

    def consumes_argument(self, position: int) -> bool:
        return "transform.consumed" in self.argument_attributes(position)

    def verify(self) -> None:
        super().verify()
        table = nearest_symbol_table(self)
        if table and "transform.with_named_sequence" not in table.attributes:
            message = (
                "expects the parent symbol table to have the "
                "'transform.with_named_sequence' attribute"
            )
            raise self.error(message, named=False).with_note(
                table.location, "symbol table operation"
            )

    def verify_regions(self) -> None:
        if self.is_declaration:
            return
        end, results = self.body.terminator, self.function_type.results
        if not isinstance(end, Yield):
            error = self.error("expected 'transform.yield' as terminator", named=False)
            raise error.with_note(end.location, "terminator")
        if len(end.handles) != len(results):
            message = "expected terminator to have as many operands as the parent op has results"
            raise end.error(message, named=False)
        for position, (given, wanted) in enumerate(zip(end.operand_types, results, strict=True)):
            if given is not wanted:
                raise end.error(
                    f"the type of the terminator operand #{position} must match the type of the "
                    f"corresponding parent op result ('{given}' vs '{wanted}')",
                    named=False,
                )
        self._verify_consumption()

    def _verify_consumption(self) -> None:
        for argument in self.body.arguments:
            name, marked = f"argument #{argument.index}", self.consumes_argument(argument.index)
            if marked and "transform.readonly" in self.argument_attributes(argument.index):
                raise self.error(f"{name} cannot be both readonly and consumed", named=False)
            if not marked and any(
                isinstance(user, TransformOp) and position in user.consumed_operands()
                for user, position in argument.uses
            ):
                message = f"{name} is consumed in the body but is not marked as such"
                raise self.error(message, named=False)


class Include(TransformOp, name="transform.include"):
    form = "_TRANSFORM_INCLUDE"
    in_syntax = ("target", "failure_propagation_mode")

    target = Property(attribute_kind(SymbolRefAttr, "symbol reference attribute"))
    failures = Property(_FAILURE_MODE, "failure_propagation_mode")
    arguments = Operands(HANDLE_OR_PARAMETER)
    outputs = Results(HANDLE_OR_PARAMETER)

    @property
    def callee(self) -> NamedSequence | None:
        found = nearest_symbol_table(self)
        for name in (self.target.root, *self.target.nested):
            members = found.regions[0].entry if found and found.is_symbol_table else ()
            found = next((op for op in members if symbol_name(op) == name), None)
        return found if isinstance(found, NamedSequence) else None

    def consumed_operands(self) -> Sequence[int]:
        callee = self.callee
        count = len(callee.arg_attrs or ()) if callee else 0
        return [i for i in range(count) if callee and callee.consumes_argument(i)]

    @classmethod
    def parse(
        cls,
        reader: Reader,
        target: SymbolRefAttr,
        mode: Token,
        refs: list[ValueRef] | None,
        signature: Signature,
    ) -> Self:
        if mode.value not in _MODES:
            message = f'invalid failure_propagation_mode attribute specification: "{mode.value}"'
            raise reader.error(message, mode)
        return cls.from_signature(reader, refs, signature, target=target, failures=mode.value)

    def print(self, p: Printer) -> str:
        call = f"{p[self.target]} failures({self.failures}) ({p.join(self.arguments)})"
        return f" {call}{self.print_signature(p)}"

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        if (callee := self.callee) is None:
            raise self.error("does not reference a named transform sequence")
        inputs, results = callee.function_type.inputs, callee.function_type.results
        if len(inputs) != len(self.arguments):
            raise self.error("incorrect number of operands for callee", named=False)
        for position, (wanted, given) in enumerate(zip(inputs, self.operand_types, strict=True)):
            if given is not wanted:
                raise self.error(
                    f"operand type mismatch: expected operand type '{wanted}', "
                    f"but provided '{given}' for operand number {position}"
                )
        if len(results) != len(self.outputs):
            raise self.error("incorrect number of results for callee", named=False)
