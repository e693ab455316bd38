"""math to calls of the C library, which has functions for f32 and f64 alone."""

from itertools import product

from pyopt.dialects import arith, func, math, vector
from pyopt.dialects.arith.families import Computation
from pyopt.ir import Operation, Value
from pyopt.ir.attributes import UNIT
from pyopt.ir.symbols import nearest_symbol_table, symbols_in
from pyopt.ir.types import FunctionType, VectorType, bf16, f16, f32, f64
from pyopt.rewrite import Converter, Decline, NoMatch, PatternSet

patterns = PatternSet()

FUNCTIONS = {
    f"math.{name}": name
    for name in """
        acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor fma
        log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc
    """.split()  # noqa: SIM905
} | {math.AbsF.name: "fabs", math.PowF.name: "pow"}


def _function_for(op: Operation) -> str:
    if op.name not in FUNCTIONS:
        raise NoMatch("the C library has no such function")
    return FUNCTIONS[op.name]


def _symbol_for(op: Operation) -> str:
    return _function_for(op) + ("f" if op.result.type is f32 else "")


def _is_other_than_declaration(symbol: Operation | None, op: Operation) -> bool:
    if not isinstance(symbol, func.Func) or not symbol.is_declaration:
        return symbol is not None
    return symbol.function_type is not FunctionType(op.operand_types, op.result_types)


def is_name_taken(op: Operation) -> bool:
    """Whether the module means something else by the name of the library's function for the op."""
    module = nearest_symbol_table(op)
    if not module or op.name not in FUNCTIONS:
        return False
    return _is_other_than_declaration(symbols_in(module).get(_symbol_for(op)), op)


@patterns.add
def unroll_vector(op: Computation, rewriter: Converter) -> Value:
    """`math.erf` of a vector -> one on each element"""
    _function_for(op)
    if not isinstance(op.result.type, VectorType) or op.result.type.scalable:
        raise NoMatch("it is not on a vector of fixed size")
    return unrolled(op, rewriter)


def unrolled(op: Operation, rewriter: Converter) -> Value:
    """The result of an op on vectors, from a copy of the op for each element."""
    type = op.result.ranked_type
    whole = rewriter.emit(arith.Constant.of(0, type))
    for position in product(*map(range, type.shape)):
        elements = [rewriter.emit(vector.Extract.create(each, position)) for each in op.operands]
        element = rewriter.emit(op.__class__(elements, [type.element]))
        whole = rewriter.emit(vector.Insert.create(element, whole, position))
    return whole


@patterns.add
def widen_to_f32(op: Computation, rewriter: Converter) -> Operation:
    """`math.erf` of an f16 -> `truncf(math.erf(extf))`"""
    _function_for(op)
    if op.result.type not in (f16, bf16):
        raise NoMatch("it is not on floats of 16 bits")
    operands = [rewriter.emit(arith.ExtF.create(each, f32)) for each in op.operands]
    return arith.TruncF.create(rewriter.emit(type(op)(operands, [f32])), op.result.type)


@patterns.add
def call_library(op: Computation, rewriter: Converter) -> Operation:
    """`math.erf %x : f32` -> `func.call @erff(%x)`"""
    name = _symbol_for(op)
    if op.result.type not in (f32, f64):
        raise Decline("the C library computes in f32 and f64")
    module = nearest_symbol_table(op)
    assert module
    if _is_other_than_declaration(rewriter.symbols_in(module).get(name), op):
        raise Decline(f"the module has an @{name} of its own")
    if rewriter.claim_symbol(module, name):
        signature = FunctionType(op.operand_types, op.result_types)
        declaration = func.Func.declaration(name, signature, {"llvm.readnone": UNIT})
        rewriter.at_start(module.regions[0].entry).insert(declaration)
    return func.Call.build(callee=name, arguments=op.operands, outputs=op.result_types)
