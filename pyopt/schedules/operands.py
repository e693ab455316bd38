"""Transform ops that give a structured op other operands."""

from contextlib import suppress
from typing import cast

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.dialects import linalg, transform
from pyopt.dialects.linalg.structured import element_types
from pyopt.ir import Attribute, DiagnosticError, Operation, Type
from pyopt.ir.attributes import StringAttr
from pyopt.ir.fields import join_mixed
from pyopt.ir.registry import make_constant
from pyopt.rewrite import Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.sizes import constant_size
from pyopt.schedules.state import State
from pyopt.syntax.parser import parse_attribute
from pyopt.transforms.linalg import promotion
from pyopt.transforms.linalg.padding.operands import CopyBack, Padding, pad_operands
from pyopt.transforms.tensor import destinations


@applies
def pad(op: transform.Pad, state: State) -> Payloads:
    given = join_mixed(op.static_multiples or (), op.dynamic_multiples)
    sizes = [constant_size(op, state, each) for each in given] or [1] * len(op.padding_dimensions)
    multiples = dict(zip(op.padding_dimensions, sizes, strict=True))
    copy_back = cast(CopyBack, op.copy_back_op)

    def run(target: linalg.StructuredOp) -> Entries:
        values = padding_values(op, target)
        how = Padding(
            multiples, values, op.nofold_flags, copy_back, op.use_prescribed_tensor_shapes
        )
        padded, pads, copies = pad_operands(target, state.rewriter(target), how)
        return [padded, list(pads), list(copies)]

    return for_each_target(op, state, run, "failed to pad op")


def padding_values(
    op: transform.Pad | transform.PadLoops, target: linalg.StructuredOp
) -> list[Attribute]:
    pairs = zip(op.padding_values, element_types(target.operands), strict=False)
    return [_padding_value(op, target, *pair) for pair in pairs]


def _padding_value(op: Operation, target: Operation, given: Attribute, type: Type) -> Attribute:
    """A string is read as a number of the type."""
    value, wanted = given, f"value of type '{type}'"
    if isinstance(given, StringAttr):
        wanted = f"that parses to '{type}'"
        text = given.value if ":" in given.value else f"{given.value} : {type}"
        with suppress(DiagnosticError):
            value = parse_attribute(text)
    if make_constant(value, type) is None:
        error = op.error(f"expects a padding {wanted}, got {given}")
        raise error.with_note(target.location, "when applied to this op")
    return value


@applies
def promote(op: transform.Promote, state: State) -> Payloads:
    aliases = AliasAnalysis(presumes_apart=True)

    def run(target: linalg.StructuredOp) -> Entries:
        positions, flags = range(len(target.operands)), dict(enumerate(op.use_full_tile_buffers))
        how = promotion.Promotion(
            op.operands_to_promote or positions,
            [i for i in positions if flags.get(i, op.use_full_tiles_by_default)],
            op.use_original_subview_size,
            op.use_alloca,
            op.alignment,
            op.memory_space,
        )
        promotion.promote(target, state.rewriter(target), how, aliases)
        return [target]

    return for_each_target(op, state, run)


@applies_to_each
def give_destination(
    op: transform.RewriteInDestinationPassingStyle,
    target: destinations.Creation,
    rewriter: Rewriter,
) -> Entries:
    return [destinations.give_destination(target, rewriter)]


@applies
def eliminate_empty_tensors(op: transform.EliminateEmptyOutputs, state: State) -> None:
    for target in state.payload(op.target):
        for structured in target.walk(linalg.StructuredOp):
            destinations.reuse_destination(structured, state.rewriter(structured))
