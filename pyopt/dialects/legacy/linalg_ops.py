"""Structured ops that other ops now cover."""

from typing import ClassVar, cast

from pyopt.dialects import linalg
from pyopt.dialects.legacy.old_op import OldOp, renamed, upgrades
from pyopt.dialects.linalg.formula import Formula
from pyopt.dialects.linalg.named import TYPE_FN, NamedOp, WithCast
from pyopt.dialects.linalg.pointwise import Pointwise, applying
from pyopt.dialects.linalg.structured import MAPS, PARALLEL, element_types, tensor_types
from pyopt.dialects.linalg.windows import Strided1D, Strided2D, Strided3D
from pyopt.ir import AffineMap, Operation
from pyopt.ir.attribute_kinds import case_kind
from pyopt.ir.blocks import blocks_of
from pyopt.ir.constraints import MEMREF
from pyopt.ir.enums import Enumeration
from pyopt.ir.fields import Property
from pyopt.ir.types import index
from pyopt.rewrite import Decline, Replacement, Rewriter


class IndexedGeneric(OldOp, linalg.Generic, was="linalg.indexed_generic"):
    """Its block has an argument for each loop, before those for the operands."""


@upgrades.add
def indexed_generic(op: IndexedGeneric, rewriter: Rewriter) -> Replacement:
    """^bb0(%i: index, %a: f32) -> ^bb0(%a: f32): %i = linalg.index 0"""
    count = op.num_loops
    if not op.region.blocks or op.body.argument_types[:count] != (index,) * count:
        raise op.error(f"expected the block to start with {count} index arguments")
    start = rewriter.at_start(op.body)
    for counter in op.body.arguments[:count]:
        counter.replace_uses_with(start.emit(linalg.Index.create(counter.index)))
    op.body.erase_arguments(range(count))
    return renamed(op, linalg.Generic)


@upgrades.add
def map_without_init_argument(op: linalg.Map, rewriter: Rewriter) -> None:
    """linalg.map ins(%x) outs(%o) (%a) {...} -> linalg.map ins(%x) outs(%o) (%a, %init) {...}"""
    blocks = blocks_of(op)
    if len(blocks) != 1 or len(blocks[0].arguments) != len(op.operands) - 1:
        raise Decline("the block does not lack just the last argument")
    blocks[0].add_argument(element_types(op.operands)[-1], op.location)


PERMUTATIONS = ("inputPermutation", "outputPermutation")
"""The maps from the loops of an old copy to its two sides."""


@upgrades.add
def permuting_copy(op: linalg.Copy, rewriter: Rewriter) -> Replacement:
    """linalg.copy(%a, %b) {inputPermutation = map} -> linalg.generic"""
    given = [op.attributes.get(key) for key in PERMUTATIONS]
    if not any(given) or len(op.operands) != 2 or op.results:
        raise Decline("it is no old copy with permutations")
    if not all(MEMREF.accepts(type) for type in op.operand_types):
        raise op.error("expected two memrefs to permute")
    source, target = op.operands
    rank = target.ranked_type.rank
    maps = [map or AffineMap.identity(rank) for map in given]
    if not all(isinstance(map, AffineMap) for map in maps):
        raise op.error("expected a permutation to be an affine map")
    new = linalg.Generic.create([source], [target], cast(list[AffineMap], maps), [PARALLEL] * rank)
    rewriter.at_end(new.body).insert(linalg.Yield(new.body.arguments[:1]))
    return new


class OldNamedOp(OldOp, NamedOp):
    """It becomes its `successor` with maps of its own, or else a generic op."""

    successor: ClassVar[type[NamedOp] | None] = None

    def upgraded(self) -> Operation:
        if self.successor is None:
            return self.generalized()
        new = renamed(self, self.successor)
        new.properties["indexing_maps"] = MAPS.wrap(self.indexing_maps)
        return new

    def generalized(self) -> Operation:
        new = linalg.as_generic(self)
        new.attributes = self.attributes
        return new


