"""Ops that hold a sequence of transforms, or run one."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pyopt.dialects.func import DICTIONARIES, FunctionLike
from pyopt.dialects.transform.base import SIGNATURE, TransformOp
from pyopt.dialects.transform.types import HANDLE, HANDLE_OR_PARAMETER
from pyopt.ir import Operation, Type, Value
from pyopt.ir.attribute_kinds import I32, AttributeKind, attribute_kind
from pyopt.ir.attributes import SymbolRefAttr
from pyopt.ir.blocks import blocks_of
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Results,
    SubRegion,
)
from pyopt.ir.symbols import nearest_symbol_table, symbol_name
from pyopt.ir.traits import verify_terminators
from pyopt.ir.types import FunctionType
from pyopt.syntax import Notation, Printer, Reader

SYMBOL = attribute_kind(SymbolRefAttr, "symbol reference attribute")
_MODES = {"propagate": 1, "suppress": 2}
FAILURE_MODE = AttributeKind[str](
    "Silenceable error propagation policy",
    lambda found: I32.accepts(found) and found.value in _MODES.values(),
    lambda found: list(_MODES)[found.value - 1],
    lambda mode: I32.wrap(_MODES[mode]),
    notation=tuple(_MODES),
)


class Yield(TransformOp, name="transform.yield"):
    """Ends a sequence, and gives its results."""

    syntax = "$handles attr-dict (`:` type($handles)^)?"
    is_terminator = True

    handles = Operands(HANDLE_OR_PARAMETER)


def _is_consumed(handle: Value) -> bool:
    return any(
        isinstance(user, TransformOp) and position in user.consumed_operands()
        for user, position in handle.uses
    )


def _consumed_arguments(op: Operation) -> list[int]:
    """The operands whose block arguments the op's body consumes."""
    arguments = (each for block in blocks_of(op) for each in block.arguments)
    return [
        each.index for each in arguments if each.index < len(op.operands) and _is_consumed(each)
    ]


class NamedSequence(FunctionLike, name="transform.named_sequence"):
    """A function of transforms. The interpreter starts at `@__transform_main`."""

    region = SubRegion(blocks="at most one")

    def is_marked(self, position: int, mark: Literal["consumed", "readonly"]) -> bool:
        return f"transform.{mark}" in self.argument_attributes(position)

    def unmarked_arguments(self) -> list[int]:
        positions = range(len(self.function_type.inputs))
        return [
            i
            for i in positions
            if not (self.is_marked(i, "consumed") or self.is_marked(i, "readonly"))
        ]

    def verify_self(self) -> None:
        super().verify_self()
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
            if self.unmarked_arguments():
                message = (
                    "must provide consumed/readonly status for arguments of external or called ops"
                )
                raise self.error(message, named=False)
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
            if not self.is_marked(argument.index, "readonly"):
                continue
            name = f"argument #{argument.index}"
            if self.is_marked(argument.index, "consumed"):
                raise self.error(f"{name} cannot be both readonly and consumed", named=False)
            if _is_consumed(argument):
                message = f"{name} is consumed in the body but is not marked as such"
                raise self.error(message, named=False)


def find_sequence(user: Operation, symbol: SymbolRefAttr) -> NamedSequence | None:
    found = nearest_symbol_table(user)
    for name in (symbol.root, *symbol.nested):
        members = found.regions[0].entry if found and found.is_symbol_table else ()
        found = next((op for op in members if symbol_name(op) == name), None)
    return found if isinstance(found, NamedSequence) else None


class Include(TransformOp, name="transform.include"):
    """Calls a named sequence. With `failures(suppress)`, steps that do not apply are skipped."""

    syntax = f"$target `failures` `(` $failures `)` `(` $arguments `)` {SIGNATURE}"

    target = Property(SYMBOL)
    failures = Property(FAILURE_MODE, "failure_propagation_mode")
    arg_attrs = OptionalProperty(DICTIONARIES)
    res_attrs = OptionalProperty(DICTIONARIES)
    arguments = Operands(HANDLE_OR_PARAMETER)
    outputs = Results(HANDLE_OR_PARAMETER)

    @property
    def callee(self) -> NamedSequence | None:
        return find_sequence(self, self.target)

    def consumed_operands(self) -> Sequence[int]:
        if (callee := self.callee) is None:
            return ()
        return [i for i in range(len(callee.arg_attrs or ())) if callee.is_marked(i, "consumed")]

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        if (callee := self.callee) is None:
            raise self.error("does not reference a named transform sequence")
        inputs, results = callee.function_type.inputs, callee.function_type.results
        if len(inputs) != len(self.arguments):
            raise self.error("incorrect number of operands for callee", named=False)
        callee.verify_argument_types(self)
        if len(results) != len(self.outputs):
            raise self.error("incorrect number of results for callee", named=False)
        if unmarked := callee.unmarked_arguments():
            message = "TransformOpInterface requires memory effects on operands to be specified"
            note = f"no effects specified for operand #{unmarked[0]}"
            raise self.error(message, named=False).with_note(self.location, note)


