"""Integer powers and counts of leading zeros, as calls of functions that the module defines."""

from collections.abc import Callable

from pyopt.conversions.libm import unrolled
from pyopt.dialects import cf, func, math, scf
from pyopt.dialects.llvm.attributes import LINKAGE
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Block, Operation, Region, Type, Value
from pyopt.ir.interfaces import Edge
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.ir.types import FunctionType, IntegerType, VectorType, element_type
from pyopt.rewrite import Builder, Converter, Decline, convert, pattern

Outlined = math.IPowI | math.FPowI | math.CountLeadingZeros


def convert_to_functions(root: Operation, convert_ctlz: bool, least_exponent_width: int) -> None:
    def is_legal(op: Operation) -> bool:
        if isinstance(op, math.FPowI):
            return getattr(element_type(op.rhs.type), "width", 0) < least_exponent_width
        if isinstance(op, math.CountLeadingZeros):
            return not convert_ctlz
        return op.dialect in ("arith", "cf", "func", "scf", "vector")

    convert(root, [call_function], is_legal=is_legal, fold=True)


@pattern
def call_function(op: Outlined, b: Converter) -> Operation | Value:
    """`math.ipowi %a, %b : i32` -> `call @__mlir_math_ipowi_i32(%a, %b)`"""
    if not isinstance(element_type(op.operands[-1].type), IntegerType):
        raise Decline("the width of an index is not known yet")
    if isinstance(op.result.type, VectorType) and not op.result.type.scalable:
        return unrolled(op, b)
    if op.result.type is not element_type(op.result.type):
        raise Decline("it is not on scalars, or on vectors of a fixed size")
    name = "_".join(["__mlir", *op.name.split("."), *map(str, dict.fromkeys(op.operand_types))])
    module = nearest_symbol_table(op)
    assert module
    if b.claim_symbol(module, name):
        body = _Body(b, op.operand_types)
        _BODIES[type(op)](body, *body.arguments)
        function = func.Func.build(
            {"llvm.linkage": LINKAGE.wrap("linkonce_odr")},
            sym_name=name,
            sym_visibility="private",
            function_type=FunctionType(op.operand_types, op.result_types),
            region=body.region,
        )
        b.at_end(module.regions[0].entry).insert(function)
    return func.Call.build(callee=name, arguments=op.operands, outputs=op.result_types)


class _Body(Builder):
    """Writes a function's blocks in order, so that its scalars always emit into the latest."""

    def __init__(self, outer: Builder, types: tuple[Type, ...]) -> None:
        super().__init__(None, location=outer.location)
        self.region = Region()
        self.arguments = self.start(Block(types, self.location))

    def start(self, block: Block) -> list[Scalar]:
        self.region.append(block)
        self.block = block
        return [Scalar(self, argument) for argument in block.arguments]

    def edge(self, *values: Scalar, to: Block | None = None) -> Edge:
        """To a new block, by default."""
        block = to or Block([each.type for each in values], self.location)
        return Edge(block, [each.value for each in values])

    def fork(self, condition: Scalar, otherwise: Edge) -> None:
        """Goes on in a new block where the condition holds."""
        self.insert(cf.CondBranch.create(condition.value, taken := self.edge(), otherwise))
        self.start(taken.target)

    def return_value(self, result: Scalar) -> None:
        self.insert(func.Return([result.value]))

    def return_if(self, condition: Scalar, result: Callable[[], Scalar]) -> None:
        self.fork(condition, rest := self.edge())
        self.return_value(result())
        self.start(rest.target)

    def update_if(self, condition: Scalar, old: Scalar, new: Callable[[], Scalar]) -> Scalar:
        self.fork(condition, join := self.edge(old))
        self.insert(cf.Branch.create(self.edge(new(), to=join.target)))
        return self.start(join.target)[0]


