"""Parts of complex numbers that are at hand, and arithmetic that changes nothing."""

from pyopt.dialects import arith, complex
from pyopt.ir import Value
from pyopt.ir.attributes import ArrayAttr, FloatAttr
from pyopt.ir.types import ComplexType
from pyopt.rewrite import (
    Decline,
    Folded,
    NoMatch,
    PatternSet,
    Replacement,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()

_Bitcast = complex.Bitcast | arith.Bitcast


def _position(op: complex.Part) -> int:
    return 0 if isinstance(op, complex.Re) else 1


def _is_real(value: Value, number: int) -> bool:
    parts = value.constant.items if isinstance(value.constant, ArrayAttr) else ()
    exact = [part.type.format.exact(part.bits) for part in parts if isinstance(part, FloatAttr)]
    return exact == [number, 0]


def _may_reassociate(*ops: complex.Add | complex.Sub) -> bool:
    return all("reassoc" in op.fastmath.words for op in ops)


@fold
def known_part(op: complex.Part) -> Folded:
    """re(create(a, b)) -> a"""
    if isinstance(constant := op.operand.constant, ArrayAttr):
        return constant.items[_position(op)]
    whole = op.operand.defined_by(complex.Create)
    return whole.operands[_position(op)] if whole else None


@fold
def rejoin_parts(op: complex.Create) -> Folded:
    """create(re(z), im(z)) -> z"""
    real, imaginary = op.real.defined_by(complex.Re), op.imaginary.defined_by(complex.Im)
    return real.operand if real and imaginary and real.operand is imaginary.operand else None


@fold
def complex_involution(op: complex.Neg | complex.Conj) -> Folded:
    """--z -> z, and conj(conj(z)) -> z"""
    inner = op.operand.defined_by(type(op))
    return inner.operand if inner else None


@fold
def complex_bitcast_to_same_type(op: complex.Bitcast) -> Folded:
    return op.source if op.source.type is op.result.type else None


@fold
def add_complex_back(op: complex.Add) -> Folded:
    """(a - b) + b -> a, if both have the flag `reassoc`: the difference is rounded."""
    for first, second in (op.lhs, op.rhs), (op.rhs, op.lhs):
        inner = first.defined_by(complex.Sub)
        if inner and inner.rhs is second and _may_reassociate(op, inner):
            return inner.lhs
    return None


@fold
def subtract_complex_back(op: complex.Sub) -> Folded:
    """(a + b) - b -> a, if both have the flag `reassoc`."""
    inner = op.lhs.defined_by(complex.Add)
    return inner.lhs if inner and inner.rhs is op.rhs and _may_reassociate(op, inner) else None


@fold
def neutral_complex(op: complex.Add | complex.Sub | complex.Mul | complex.Div) -> Folded:
    """z + 0 -> z, and z * 1 -> z"""
    neutral = 1 if isinstance(op, complex.Mul | complex.Div) else 0
    return op.lhs if _is_real(op.rhs, neutral) else None


@patterns.add
def part_of_negation(op: complex.Part, rewriter: Rewriter) -> Replacement:
    """re(-create(a, b)) -> -a"""
    whole = producer(producer(op.operand, complex.Neg).operand, complex.Create)
    return arith.NegF.create(whole.operands[_position(op)])


@patterns.add
def merge_complex_bitcasts(op: _Bitcast, rewriter: Rewriter) -> Replacement:
    """bitcast(bitcast(x)) -> bitcast(x), where either is complex"""
    inner = op.source.owner
    if not isinstance(inner, _Bitcast) or op.dialect == inner.dialect == "arith":
        raise NoMatch("these are not two bitcasts, of which one is complex")
    source, type = inner.source, op.result.type
    is_complex = [isinstance(each, ComplexType) for each in (source.type, type)]
    if all(is_complex) and source.type is not type:
        raise Decline("no one bitcast goes from a complex type to another")
    kind = complex.Bitcast if any(is_complex) else arith.Bitcast
    return kind.create(source, type)