class Foreach(TransformOp, name="transform.foreach"):
    """Runs its body for each entry of the handles, side by side, and joins what it yields."""

    syntax = """
        operands oilist(`with_zip_shortest` $with_zip_shortest) `:` type(operands)
        (`->` type($outputs)^)? $region attr-dict
    """
    implicit_terminator = Yield

    with_zip_shortest = Flag()
    target = Operand(HANDLE_OR_PARAMETER)
    others = Operands(HANDLE_OR_PARAMETER)
    outputs = Results(HANDLE_OR_PARAMETER)
    region = SubRegion(blocks="one")

    def consumed_operands(self) -> Sequence[int]:
        return _consumed_arguments(self)

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)
        body = self.region.entry
        if len(body.arguments) != len(self.operands):
            raise self.error("expects the same number of targets as the body has block arguments")
        if tuple(argument.type for argument in body.arguments) != self.operand_types:
            raise self.error(
                "expects co-indexed targets and the body's block arguments to have the same "
                "op/value/param type"
            )
        if len(body.terminator.operands) != len(self.outputs):
            raise self.error(
                "expects the same number of results as the yield terminator has operands"
            )
        if body.terminator.operand_types != self.result_types:
            raise self.error(
                "expects co-indexed results and yield operands to have the same op/value/param type"
            )


class Bindings(Notation):
    """`%root : type` or `%root, %more : (types)`, and then any `-> types`."""

    rule = (
        'list{VALUE} ":" list{type} ["->" list{type}] | list{VALUE} ":" type_list'
        ' | "->" list{type} |'
    )

    def read(
        self, reader: Reader, first: Any = None, types: Any = None, results: Any = None
    ) -> tuple[Any, ...]:
        if types is None:
            return None, None, (), (), first or ()
        if isinstance(types[0], FunctionType):  # `(a, b) -> c` has been read as a function type
            types, results = types[0].inputs, [*types[0].results, *types[1:]]
        return first[0], types[:1], first[1:], types[1:], results or ()

    def write(
        self,
        p: Printer,
        root: Value | None,
        _: Any,
        more: list[Value],
        __: Any,
        results: list[Type],
    ) -> str:
        bound = [root, *more] if root else []
        types = f"({p.types(bound)})" if more else p.types(bound)
        head = f"{p.join(bound)} : {types}" if root else ""
        return f"{head} -> {p.join(results)}" if results else head


class InlineSequence(TransformOp, name="transform.sequence"):
    """Runs its body on the operands, or else on the whole payload."""

    syntax = """
        custom<Bindings>($root, type($root), $extra, type($extra), type($outputs))
        `failures` `(` $failures `)` attr-dict-with-keyword $region
    """
    notations = (Bindings,)
    default_dialect = "transform"
    implicit_terminator = Yield

    failures = Property(FAILURE_MODE, "failure_propagation_mode")
    root = OptionalOperand(HANDLE)
    extra = Operands(HANDLE_OR_PARAMETER)
    outputs = Results(HANDLE)
    region = SubRegion("one", "body")

    def consumed_operands(self) -> Sequence[int]:
        return _consumed_arguments(self)

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)
        body = self.region.entry
        if not body.arguments:
            raise self.error("expects the entry block to have at least one argument")
        if not HANDLE.accepts(body.argument_types[0]):
            raise self.error(
                "expects the first entry block argument to be of type implementing "
                "TransformHandleTypeInterface"
            )
        if self.operands and body.argument_types != self.operand_types:
            raise self.error(
                "expects the types of the block arguments to match those of the operands"
            )
        if body.terminator.operand_types != self.result_types:
            raise self.error(
                "expects the types of the terminator operands to match the types of the result"
            )
