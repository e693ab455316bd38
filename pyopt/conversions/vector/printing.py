"""Printing a vector becomes loops that print its elements and the punctuation between them."""

import math

from pyopt.dialects import arith, scf, vector
from pyopt.dialects.scf.builders import if_then
from pyopt.dialects.vector.builders import extract, reshape
from pyopt.dialects.vector.guards import require_fixed
from pyopt.ir import Operation, Value
from pyopt.ir.types import IntegerType, VectorType
from pyopt.rewrite import Builder, Decline, Rewriter, pattern


@pattern
def print_each_element(op: vector.Print, rewriter: Rewriter) -> Operation:
    """vector.print %v : vector<4xf32>
    ->
    print "( "
    scf.for %i { print %v[%i], and ", " unless it is the last }
    print " )"
    """
    if not op.source or not isinstance(type := op.source.type, VectorType):
        raise Decline("it does not print a vector")
    require_fixed(type)

    shape, flat = type.shape or (1,), _in_whole_bytes(rewriter, op.source)
    if type.rank > 1:
        flat = reshape(rewriter, flat, [type.size])

    def print_part(builder: Builder, position: list[Value]) -> None:
        if len(position) == len(shape):
            at = [_flat_index(builder, position, shape)] if type.rank else []
            builder.insert(vector.Print.create(extract(builder, flat, *at), "no_punctuation"))
            return
        count = shape[len(position)]
        start, stop, step, last = map(builder.constant, (0, count, 1, count - 1))
        builder.insert(vector.Print.create(punctuation="open"))
        loop = builder.insert(scf.For.create(start, stop, step))
        inner = builder.before(loop.terminator)
        print_part(inner, [*position, loop.induction_variable])
        has_next = inner.emit(arith.CmpI.create("ult", loop.induction_variable, last))
        if_then(inner, has_next).insert(vector.Print.create(punctuation="comma"))
        builder.insert(vector.Print.create(punctuation="close"))

    print_part(rewriter, [])
    return vector.Print.create(punctuation=op.punctuation)


def _flat_index(builder: Builder, position: list[Value], shape: tuple[int, ...]) -> Value:
    total = position[-1]
    for dim in reversed(range(len(shape) - 1)):
        stride = builder.constant(math.prod(shape[dim + 1 :]))
        offset = builder.emit(arith.MulI.create(position[dim], stride))
        total = builder.emit(arith.AddI.create(total, offset))
    return total


def _in_whole_bytes(builder: Builder, value: Value) -> Value:
    """Back ends cannot be trusted to index a vector of integers of an odd width."""
    type = vector.vector_type(value)
    if not isinstance(element := type.element, IntegerType):
        return value
    width = 1 << (max(element.width, 8) - 1).bit_length()
    if width == element.width:
        return value

    def as_integers(value: Value, integer: IntegerType) -> Value:
        wanted = type.with_element(integer)
        return value if value.type is wanted else builder.emit(vector.BitCast.create(value, wanted))

    extension = arith.ExtUI if element.width == 1 or element.signedness == "u" else arith.ExtSI
    signless = as_integers(value, IntegerType(element.width))
    wide = builder.emit(extension.create(signless, type.with_element(IntegerType(width))))
    return as_integers(wide, IntegerType(width, element.signedness))
