"""Transform ops that rewrite linalg ops."""

from collections.abc import Sequence

from pyopt.dialects import linalg, transform
from pyopt.dialects.linalg import as_generic
from pyopt.ir import Operation
from pyopt.ir.types import RankedType
from pyopt.passes.catalog.transform_interpreter.execution import Payloads, applies, for_each_target
from pyopt.passes.catalog.transform_interpreter.state import State, silenceable
from pyopt.rewrite import Decline
from pyopt.transforms.img2col import rewrite_as_img2col
from pyopt.transforms.interchange import interchange


@applies
def convert_to_img2col(op: transform.ConvertConv2DToImg2Col, state: State) -> Payloads:
    def convert(target: linalg.StructuredOp) -> Sequence[Operation]:
        if not isinstance(target, linalg.Convolution):
            raise Decline("it is not a convolution")
        types = (each.type for each in target.inputs)
        if not all(type.is_static for type in types if isinstance(type, RankedType)):
            raise Decline("scripts rely on upstream's refusal of dynamic sizes")
        rewriter = state.rewriter(target)
        ops = rewrite_as_img2col(target, rewriter, index_in_body=False)
        rewriter.replace(target, ops.last)
        return ops

    return for_each_target(op, state, convert)


@applies
def generalize(op: transform.Generalize, state: State) -> Payloads:
    def convert(target: linalg.StructuredOp) -> Sequence[Operation]:
        if isinstance(target, linalg.Generic):
            return [target]
        state.rewriter(target).replace(target, generic := as_generic(target))
        return [generic]

    return for_each_target(op, state, convert)


@applies
def interchange_loops(op: transform.Interchange, state: State) -> Payloads:
    def reorder(target: linalg.Generic) -> Sequence[Operation]:
        if order := op.iterator_interchange:
            if len(order) != target.num_loops:
                raise silenceable(
                    op,
                    f'"iterator_interchange" has length ({len(order)}) different from the number '
                    f"of loops in the target operation ({target.num_loops})",
                )
            interchange(target, state.rewriter(target), order)
        return [target]

    return for_each_target(op, state, reorder)
