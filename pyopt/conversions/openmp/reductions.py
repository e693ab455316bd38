"""Recognizes the region of an `scf.reduce`, and declares it for OpenMP."""

import math
from typing import NamedTuple

from pyopt.dialects import arith, llvm, omp
from pyopt.dialects.arith.neutral import REDUCTION_OPS, neutral_element
from pyopt.ir import Attribute, Block, Operation, Region, Type, Value
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.elements import DenseElementsAttr, scalar_type
from pyopt.ir.types import VectorType, element_type
from pyopt.rewrite import Builder, Decline

_ARITH: dict[type[Operation], type[Operation]] = {
    **{kind: kind for kind in REDUCTION_OPS.values()},
    llvm.FAdd: arith.AddF, llvm.FMul: arith.MulF, llvm.Add: arith.AddI, llvm.Mul: arith.MulI,
    llvm.And: arith.AndI, llvm.Or: arith.OrI, llvm.XOr: arith.XOrI,
}  # fmt: skip
_EXTREMA = {
    "o": (arith.MinimumF, arith.MaximumF),
    "s": (arith.MinSI, arith.MaxSI),
    "u": (arith.MinUI, arith.MaxUI),
}
"""By the first letter of a comparison's predicate."""
_ATOMIC_UPDATES: dict[type[Operation], str] = {
    arith.AddF: "fadd", arith.AddI: "add", arith.AndI: "_and", arith.OrI: "_or", arith.XOrI: "_xor",
    arith.MinSI: "min", arith.MaxSI: "max", arith.MinUI: "umin", arith.MaxUI: "umax",
}  # fmt: skip


class Reduction(NamedTuple):
    combiner: Region
    type: Type
    neutral: Attribute
    atomic_update: str | None


def recognize(combiner: Region, init: Value) -> Reduction:
    """Declines unless it has a neutral element, with which each thread can start."""
    type, element = init.type, element_type(init.type)
    if not llvm.is_compatible(type):
        raise Decline(f"it reduces '{type}', which the llvm dialect cannot load or store")
    kind = _as_one_op(combiner.entry)
    # The largest float will do in the place of infinity only if the result cannot be infinite.
    is_finite = isinstance(init.constant, FloatAttr) and math.isfinite(init.constant.value)
    if not kind or not (neutral := neutral_element(kind, element, finite=is_finite)):
        raise Decline("a reduction is no sum, product, bitwise op, minimum or maximum")
    if isinstance(type, VectorType):
        return Reduction(combiner, type, DenseElementsAttr.splat(type, neutral), None)
    is_word = scalar_type(type).width in (8, 16, 32, 64) or kind is arith.AddF
    return Reduction(combiner, type, neutral, _ATOMIC_UPDATES.get(kind) if is_word else None)


def _as_one_op(body: Block) -> type[Operation] | None:
    """The op of arith that has the same neutral element."""
    *ops, end = body
    if not ops or end.operands != [*ops[-1].results] or {*ops[0].operands} != {*body.arguments}:
        return None
    match ops:
        case [only]:
            return _ARITH.get(type(only))
        case [
            arith.CmpI() | arith.CmpF() | llvm.ICmp() | llvm.FCmp() as test,
            arith.Select() | llvm.Select() as select,
        ]:
            condition, *choices = select.operands
            sort, relation = test.predicate[0], test.predicate[1:]
            is_plain = condition is test.result and {*choices} == {*body.arguments}
            is_unordered = sort == "u" and isinstance(test, arith.CmpF | llvm.FCmp)
            if is_plain and not is_unordered and relation in ("lt", "le", "gt", "ge"):
                return _EXTREMA[sort][relation.startswith("g") == (choices == test.operands)]
    return None


def declare(builder: Builder, name: str, reduction: Reduction) -> None:
    type, atomic = reduction.type, Region()
    init = builder.at_end(start := Block([type], builder.location))
    init.insert(omp.Yield([init.emit(llvm.Constant.create(reduction.neutral, type))]))
    combiner = reduction.combiner.clone()
    end = combiner.entry.terminator
    builder.before(end).insert(omp.Yield(end.operands))
    end.erase()
    if reduction.atomic_update:
        step = builder.at_end(atomic.append(Block([llvm.ptr] * 2, builder.location)))
        total, part = atomic.entry.arguments
        value = step.emit(llvm.Load([part], [type]))
        step.insert(llvm.AtomicRMW.create(reduction.atomic_update, "monotonic", total, value))
        step.insert(omp.Yield())
    regions = Region(), Region(start), combiner, atomic, Region(), Region()
    builder.insert(omp.DeclareReduction.create(name, type, *regions))