@upgrades.add
def old_named_op(op: OldNamedOp, rewriter: Rewriter) -> Replacement:
    """linalg.matmul_transpose_b -> linalg.matmul indexing_maps = [...], and the like."""
    if op.result_types != tuple(tensor_types(op.inits)):
        raise op.error("expected a result of the same type for each tensor output")
    return op.upgraded()


class MatmulTransposeA(OldNamedOp, WithCast, was="linalg.matmul_transpose_a"):
    formula = Formula("C[m, n] += A[k, m] * B[k, n]")
    successor = linalg.Matmul


class MatmulTransposeB(OldNamedOp, WithCast, was="linalg.matmul_transpose_b"):
    formula = Formula("C[m, n] += A[m, k] * B[n, k]")
    successor = linalg.Matmul


class BatchMatmulTransposeA(OldNamedOp, was="linalg.batch_matmul_transpose_a"):
    formula = Formula("C[b, m, n] += A[b, k, m] * B[b, k, n]")
    successor = linalg.BatchMatmul


class BatchMatmulTransposeB(OldNamedOp, was="linalg.batch_matmul_transpose_b"):
    formula = Formula("C[b, m, n] += A[b, m, k] * B[b, n, k]")
    successor = linalg.BatchMatmul


class MatmulUnsigned(OldNamedOp, was="linalg.matmul_unsigned"):
    formula = linalg.Matmul.formula
    successor = linalg.Matmul
    conversion = "unsigned"

    def upgraded(self) -> Operation:
        self.properties["cast"] = TYPE_FN("cast_unsigned")
        return super().upgraded()


class MatmulColumnMajor(OldNamedOp, was="linalg.matmul_column_major"):
    formula = Formula("C[m, n] += A[k, n] * B[m, k]")


class Conv1DNwcFwc(OldNamedOp, was="linalg.conv_1d_nwc"):
    formula = Formula("O[n, ow, f] += I[n, ow + kw, c] * K[f, kw, c]")


class Conv3DNdhwcFdhwc(OldNamedOp, was="linalg.conv_3d_ndhwc"):
    formula = Formula("O[n, d, h, w, f] += I[n, d + kd, h + kh, w + kw, c] * K[f, kd, kh, kw, c]")


class Conv1DNcwWcf(OldNamedOp, Strided1D, was="linalg.conv_1d_input_ncw_filter_wcf"):
    formula = Formula("O[n, f, ow] += I[n, c, ow*sw + kw*dw] * K[kw, c, f]")


class Conv2DNchwHwcf(OldNamedOp, Strided2D, was="linalg.conv_2d_input_nchw_filter_hwcf"):
    formula = Formula("O[n, f, oh, ow] += I[n, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[kh, kw, c, f]")


class Conv3DNcdhwDhwcf(OldNamedOp, Strided3D, was="linalg.conv_3d_input_ncdhw_filter_dhwcf"):
    formula = Formula(
        "O[n, f, od, oh, ow] += "
        "I[n, c, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw] * K[kd, kh, kw, c, f]"
    )


class Elemwise(OldNamedOp, WithCast, Pointwise):
    """It converts its inputs to the output's type, which `linalg.elementwise` does not."""

    function: Property[str]

    @property
    def formula(self) -> Formula:
        return applying(self.function)

    def upgraded(self) -> Operation:
        if len(set(element_types(self.operands))) > 1:
            return self.generalized()
        return linalg.Elementwise.build(
            self.attributes,
            kind=self.function,
            given_maps=self.indexing_maps,
            inputs=self.inputs,
            inits=self.inits,
            outputs=self.result_types,
            region=self.region.take_blocks(),
        )


class ElemwiseUnary(Elemwise, was="linalg.elemwise_unary"):
    function = Property(case_kind(Enumeration.known["linalg.unary_fn"]), "fun", default="exp")


class ElemwiseBinary(Elemwise, was="linalg.elemwise_binary"):
    function = Property(case_kind(Enumeration.known["linalg.binary_fn"]), "fun", default="add")
