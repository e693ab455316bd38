"""A dialect whose lowering changes with the environment, as it would with an edit."""

import os

import pyopt
from pyopt import ops
from pyopt.dialects import arith

BITS = int(os.environ["BITS"])


class Word(ops.DialectType, name="units.word"):
    fits_in_memref = True

    @property
    def representation(self) -> pyopt.Type:
        return pyopt.IntegerType(BITS)


class Bits(ops.CustomOp, name="units.bits"):
    syntax = "attr-dict"

    result = ops.Result(ops.exactly(pyopt.IndexType()))


@pyopt.to_llvm
def lower_bits(op: Bits, lowering: pyopt.Lowering) -> pyopt.Replacement:
    return arith.Constant.create(pyopt.IntegerAttr(BITS, op.result.type))
