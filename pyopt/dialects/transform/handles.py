"""Ops that make handles and parameters, or show a handle's payload."""

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm, TransformOp
from pyopt.dialects.transform.types import ANY_HANDLE, HANDLE, HANDLE_OR_PARAMETER, PARAMETER
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, BOOL, I64, STRING
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
)
from pyopt.ir.type_rules import derived, same_operands_and_result_type
from pyopt.syntax import CastForm


class Cast(CastForm, TransformOp, name="transform.cast"):
    """The same ops, under a handle of another type."""

    target = Operand(HANDLE)
    result = Result(HANDLE)


class SplitHandle(FunctionalForm, name="transform.split_handle"):
    """A handle for each entry of the target."""

    target = Operand(HANDLE_OR_PARAMETER)
    pass_through_empty_handle = Property(BOOL, default=True)
    fail_on_payload_too_small = Property(BOOL, default=True)
    overflow_result = OptionalProperty(I64)
    parts = Results(HANDLE_OR_PARAMETER)

    def verify_self(self) -> None:
        if self.overflow_result is not None and self.overflow_result not in range(len(self.parts)):
            raise self.error("overflow_result is not a valid result index")


class MergeHandles(TransformOp, name="transform.merge_handles"):
    """One handle with the entries of all."""

    syntax = "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)"
    traits = (same_operands_and_result_type,)

    deduplicate = Flag()
    handles = Operands(HANDLE_OR_PARAMETER)
    result = Result(HANDLE_OR_PARAMETER)


class GetParentOp(FunctionalForm, name="transform.get_parent_op"):
    """The nearest op around each target that meets the conditions."""

    isolated_from_above = Flag()
    allow_empty_results = Flag()
    deduplicate = Flag()
    op_name = OptionalProperty(STRING)
    nth_parent = Property(I64.where("whose value is positive", lambda n: n > 0), default=1)
    result = Result(HANDLE)


class _IndexedForm(FunctionalForm):
    syntax = f"$target `[` $number `]` {SIGNATURE}"

    number = Property(I64)
    result = Result(HANDLE)


class GetProducerOfOperand(_IndexedForm, name="transform.get_producer_of_operand"):
    """The op that defines an operand of each target."""

    number = Property(I64, "operand_number")


class GetConsumersOfResult(_IndexedForm, name="transform.get_consumers_of_result"):
    """The ops that use a result of the one target."""

    number = Property(I64, "result_number")


class ParamConstant(TransformOp, name="transform.param.constant"):
    """A parameter that holds one attribute."""

    syntax = "$value attr-dict `->` type($result)"

    value = Property(ANY_ATTRIBUTE)
    result = Result(PARAMETER)


class Print(TransformOp, name="transform.print"):
    """Prints each target, or else the whole payload."""

    syntax = "$target attr-dict (`:` type($target)^)?"

    title = OptionalProperty(STRING, "name")
    assume_verified = Flag()
    use_local_scope = Flag()
    skip_regions = Flag()
    target = OptionalOperand(HANDLE)


class EmitRemarkAt(TransformOp, name="transform.debug.emit_remark_at"):
    """Reports a remark at each op or value of the handle."""

    syntax = "$target `,` $message attr-dict `:` type($target)"

    message = Property(STRING)
    target = Operand(ANY_HANDLE)


class Select(FunctionalForm, name="transform.select"):
    """Those of the targets that have this name."""

    syntax = f"$op_name `in` $target {SIGNATURE}"

    op_name = Property(STRING)
    result = Result(HANDLE)


class NumAssociations(FunctionalForm, name="transform.num_associations"):
    """How many entries the handle has."""

    target = Operand(HANDLE_OR_PARAMETER)
    result = Result(PARAMETER)


class EmitParamAsRemark(TransformOp, name="transform.debug.emit_param_as_remark"):
    """Reports a parameter's attributes, at each op of a handle or else at this one."""

    syntax = """
        $param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type($param) (`,` type($anchor)^)?
    """

    param = Operand(PARAMETER)
    anchor = OptionalOperand(HANDLE)
    message = OptionalProperty(STRING)


class Replicate(TransformOp, name="transform.replicate"):
    """The entries of each handle, repeated once for each op of the `pattern`."""

    syntax = "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` type($handles)"
    traits = (
        derived("all of {handles, replicated} have same type", replicated=lambda handles: handles),
    )

    pattern = Operand(HANDLE)
    handles = Operands(HANDLE_OR_PARAMETER)
    replicated = Results(HANDLE_OR_PARAMETER)
