"""A dialect that joins --convert-to-llvm."""

import pyopt
from pyopt import ops
from pyopt.dialects import arith


class Ticks(ops.DialectType, name="clock.ticks"):
    @property
    def representation(self) -> pyopt.Type:
        return pyopt.IndexType()


TICKS = ops.instance_of(Ticks, "ticks")


class Now(ops.CustomOp, name="clock.now"):
    syntax = "attr-dict `:` type($result)"

    result = ops.Result(TICKS)


class Elapsed(ops.CustomOp, name="clock.elapsed"):
    syntax = "$start `to` $end attr-dict `:` functional-type(operands, results)"

    start = ops.Operand(TICKS)
    end = ops.Operand(TICKS)
    result = ops.Result(ops.exactly(pyopt.IntegerType(64)))


@pyopt.to_llvm
def lower_elapsed(op: Elapsed, lowering: pyopt.Lowering) -> pyopt.Replacement:
    return arith.SubI.create(*lowering.values([op.end, op.start]))


@pyopt.to_llvm
def lower_now(op: Now, lowering: pyopt.Lowering) -> pyopt.Replacement:
    return lowering.call("clock", [], lowering.type(op.result.type))
