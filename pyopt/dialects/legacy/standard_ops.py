"""Ops that once served several kinds of type."""

from pyopt.dialects import arith, bufferization, complex, func, memref, shaped, tensor
from pyopt.dialects.legacy.old_op import OldOp, renamed, upgrades
from pyopt.ir.attribute_kinds import numbered_cases
from pyopt.ir.attributes import ArrayAttr, SymbolRefAttr
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.opaque import opaque_op
from pyopt.ir.type_rules import derived
from pyopt.ir.types import AnyTensorType, VectorType, element_type
from pyopt.rewrite import Decline, Replacement, Rewriter


@upgrades.add
def constant_of_data(op: func.Constant, rewriter: Rewriter) -> Replacement:
    """std.constant {value = 1}, in generic form -> arith.constant 1"""
    if isinstance(value := op.properties.get("value"), SymbolRefAttr | None):
        raise Decline("the value is no data")
    return renamed(op, complex.Constant if isinstance(value, ArrayAttr) else arith.Constant)


@upgrades.add
def dim_of_tensor(op: memref.Dim, rewriter: Rewriter) -> Replacement:
    """memref.dim %tensor, %i -> tensor.dim %tensor, %i"""
    if not op.operands or not isinstance(op.source.type, AnyTensorType):
        raise Decline("the operand is no tensor")
    return renamed(op, tensor.Dim)


class Rank(OldOp, shaped.Rank, was="std.rank"):
    pass


@upgrades.add
def rank(op: Rank, rewriter: Rewriter) -> Replacement:
    """rank %x -> tensor.rank %x, or memref.rank %x"""
    return renamed(op, tensor.Rank if isinstance(op.source.type, AnyTensorType) else memref.Rank)


@upgrades.add
def alignment_without_result(op: memref.AssumeAlignment, rewriter: Rewriter) -> None:
    """In generic form, the op gains the result that it has today."""
    if op.results:
        raise Decline("it has a result")
    rewriter.insert(memref.AssumeAlignment(op.operands, op.operand_types, op.all_attributes))
    rewriter.erase(op)


class Splat(OldOp, was="std.splat"):
    """It gave a tensor or a vector."""

    syntax = "$scalar attr-dict `:` type($result)"
    traits = (derived(scalar=lambda result: element_type(result)),)

    scalar = Operand()
    result = Result()


@upgrades.add
def splat(op: Splat, rewriter: Rewriter) -> Replacement:
    """splat %x -> tensor.splat %x, or vector.broadcast %x"""
    is_vector = isinstance(op.result.type, VectorType)
    return renamed(op, opaque_op("vector.broadcast") if is_vector else tensor.Splat)


_KINDS_IN_OLD_ORDER = "addf addi assign maximumf maxs maxu minimumf mins minu mulf muli ori andi"


class AtomicRMW(OldOp, memref.AtomicRMW, was="std.atomic_rmw"):
    """The generic form gives the kind as a number, and those have changed."""

    kind = Property(
        numbered_cases([*dict.fromkeys([*_KINDS_IN_OLD_ORDER.split(), *arith.ATOMIC_RMW_KINDS])])
    )


@upgrades.add
def atomic_rmw(op: AtomicRMW, rewriter: Rewriter) -> Replacement:
    """atomic_rmw -> memref.atomic_rmw"""
    new = renamed(op, memref.AtomicRMW)
    new.kind = op.kind
    return new


class Clone(OldOp, memref.Cast, was="memref.clone"):
    source = Operand()
    result = Result()


@upgrades.add
def clone(op: Clone, rewriter: Rewriter) -> Replacement:
    """memref.clone -> bufferization.clone"""
    return renamed(op, bufferization.Clone)
