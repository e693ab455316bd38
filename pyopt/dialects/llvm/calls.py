"""Calls, by name or through a pointer."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pyopt.dialects.func.signatures import HasParameters, Parameter, parameter_attributes
from pyopt.dialects.llvm.attributes import (
    ALIASING,
    CONVENTION,
    CONVENTIONS,
    TAIL_CALL,
    TAIL_CALLS,
    HasFastMath,
    opaque_properties,
)
from pyopt.dialects.llvm.bundles import HasBundles, bundle_fields
from pyopt.dialects.llvm.function import SIGNATURE, Func
from pyopt.dialects.llvm.globals import may_name_an_alias
from pyopt.dialects.llvm.keywords import print_attributes, print_keywords, read_keywords
from pyopt.dialects.llvm.types import ANY_TYPE, FunctionType, PointerType, void
from pyopt.ir import Operation, Type, Value
from pyopt.ir.attribute_kinds import SYMBOL_NAME
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.fields import SEGMENT_SIZES, Operands, OptionalProperty, Property, Results
from pyopt.ir.interfaces import CallLike
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token, ValueRef


@opaque_properties(f"""
    {ALIASING} always_inline branch_weights convergent inline_hint memory_effects no_inline
    no_unwind will_return
""")
class Call(CustomOp, HasParameters, HasFastMath, HasBundles, CallLike, name="llvm.call"):
    """Calls a function.

    Without a `callee`, its first operand is the address to call.
    """

    form = "_LLVM_CALL"

    callee = OptionalProperty(SYMBOL_NAME)
    variadic_type = OptionalProperty(SIGNATURE, "var_callee_type")
    convention = Property(CONVENTION, "CConv", "ccc")
    tail = Property(TAIL_CALL, "TailCallKind", "none")
    callee_operands = Operands(ANY_TYPE)
    bundle_operands = Operands(ANY_TYPE)
    outputs = Results(ANY_TYPE)

    @classmethod
    def create(cls, function: Func, arguments: Sequence[Value]) -> Self:
        type = function.function_type
        return cls.build(
            callee=function.sym_name,
            callee_operands=arguments,
            variadic_type=type if type.is_variadic else None,
            outputs=type.results,
        )

    @property
    def arguments(self) -> list[Value]:
        return self.callee_operands[1:] if self.callee is None else self.callee_operands

    @property
    def callee_name(self) -> str | None:
        """What an operand bundle asks of the callee is not known."""
        return None if self.bundle_operands else self.callee

    @classmethod
    def parse(
        cls,
        reader: Reader,
        words: list[Token],
        callee: Token | ValueRef,
        refs: list[ValueRef] | None,
        variadic_type: Type | None,
        bundles: list[Any] | None,
        attributes: Attributes,
        pointer: Type | None,
        typed: list[Any] | None,
        results: list[Parameter],
    ) -> Self:
        inputs = [Parameter(None, *each) for each in typed or ()]
        operands = reader.values(refs, [each.type for each in inputs])
        if isinstance(callee, ValueRef) != (pointer is not None):
            kind, count = (
                ("direct", "1 trailing type") if pointer else ("indirect", "2 trailing types")
            )
            raise reader.error(f"expected {kind} call to have {count}")
        if len(results) > 1:
            raise reader.error("expected function with 0 or 1 result")
        if any(each.type is void for each in results):
            raise reader.error("expected a non-void result type")
        if pointer and isinstance(callee, ValueRef):
            operands.insert(0, reader.value(callee, pointer))
        return cls.build(
            attributes,
            callee=None if pointer else callee.value,
            callee_operands=operands,
            variadic_type=variadic_type and reader.expect(variadic_type, FunctionType),
            outputs=[each.type for each in results],
            **bundle_fields(bundles),
            **parameter_attributes(inputs, results),
            **read_keywords(reader, words, convention=CONVENTIONS, tail=TAIL_CALLS),
        )

    def print(self, p: Printer) -> str:
        arguments = self.arguments
        if self.callee is None:
            callee, pointer = p[self.operands[0]], f"{p[self.operands[0].type]}, "
        else:
            callee, pointer = spell_symbol(self.callee), ""
        inputs = self.print_arguments(p, [argument.type for argument in arguments])
        written = "callee", "var_callee_type", "CConv", "TailCallKind", "arg_attrs", "res_attrs"
        return (
            f"{print_keywords(self, 'convention', 'tail')} {callee}({p.join(arguments)})"
            + (f" vararg({p[self.variadic_type]})" if self.variadic_type else "")
            + self.print_bundles(p)
            + print_attributes(p, self, *written, *self.bundle_keys, SEGMENT_SIZES)
            + f" : {pointer}({', '.join(inputs)})"
            + (self.print_results(p, self.result_types) or " -> ()")
        )

    def verify_self(self) -> None:
        self.verify_bundles()
        if len(self.results) > 1:
            raise self.error("result group starting at #0 requires 0 or 1 element")
        if self.callee is None:
            if not self.callee_operands:
                raise self.error("must have either a `callee` attribute or at least an operand")
            if not isinstance(pointer := self.operands[0].type, PointerType):
                raise self.error(f"indirect call expects a pointer as callee: '{pointer}'")
        if self.variadic_type:
            if not self.variadic_type.is_variadic:
                raise self.error("expected var_callee_type to be a variadic function type")
            self._verify_against(self.variadic_type)

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        if self.callee is None:
            return
        if isinstance(function := symbols.get(self.callee), Func):
            if function.function_type.is_variadic and not self.variadic_type:
                raise self.error("missing var_callee_type attribute for vararg call")
            self._verify_against(function.function_type)
        elif function:
            raise self.error(f"'{self.callee}' does not reference a valid LLVM function or IFunc")
        elif not may_name_an_alias(self):
            raise self.error(f"'{self.callee}' does not reference a symbol in the current scope")

    def _verify_against(self, type: FunctionType) -> None:
        given, count = [each.type for each in self.arguments], len(type.inputs)
        if len(given) < count or (len(given) > count and not type.is_variadic):
            wanted = (
                "varargs callee (expecting at least" if type.is_variadic else "callee (expecting"
            )
            raise self.error(f"incorrect number of operands ({len(given)}) for {wanted}: {count})")
        for position, (found, declared) in enumerate(zip(given, type.inputs, strict=False)):
            if found is not declared:
                raise self.error(
                    f"operand type mismatch for operand {position}: '{found}' != '{declared}'"
                )
        if type.results and not self.results:
            raise self.error("expected function call to produce a value")
        if self.results and not type.results:
            raise self.error("calling function with void result must not produce values")
        if self.result_types != type.results:
            raise self.error(f"result type mismatch: '{self.result.type}' != '{type.result}'")