def _square_and_multiply(
    body: _Body, loop: Block, zero: Scalar, one: Scalar, returns: bool
) -> Scalar:
    """The loop takes the product, the base and the exponent. With `returns`, it ends the body."""
    product, base, exponent = body.start(loop)
    result = body.update_if(exponent & one != zero, product, lambda: product * base)
    rest = exponent.unsigned >> one
    if returns:
        body.return_if(rest == zero, lambda: result)
    else:
        done, again = body.edge(result), body.edge()
        body.insert(cf.CondBranch.create((rest == zero).value, done, again))
        body.start(again.target)
    body.insert(cf.Branch.create(body.edge(result, base * base, rest, to=loop)))
    return result if returns else body.start(done.target)[0]


def _integer_power(body: _Body, base: Scalar, exponent: Scalar) -> None:
    """A negative power is 0, unless the base is 1 or -1. For 0 it is a division by zero."""
    zero, one, minus_one = base.like(0), base.like(1), base.like(-1)
    body.return_if(exponent == zero, lambda: one)
    body.fork(exponent <= zero, loop := body.edge(one, base, exponent))
    body.return_if(base == zero, lambda: one / zero)
    body.return_if(base == one, lambda: one)
    body.fork(base == minus_one, vanishes := body.edge())
    body.return_if(exponent & one != zero, lambda: minus_one)
    body.return_value(one)
    body.start(vanishes.target)
    body.return_value(zero)
    _square_and_multiply(body, loop.target, zero, one, returns=True)


def _float_power(body: _Body, base: Scalar, exponent: Scalar) -> None:
    """The least exponent has no negation, so it takes the greatest and one more factor."""
    assert isinstance(exponent.type, IntegerType)
    unit, zero, one = base.like(1), exponent.like(0), exponent.like(1)
    half = 1 << exponent.type.width >> 1
    least, greatest = exponent.like(-half), exponent.like(half - 1)
    body.return_if(exponent == zero, lambda: unit)
    is_negative, is_least = exponent <= zero, exponent == least
    count = is_least.select(greatest, is_negative.select(zero - exponent, exponent))
    body.insert(cf.Branch.create(loop := body.edge(unit, base, count)))
    almost = _square_and_multiply(body, loop.target, zero, one, returns=False)
    power = body.update_if(is_least, almost, lambda: almost * base)
    body.return_value(body.update_if(is_negative, power, lambda: unit / power))


def _leading_zeros(body: _Body, number: Scalar) -> None:
    """Shifts the number left until its top bit is set."""
    assert isinstance(number.type, IntegerType)

    def choice(b: Builder, condition: Scalar, *taken: Value) -> tuple[scf.If, Builder]:
        """An `scf.if` that gives these values, and where to write what it gives otherwise."""
        blocks = Block(), Block()
        b.at_end(blocks[0]).insert(scf.Yield(taken))
        op = scf.If([condition.value], [each.type for each in taken], regions=map(Region, blocks))
        return b.insert(op), b.at_end(blocks[1])

    width, zero = number.like(number.type.width), number.like(0)
    outer, b = choice(Builder(body.block, None, body.location), number == zero, width.value)
    step, one, end = b.constant(1), number.at(b).like(1), b.constant(number.type.width)
    loop = b.insert(scf.For.create(step, end, step, [number.value, number.at(b).like(0).value]))
    b.insert(scf.Yield([loop.results[1]]))
    b = b.before(loop.terminator)
    bits, count = (Scalar(b, each) for each in loop.iter_args)
    inner, b = choice(b, bits < zero, *loop.iter_args)
    counted = count.at(b) + one
    b.insert(scf.Yield([(bits.at(b) << one).value, counted.value]))
    loop.terminator.set_operands(inner.results)
    body.return_value(number.like(outer.result))


_BODIES: dict[type[Operation], Callable[..., None]] = {
    math.IPowI: _integer_power,
    math.FPowI: _float_power,
    math.CountLeadingZeros: _leading_zeros,
}
