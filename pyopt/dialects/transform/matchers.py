"""Ops that search the payload with named sequences. A matcher fails on an op that it rejects."""

from collections.abc import Mapping, Sequence

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm, InPlaceForm, TransformOp
from pyopt.dialects.transform.sequences import SYMBOL, NamedSequence, find_sequence
from pyopt.dialects.transform.types import HANDLE, HANDLE_OR_PARAMETER, PARAMETER, sorts_of
from pyopt.ir import Operation
from pyopt.ir.attribute_kinds import STRING, array_of, numbered_cases
from pyopt.ir.attributes import SymbolRefAttr
from pyopt.ir.fields import Flag, Operand, Operands, Property, Result, Results
from pyopt.ir.type_rules import all_types_match
from pyopt.ir.types import i32
from pyopt.syntax import Notation, Printer, Reader

_SYMBOLS = array_of(SYMBOL, "symbol ref array attribute")


class MatchOperationName(InPlaceForm, name="transform.match.operation_name"):
    """Fails unless the one target has one of these names."""

    syntax = "$target $op_names attr-dict `:` type($target)"

    op_names = Property(array_of(STRING, "string array attribute"))


class MatchParameters(TransformOp, name="transform.match.param.cmpi"):
    """Fails unless each integer of a parameter compares so with that of the reference."""

    syntax = "$predicate $param `,` $reference attr-dict `:` type($param)"
    traits = (all_types_match("param", "reference"),)

    predicate = Property(numbered_cases(("eq", "ne", "lt", "le", "gt", "ge"), i32))
    param = Operand(PARAMETER)
    reference = Operand(PARAMETER)


class CollectMatching(FunctionalForm, name="transform.collect_matching"):
    """What a matcher yields for each op inside the targets that it accepts."""

    syntax = f"$matcher `in` $target {SIGNATURE}"

    matcher = Property(SYMBOL)
    outputs = Results(HANDLE_OR_PARAMETER)

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        matcher = _matcher(self, self.matcher)
        if sorts_of(matcher.function_type.results) != sorts_of(self.result_types):
            raise self.error("expected the matcher to yield what the op gives", named=False)


class Cases(Notation):
    """`@matcher -> @action`, a line for each."""

    rule = "list{transform_case}"

    def read(self, reader: Reader, cases: list[list[SymbolRefAttr]]) -> tuple[object, ...]:
        return tuple(zip(*cases, strict=True))

    def write(
        self, p: Printer, matchers: Sequence[SymbolRefAttr], actions: Sequence[SymbolRefAttr]
    ) -> str:
        cases = zip(matchers, actions, strict=False)
        return ", ".join(
            f"\n{p.indent}    {p[matcher]} -> {p[action]}" for matcher, action in cases
        )


class ForeachMatch(FunctionalForm, name="transform.foreach_match"):
    """For each op inside the targets, runs the action of the first matcher that accepts it."""

    syntax = f"""
        oilist(`restrict_root` $restrict_root | `flatten_results` $flatten_results)
        `in` $target (`,` $forwarded^)? custom<Cases>($matchers, $actions) {SIGNATURE}
    """
    notations = (Cases,)
    consumes = (0,)

    forwarded = Operands(HANDLE_OR_PARAMETER)
    restrict_root = Flag()
    flatten_results = Flag()
    matchers = Property(_SYMBOLS)
    actions = Property(_SYMBOLS)
    updated_root = Result(HANDLE)
    yielded = Results(HANDLE_OR_PARAMETER)

    def verify_self(self) -> None:
        if len(self.matchers) != len(self.actions):
            raise self.error("expected the same number of matchers and actions")
        if not self.matchers:
            raise self.error("expected at least one match/action pair")

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        for matcher_name, name in zip(self.matchers, self.actions, strict=True):
            matcher = _matcher(self, matcher_name)
            if (action := find_sequence(self, name)) is None:
                raise self.error(f"unresolved action symbol {name}", named=False)
            if sorts_of(matcher.function_type.results) != sorts_of(action.function_type.inputs):
                message = f"mismatching results and arguments between {matcher_name} (matcher)"
                raise self.error(f"{message} and {name} (action)", named=False)
            if sorts_of(action.function_type.results) != sorts_of(self.result_types[1:]):
                message = f"the results of the action {name} do not match the op's extra results"
                raise self.error(message, named=False)


def _matcher(op: Operation, name: SymbolRefAttr) -> NamedSequence:
    """It takes an op and then the other operands, and changes nothing."""
    if (matcher := find_sequence(op, name)) is None:
        raise op.error(f"unresolved matcher symbol {name}", named=False)
    if sorts_of(matcher.function_type.inputs) != sorts_of(op.operand_types):
        raise op.error(
            f"the arguments of the matcher {name} do not match the operands", named=False
        )
    if not all(matcher.is_marked(i, "readonly") for i in range(len(op.operands))):
        raise op.error("expected the matcher argument to be marked readonly", named=False)
    return matcher
