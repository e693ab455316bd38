"""Function definitions, and the return from one."""

from typing import Any, Self

from pyopt.dialects.func.signatures import HasParameters, Parameter, parameter_attributes
from pyopt.dialects.llvm.attributes import (
    CONVENTION,
    CONVENTIONS,
    LINKAGE,
    LINKAGES,
    UNNAMED_ADDRESS,
    UNNAMED_ADDRESSES,
    VISIBILITIES,
    VISIBILITY,
    opaque_properties,
)
from pyopt.dialects.llvm.keywords import print_attributes, print_keywords, read_keywords
from pyopt.dialects.llvm.types import ANY_TYPE, FunctionType, is_compatible, void, without_ellipsis
from pyopt.ir import Block, Effect, Operation, Region
from pyopt.ir.attribute_kinds import I64, STRING, type_kind
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.fields import OptionalOperand, OptionalProperty, Property, SubRegion
from pyopt.ir.interfaces import CallableLike
from pyopt.ir.symbols import verify_symbol
from pyopt.syntax import Argument, Attributes, CustomOp, Printer, Reader, Token

SIGNATURE = type_kind(FunctionType, "type attribute of LLVM function type")


@opaque_properties("comdat dso_local section")
class GlobalValue(CustomOp):
    """A function or a variable."""

    is_isolated = True

    sym_name = Property(STRING)
    linkage = Property(LINKAGE, default="external")
    visibility = Property(VISIBILITY, "visibility_", "default")
    unnamed_addr = OptionalProperty(UNNAMED_ADDRESS, default="none")
    alignment = OptionalProperty(I64)
    region = SubRegion()

    @property
    def body(self) -> Block:
        return self.region.entry


@opaque_properties("""
    always_inline arm_in_za arm_inout_za arm_locally_streaming arm_new_za arm_out_za
    arm_preserves_za arm_streaming arm_streaming_compatible convergent denormal_fp_math
    denormal_fp_math_f32 fp_contract frame_pointer function_entry_count garbageCollector
    inline_hint instrument_function_entry instrument_function_exit intel_reqd_sub_group_size
    memory_effects no_infs_fp_math no_inline no_nans_fp_math no_signed_zeros_fp_math no_unwind
    optimize_none passthrough personality prefer_vector_width reciprocal_estimates
    reqd_work_group_size target_cpu target_features tune_cpu uwtable_kind vec_type_hint
    vscale_range will_return work_group_size_hint
""")
class Func(GlobalValue, HasParameters, CallableLike, name="llvm.func"):
    """Defines or declares a function."""

    form = "_LLVM_FUNCTION"
    is_allocation_scope = True

    function_type = Property(SIGNATURE)
    convention = Property(CONVENTION, "CConv", "ccc")
    sym_visibility = OptionalProperty(STRING)

    @property
    def is_declaration(self) -> bool:
        return not self.region.blocks

    @property
    def callable_region(self) -> Region | None:
        """The linker may put another body in the place of a weak one."""
        return None if self.linkage in ("weak", "linkonce") else super().callable_region

    def returns(self) -> list[Operation]:
        return [end for end in super().returns() if isinstance(end, Return)]

    @classmethod
    def parse_head(
        cls,
        reader: Reader,
        words: list[Token],
        name: Token,
        written: list[Any] | None,
        results: list[Parameter] | None,
        attributes: Attributes,
    ) -> tuple[Attributes, dict[str, Any]]:
        (inputs, is_variadic), results = without_ellipsis(reader, written), results or []
        if len(results) > 1:
            raise reader.error(
                "failed to construct function type: expected zero or one function result"
            )
        for noun, parameters in ("arguments", inputs), ("results", results):
            if not all(is_compatible(each.type) for each in parameters):
                raise reader.error(
                    f"failed to construct function type: expected LLVM type for function {noun}"
                )
        reader.name_arguments([Argument(p.ref, p.type, p.location) for p in inputs if p.ref])
        types = results[0].type if results else void, tuple(p.type for p in inputs), is_variadic
        return attributes, {
            "sym_name": name.value,
            "function_type": FunctionType.parse(reader, types),
            **parameter_attributes(inputs, results),
            **read_keywords(
                reader,
                words,
                linkage=LINKAGES,
                visibility=VISIBILITIES,
                unnamed_addr=UNNAMED_ADDRESSES,
                convention=CONVENTIONS,
            ),
        }

    @classmethod
    def parse(
        cls, reader: Reader, head: tuple[Attributes, dict[str, Any]], body: Region | None
    ) -> Self:
        reader.name_arguments(())  # a declaration leaves them unused
        attributes, fields = head
        return cls.build(attributes, region=body or Region(), **fields)

    def print(self, p: Printer) -> str:
        type = self.function_type
        inputs = self.print_arguments(p, type.inputs, None if self.is_declaration else self.body)
        written = "sym_name", "function_type", "arg_attrs", "res_attrs"
        words = "linkage", "visibility_", "unnamed_addr", "CConv"
        head = (
            print_keywords(self, "linkage", "visibility", "unnamed_addr", "convention")
            + f" {spell_symbol(self.sym_name)}({', '.join(inputs + ['...'] * type.is_variadic)})"
            + self.print_results(p, type.results)
            + print_attributes(p, self, *written, *words, keyword=True)
        )
        return head if self.is_declaration else f"{head} {p.region(self.region, arguments=False)}"

    def verify_self(self) -> None:
        verify_symbol(self)
        if self.linkage == "common":
            raise self.error("functions cannot have 'common' linkage")
        if self.is_declaration:
            if self.linkage not in ("external", "extern_weak"):
                raise self.error("external functions must have 'external' or 'extern_weak' linkage")
        elif self.body.argument_types != (inputs := self.function_type.inputs):
            raise self.error(
                f"entry block must have {len(inputs)} arguments to match function signature"
            )


class Return(CustomOp, name="llvm.return"):
    """Returns from a function."""

    syntax = "attr-dict ($value^ `:` type($value))?"
    is_terminator = True
    effects = Effect.NONE

    value = OptionalOperand(ANY_TYPE)

    def verify_self(self) -> None:
        function = self.enclosing(Func)
        if function and self.operand_types != (wanted := function.function_type.results):
            problem = "mismatching result types" if self.operands else "expected 1 operand"
            error = self.error(problem if wanted else "expected no operands")
            raise error.with_note(function.location, "when returning from function")
