"""arith to llvm: mostly one instruction for each op."""

from pyopt.conversions.expansions import arithmetic
from pyopt.conversions.llvm.elementwise import elementwise, flags_of, one_to_one, several_results
from pyopt.conversions.llvm.instructions import INSTRUCTIONS
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import arith, llvm
from pyopt.dialects.arith.families import Computation
from pyopt.dialects.llvm.comparisons import FLOAT_PREDICATES
from pyopt.ir import Operation, Value
from pyopt.ir.types import IntegerType, MemRefType, element_type, i1, with_element
from pyopt.rewrite import Decline, NoMatch, PatternSet

patterns = PatternSet(
    arithmetic.expand_signed_ceiling,
    arithmetic.expand_unsigned_ceiling,
    arithmetic.expand_signed_floor,
)

_ROUNDINGS = {
    "to_nearest_even": "tonearest",
    "to_nearest_away": "tonearestaway",
    "toward_zero": "towardzero",
}


@patterns.add
def lower_rounded_truncation(op: arith.TruncF, b: Lowering) -> Value:
    """`truncf %x upward` -> `llvm.intr.experimental.constrained.fptrunc %x upward ignore`"""
    if op.rounding_mode is None:
        raise NoMatch("it names no rounding mode")
    rounding = _ROUNDINGS.get(op.rounding_mode, op.rounding_mode)
    return one_to_one(op, b, llvm.ConstrainedFPTrunc, rounding=rounding, exceptions="ignore")


@patterns.add
def lower_to_instruction(op: Computation, b: Lowering) -> Value:
    """`arith.addi %a, %b` -> `llvm.add %a, %b`"""
    if type(op) not in INSTRUCTIONS:
        raise NoMatch("no single instruction does that")
    return one_to_one(op, b, INSTRUCTIONS[type(op)])


@patterns.add
def lower_constant(op: arith.Constant, b: Lowering) -> Operation:
    """`arith.constant 1 : index` -> `llvm.mlir.constant(1 : index) : i64`"""
    return llvm.Constant((), [b.type(op.result.type)], op.all_attributes)


@patterns.add
def lower_select(op: arith.Select, b: Lowering) -> Value:
    """`arith.select` -> `llvm.select`, which can choose between whole arrays too"""
    type, (condition, *choices) = b.type(op.result.type), b.values(op.operands)
    if condition.type is i1:
        return b.emit(llvm.Select([condition, *choices], [type], op.attributes))
    return b.row_by_row(type, [condition, *choices], lambda _, *rows: b.select(*rows))


@patterns.add
def lower_bitcast(op: arith.Bitcast, b: Lowering) -> Value:
    """`arith.bitcast` -> `llvm.bitcast`, or nothing where both types become the same"""
    type, source = b.type(op.result.type), b.value(op.source)
    if source.type is type:
        return source
    return b.row_by_row(
        type, [source], lambda to, row: b.emit(llvm.Bitcast([row], [to], op.attributes))
    )


@patterns.add
def lower_index_cast(op: arith.IndexCast | arith.IndexCastUI, b: Lowering) -> Value:
    """`index_cast` -> `sext`, `zext`, `trunc` or nothing, by the two widths"""
    if b.type(op.source_element) is b.type(op.result_element):
        return b.value(op.source)
    if isinstance(op.source.type, MemRefType):
        raise Decline("the elements of a buffer cannot change their width")
    extension = llvm.SExt if isinstance(op, arith.IndexCast) else llvm.ZExt
    return elementwise(op, b, lambda type, row: b.resize(row, type, extension))


@patterns.add
def lower_integer_comparison(op: arith.CmpI, b: Lowering) -> Value:
    """`arith.cmpi slt` -> `llvm.icmp "slt"`"""
    return elementwise(op, b, lambda _, lhs, rhs: b.compare(op.predicate, lhs, rhs))


@patterns.add
def lower_float_comparison(op: arith.CmpF, b: Lowering) -> Value:
    """`arith.cmpf olt` -> `llvm.fcmp "olt"`"""
    predicate = FLOAT_PREDICATES[op.predicates.index(op.predicate)]
    fields = flags_of(op, llvm.FCmp) | {"predicate": predicate}
    return elementwise(op, b, lambda type, *rows: b.op(llvm.FCmp, *rows, to=type, **fields))


@patterns.add
def lower_extended_sum(op: arith.AddUIExtended, b: Lowering) -> list[Value]:
    """`addui_extended` -> the two members of `llvm.intr.uadd.with.overflow`"""

    def both(lhs: Value, rhs: Value) -> list[Value]:
        type = llvm.StructType((lhs.type, with_element(lhs.type, i1)))
        pair = b.op(llvm.UAddWithOverflow, lhs, rhs, to=type)
        return [b.member(pair, 0), b.member(pair, 1)]

    return several_results(op, b, both)


@patterns.add
def lower_extended_product(
    op: arith.MulSIExtended | arith.MulUIExtended, b: Lowering
) -> list[Value]:
    """`mulsi_extended` -> the halves of a product at twice the width"""
    extension = llvm.SExt if isinstance(op, arith.MulSIExtended) else llvm.ZExt

    def halves(lhs: Value, rhs: Value) -> list[Value]:
        narrow = element_type(lhs.type)
        assert isinstance(narrow, IntegerType)
        wide = with_element(lhs.type, IntegerType(2 * narrow.width))
        product = b.op(llvm.Mul, b.op(extension, lhs, to=wide), b.op(extension, rhs, to=wide))
        low = b.resize(product, lhs.type)
        return [low, b.resize(b.op(llvm.LShr, product, b.number(narrow.width, wide)), lhs.type)]

    return several_results(op, b, halves)
