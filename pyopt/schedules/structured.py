"""Transform ops that rewrite linalg ops."""

from collections.abc import Callable

from pyopt.analysis.roles import is_elementwise
from pyopt.dialects import linalg, transform
from pyopt.dialects.linalg import as_generic
from pyopt.ir import Operation
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import RankedType
from pyopt.rewrite import Decline, Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.state import State, definite, silenceable
from pyopt.transforms.linalg.fusion.collapsing import merge_loops
from pyopt.transforms.linalg.img2col.rewrite import rewrite_as_img2col
from pyopt.transforms.linalg.interchange import interchange
from pyopt.transforms.linalg.softmax import decompose_softmax
from pyopt.transforms.linalg.tiling.kinds import is_tileable

_INTERFACES: dict[str, Callable[[Operation], bool]] = {
    "LinalgOp": lambda op: isinstance(op, linalg.StructuredOp),
    "TilingInterface": is_tileable,
    "LoopLikeInterface": lambda op: isinstance(op, LoopLike),
}


@applies
def match(op: transform.Match, state: State) -> Payloads:
    roots = state.payload(op.target)
    if len(roots) != 1:
        raise definite(op, "requires exactly one target handle")
    return [[found for found in roots[0].walk_post_order() if _passes_filters(op, found)]]


def _passes_filters(op: transform.Match, candidate: Operation) -> bool:
    if op.ops is not None and candidate.name not in op.ops:
        return False
    if op.interface and not _INTERFACES[op.interface](candidate):
        return False
    if op.op_attrs and not op.op_attrs.entries.items() <= candidate.all_attributes.items():
        return False
    if op.filter_result_type and candidate.result_types != (op.filter_result_type,):
        return False
    if (types := op.filter_operand_types) is None:
        return True
    if len(types) == 1:
        return all(type is types[0] for type in candidate.operand_types)
    if len(types) != len(candidate.operands):
        raise definite(
            op,
            "If filter_operand_types contains more than a type, then it must contain as much "
            "types as the number of operands in the target ops",
        )
    return candidate.operand_types == tuple(types)


@applies_to_each
def convert_to_img2col(
    op: transform.ConvertConv2DToImg2Col, target: linalg.StructuredOp, rewriter: Rewriter
) -> Entries:
    if not isinstance(target, linalg.Convolution):
        raise Decline("it is not a convolution")
    types = (each.type for each in target.inputs)
    if not all(type.is_static for type in types if isinstance(type, RankedType)):
        raise Decline("scripts rely on upstream's refusal of dynamic sizes")
    ops = rewrite_as_img2col(target, rewriter, index_in_body=False)
    rewriter.replace(target, ops.last)
    return ops


@applies_to_each
def generalize(
    op: transform.Generalize, target: linalg.StructuredOp, rewriter: Rewriter
) -> Entries:
    if isinstance(target, linalg.Generic):
        return [target]
    rewriter.replace(target, generic := as_generic(target))
    return [generic]


@applies_to_each
def decompose_interface(
    op: transform.DecomposeInterface, target: linalg.Softmax, rewriter: Rewriter
) -> Entries:
    return [decompose_softmax(target, rewriter)]


@applies_to_each
def interchange_loops(
    op: transform.Interchange, target: linalg.Generic, rewriter: Rewriter
) -> Entries:
    if order := op.iterator_interchange:
        if len(order) != target.num_loops:
            raise silenceable(
                op,
                f'"iterator_interchange" has length ({len(order)}) different from the number '
                f"of loops in the target operation ({target.num_loops})",
            )
        interchange(target, rewriter, order)
    return [target]


@applies_to_each
def flatten(
    op: transform.FlattenElementwise, target: linalg.StructuredOp, rewriter: Rewriter
) -> Entries:
    if not is_elementwise(target):
        raise silenceable(target, "only elementwise flattening is supported")
    if target.num_loops < 2:
        return [target]
    try:
        return [merge_loops(target, rewriter, [tuple(range(target.num_loops))])]
    except Decline as reason:
        raise silenceable(target, f"attempted to flatten, but failed: {reason}") from None


@applies
def replace(op: transform.Replace, state: State) -> Payloads:
    [model] = op.region.entry
    targets = state.payload(op.target)
    if any(target.operands for target in targets):
        raise definite(op, "expected target without operands")
    if any(target.regions and not target.is_isolated for target in targets):
        raise definite(op, "expected target that is isolated from above")

    def run(target: Operation) -> Entries:
        if op.contains(target) or state.is_gone(target):
            return [None]
        if target.contains(op) or not target.block:
            raise Decline("it holds the script, or is the outermost op")
        if target.result_types != model.result_types:
            raise Decline("the replacement gives other types")
        rewriter = state.rewriter(target)
        rewriter.replace(target, copy := rewriter.clone(model))
        return [copy]

    return for_each_target(op, state, run)
