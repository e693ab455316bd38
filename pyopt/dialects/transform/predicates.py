"""`match.structured`, and the ops inside it that test a structured op or take something from it."""

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm, Signature, TransformOp
from pyopt.dialects.transform.sequences import FAILURE_MODE
from pyopt.dialects.transform.types import (
    ANY_HANDLE,
    HANDLE,
    HANDLE_OR_PARAMETER,
    PARAMETER,
    VALUE_HANDLE,
    AffineMapParamType,
)
from pyopt.dialects.transform.values import POSITIONS, AtPositions
from pyopt.ir import Operation
from pyopt.ir.attribute_kinds import I64, I64_ARRAY, STRING, array_of
from pyopt.ir.constraints import exactly
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Result,
    Results,
    SubRegion,
)
from pyopt.ir.traits import verify_terminators

_NAME = "transform.match.structured"
_CAPTURES = "custom<Signature>(type($target), type($outputs))"


class MatchYield(TransformOp, name=f"{_NAME}.yield"):
    """Ends a `match.structured`, and gives its results."""

    syntax = "$handles attr-dict (`:` type($handles)^)?"
    is_terminator = True

    handles = Operands(HANDLE_OR_PARAMETER)


class MatchStructured(FunctionalForm, name=_NAME):
    """Fails unless the one target is a structured op that passes every test in the body."""

    syntax = f"""
        (`failures` `(` $failures^ `)`)? $target `:` {_CAPTURES} attr-dict-with-keyword $region
    """
    notations = (Signature,)
    implicit_terminator = MatchYield

    failures = OptionalProperty(FAILURE_MODE, "failure_propagation_mode")
    outputs = Results(HANDLE_OR_PARAMETER)
    region = SubRegion("one", "body_region")

    def verify_regions(self) -> None:
        verify_terminators(self, MatchYield)
        body = self.region.entry
        if len(body.arguments) != 1:
            raise self.error("expected one body argument")
        if not HANDLE.accepts(body.arguments[0].type):
            raise self.error("expected body argument to implement TransformHandleTypeInterface")
        if len(body.terminator.operands) != len(self.outputs):
            raise self.error("expects as many results as its terminator has operands")
        for op in body:
            if not isinstance(op, TransformOp) or op.consumed_operands():
                error = self.error("expects nested operations to implement MatchOpInterface")
                raise error.with_note(op.location, "offending operation")


def _on_matched_op(op: Operation) -> None:
    if not isinstance(op.parent, MatchStructured):
        raise op.error(f"expects parent op to be '{_NAME}'")
    if op.block and op.operands[:1] != op.block.arguments[:1]:
        raise op.error("expected predicate to apply to the surrounding structured op")


class Predicate(FunctionalForm):
    """Stands directly in a `match.structured`, and is about its op."""

    traits = (_on_matched_op,)


class MatchBody(Predicate, name=f"{_NAME}.body"):
    """Fails unless the body is a reduction, a copy, elementwise, or a contraction by two ops."""

    syntax = "$target attr-dict `:` type($target)"

    reduction_position = OptionalProperty(I64)
    passthrough = Flag()
    elementwise = Flag()
    contraction = OptionalProperty(array_of(STRING, "string array attribute"))

    def verify_self(self) -> None:
        if len(self.properties) > 1:
            kinds = '"reduction_position", "passthrough", "elementwise", "contraction"'
            raise self.error(f"only one of {{{kinds}}} is allowed")
        if self.contraction is not None and len(self.contraction) != 2:
            raise self.error('expects "contraction" to contain two elements')


class ClassifyContraction(Predicate, name=f"{_NAME}.classify_contraction_dims"):
    """The loops that play each part in a batch of matrix products."""

    batch = Result(PARAMETER)
    m = Result(PARAMETER)
    n = Result(PARAMETER)
    k = Result(PARAMETER)


class ClassifyConvolution(Predicate, name=f"{_NAME}.classify_convolution_dims"):
    """The loops that play each part in a convolution, and its strides and dilations."""

    batch = Result(PARAMETER)
    output_image = Result(PARAMETER)
    output_channel = Result(PARAMETER)
    filter_loop = Result(PARAMETER)
    input_channel = Result(PARAMETER)
    depth = Result(PARAMETER)
    strides = Result(PARAMETER)
    dilations = Result(PARAMETER)


class PositionsPredicate(AtPositions, Predicate):
    syntax = f"$target {POSITIONS} attr-dict `:` {_CAPTURES}"
    notations = (*AtPositions.notations, Signature)

    outputs = Results(HANDLE_OR_PARAMETER)

    def verify_self(self) -> None:
        super().verify_self()
        if len(self.outputs) > 1:
            raise self.error("requires at most one result")


class MatchLoops(PositionsPredicate, name=f"{_NAME}.dim"):
    """Fails unless some loops are of a kind, and gives their static sizes."""

    positions = Property(I64_ARRAY, "raw_dim_list")
    parallel = Flag()
    reduction = Flag()
    outputs = Results(PARAMETER)

    def verify_self(self) -> None:
        if self.parallel and self.reduction:
            raise self.error("cannot request the same dimension to be both parallel and reduction")
        super().verify_self()


class MatchOperands(PositionsPredicate):
    permutation = Flag()
    projected_permutation = Flag()
    outputs = Results(ANY_HANDLE | exactly(AffineMapParamType()))

    def verify_self(self) -> None:
        if self.permutation and self.projected_permutation:
            raise self.error('"permutation" and "projected_permutation" are mutually exclusive')
        if len(self.positions) > 1 and self.outputs:
            raise self.error("cannot bind multiple inputs/inits to the same value")
        super().verify_self()


class MatchInputs(MatchOperands, name=f"{_NAME}.input"):
    """Tests the maps of some inputs. By its result's type, it gives maps, values or producers."""


class MatchInits(MatchOperands, name=f"{_NAME}.init"):
    """As `match.structured.input`, for the inits."""


class Count(Predicate):
    result = Result(PARAMETER)


class CountInputs(Count, name=f"{_NAME}.num_inputs"):
    """How many inputs the op has."""


class CountInits(Count, name=f"{_NAME}.num_inits"):
    """How many inits the op has."""


class CountLoops(Count, name=f"{_NAME}.rank"):
    """How many loops the op has."""


class MatchResult(Predicate, name=f"{_NAME}.result"):
    """A result of the op, or `any` of its users, or its `single` one."""

    syntax = f"$target `[` $position `]` (`any` $any^)? (`single` $single^)? {SIGNATURE}"

    position = Property(I64)
    any = Flag()
    single = Flag()
    result = Result(ANY_HANDLE)

    def verify_self(self) -> None:
        if (self.any or self.single) != HANDLE.accepts(self.result.type):
            raise self.error(
                "expects either the any/single keyword or the type value handle result type"
            )
        if self.any and self.single:
            raise self.error("'any' and 'single' are mutually exclusive")


class ElementWidth(FunctionalForm, name=f"{_NAME}.elemental_bitwidth"):
    """How many bits an element of the one value has."""

    target = Operand(VALUE_HANDLE)
    result = Result(PARAMETER)
