"""The passes from tosa: mlir-opt's five, and one that leaves nothing of the dialect."""

from collections.abc import Callable, Iterable

from pyopt.conversions.tosa import (
    control,
    elementwise,
    fixed_point,
    fourier,
    layout,
    movement,
    poolings,
    products,
    reductions,
    resize,
)
from pyopt.conversions.tosa.emission import empty, mapped, signless
from pyopt.dialects import builtin, shaped, tosa
from pyopt.ir import Operation
from pyopt.ir.types import TensorType
from pyopt.rewrite import Decline, Pattern, PatternSet, Replacement, Rewriter, convert, pattern
from pyopt.rewrite.apply import apply_once
from pyopt.rewrite.observers import RewriteObserver, observing
from pyopt.transforms.tosa import decompositions
from pyopt.transforms.tosa.shapes import infer_shapes

_TO_SCF = control.cond_if_to_scf, control.while_loop_to_scf, movement.scatter_to_loops
_TO_NAMED = (
    products.depthwise_to_named,
    products.matmul_to_named,
    poolings.max_pool_to_named,
    poolings.avg_pool_to_named,
    movement.transpose_to_named,
)
_TO_LINALG = (
    elementwise.identity_to_operand,
    elementwise.elementwise_to_generic,
    reductions.reduction_to_reduce,
    reductions.argmax_to_generic,
    fixed_point.rescale_to_generic,
    fixed_point.table_to_generic,
    fourier.rfft_to_generic,
    fourier.fft_to_generic,
    movement.reverse_to_generic,
    movement.tile_to_generic,
    movement.gather_to_generic,
    resize.resize_to_generic,
)
_TO_TENSOR = (
    layout.reshape_to_collapse_and_expand,
    layout.slice_to_extract_slice,
    layout.pad_to_tensor,
    layout.concat_to_insertions,
)
_AFTER_LINALG = (
    tosa.Const | tosa.ConstShape | tosa.ApplyScale | tosa.Control | tosa.Yield
    | tosa.Reshape | tosa.Slice | tosa.Pad | tosa.Concat
)  # fmt: skip


def _convert(
    root: Operation, patterns: Iterable[Pattern], is_legal: Callable[[Operation], bool]
) -> None:
    """Any op that a pattern is for must go. Others that are not legal are folded if they can be."""
    candidates = PatternSet(patterns)

    def must_go(op: Operation) -> bool:
        return bool(candidates.matching(type(op)))

    def stays(op: Operation) -> bool:
        return is_legal(op) and not must_go(op)

    convert(root, candidates, signless, is_legal=stays, must_go=must_go, fold=True)


def to_scf(root: Operation) -> None:
    _convert(root, _TO_SCF, lambda op: op.dialect in ("tensor", "scf"))


def to_linalg_named(root: Operation, filters_last: bool) -> None:
    convolution = products.convolution_to_named.configured(filters_last=filters_last)
    _convert(root, [convolution, *_TO_NAMED], lambda op: True)


def to_linalg(root: Operation) -> None:
    def stays(op: Operation) -> bool:
        return op.dialect != "tosa" or isinstance(op, _AFTER_LINALG)

    convert(root, _TO_LINALG, signless, is_legal=stays, must_go=lambda op: True, fold=True)


def to_tensor(root: Operation) -> None:
    boxes = [each for op in root.walk() if isinstance(op, tosa.Slice) for each in op.operands[1:]]
    _convert(root, _TO_TENSOR, lambda op: op.dialect in ("arith", "tensor"))
    _erase_unused(each.owner for each in boxes)


def to_arith(root: Operation, scales: bool, in_32_bits: bool) -> None:
    scaling = [fixed_point.scale_in_32_bits] * in_32_bits + [fixed_point.scale_in_64_bits]
    _convert(root, [layout.const_to_arith, *scaling * scales], lambda op: op.dialect == "arith")


def _erase_unused(ops: Iterable[Operation | None]) -> None:
    for op in ops:
        if op and op.block and not op.is_used:
            op.erase()


_EVERYTHING = PatternSet(
    decompositions.transposed_as_plain,
    decompositions.transposed_as_interleaved,
    products.transposed_as_spread,
    products.convolution_to_named,
    fixed_point.scale_in_64_bits,
    layout.concat_to_concat,
    *(_TO_SCF, _TO_NAMED, _TO_LINALG, _TO_TENSOR),
)


class _Refusals(RewriteObserver):
    reason = "pyopt has no lowering for it"

    def declined(self, pattern: Pattern, op: Operation, decline: Decline) -> None:
        self.reason = str(decline)

    def applied(self, name: str, op: Operation) -> None:
        self.reason = _Refusals.reason

    def refuse(self, op: Operation) -> bool:
        raise op.error(f"cannot be lowered: {self.reason}")


def lower_tosa(root: Operation) -> None:
    """Nothing is folded, so that the interpreter can check the folds against this."""
    holders = (op.parent for op in root.walk() if op.dialect == "tosa")
    for holder in dict.fromkeys(holders):
        if holder and holder.dialect != "tosa":
            infer_shapes(holder)

    def waits(op: Operation) -> bool:
        return op.dialect != "tosa" or isinstance(op, tosa.Const | tosa.ConstShape)

    with observing(refusals := _Refusals()):
        convert(root, _EVERYTHING, signless, is_legal=waits, must_go=refusals.refuse)
        _erase_unused([op for op in root.walk() if op.dialect == "tosa"])
        convert(
            root,
            [layout.const_to_arith],
            is_legal=lambda op: op.dialect != "tosa",
            must_go=refusals.refuse,
        )
    apply_once(root, [retype_each_element])


@pattern
def retype_each_element(op: builtin.UnrealizedConversionCast, rewriter: Rewriter) -> Replacement:
    """A cast of a tensor to another signedness -> a generic, which can be bufferized."""
    match op.operand_types, op.result_types:
        case [TensorType() as old], [TensorType() as new] if signless(old) is signless(new):
            init = empty(rewriter, shaped.sizes_of(rewriter, op.operands[0]), new.element)
            return mapped(rewriter, op.operands, init, lambda x, y: fixed_point.retyped(x, y.type))
    raise Decline("it changes more than a tensor's signedness")
