"""The few folds that tidy up after a lowering. LLVM does the real work."""

from pyopt.dialects import llvm
from pyopt.dialects.llvm.memory import fits_as_constant, split_indices
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import IntegerType, VectorType, i1, to_unsigned
from pyopt.ir.values import constant_int
from pyopt.rewrite import Folded, PatternSet, Revised, fold

patterns = PatternSet()


@fold
def member_of_member(op: llvm.ExtractValue) -> Folded:
    if inner := op.container.defined_by(llvm.ExtractValue):
        return Revised([inner.container], position=[*inner.position, *op.position])
    return None


@fold
def member_of_constant(op: llvm.ExtractValue) -> Folded:
    whole = op.container.constant
    if isinstance(op.container.owner, llvm.Undef | llvm.Poison | llvm.Zero):
        return whole
    if isinstance(whole, DenseElementsAttr) and whole.type.rank == len(op.position) == 1:
        return whole.element(op.position[0])
    return None


@fold
def member_that_was_inserted(op: llvm.ExtractValue) -> Folded:
    """Looks past the insertions at other positions, and into those that hold the member."""
    container, position = op.container, tuple(op.position)
    while insertion := container.defined_by(llvm.InsertValue):
        at = tuple(insertion.position)
        if at == position:
            return insertion.value
        if at == position[: len(at)]:
            container, position = insertion.value, position[len(at) :]
        elif position == at[: len(position)] or insertion.container is op.container:
            break  # a part of the member is overwritten, or unreachable code goes in a circle
        else:
            container = insertion.container
    return None if container is op.container else Revised([container], position=position)


@fold
def casts_in_a_row(op: llvm.Bitcast | llvm.AddrSpaceCast) -> Folded:
    if op.operand.type is op.result.type:
        return op.operand
    if (inner := op.operand.defined_by(type(op))) is None or inner is op:
        return None
    return inner.operand if inner.operand.type is op.result.type else Revised([inner.operand])


@fold
def constant_indices(op: llvm.GetElementPtr) -> Folded:
    """Constants move into the op, and an offset of 0 goes."""
    known = [constant_int(index) for index in op.indices]
    if known == [0] and op.base.type is op.result.type:
        return op.base
    indices = [
        number if number is not None and fits_as_constant(number) else index
        for index, number in zip(op.indices, known, strict=True)
    ]
    values, raw = split_indices(indices)
    return None if values == op.dynamic_indices else Revised([op.base, *values], raw_indices=raw)


@fold
def equality_with_itself(op: llvm.ICmp) -> Folded:
    if op.lhs is not op.rhs or op.predicate not in ("eq", "ne"):
        return None
    answer, type = IntegerAttr(int(op.predicate == "eq"), i1), op.result.type
    return DenseElementsAttr.splat(type, answer) if isinstance(type, VectorType) else answer


@fold
def constant_bits(op: llvm.Or | llvm.Shl) -> Folded:
    lhs, rhs, type = constant_int(op.lhs), constant_int(op.rhs), op.result.type
    if lhs is None or rhs is None or not isinstance(type, IntegerType):
        return None
    if isinstance(op, llvm.Or):
        return IntegerAttr.of(lhs | rhs, type)
    distance = to_unsigned(rhs, type.width)
    return IntegerAttr.of(lhs << distance, type) if distance < type.width else None


@fold
def shuffle_of_one_element(op: llvm.ShuffleVector) -> Folded:
    is_single = op.first.type is op.result.type and op.first.ranked_type.size == 1
    return op.first if is_single and tuple(op.mask) == (0,) else None
