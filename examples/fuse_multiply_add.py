"""A pass in a plugin: pyopt --load-pass-plugin=fuse_multiply_add.py --fuse-multiply-add"""

from pyopt import Decline, Operation, Pass, Rewriter, apply_greedily, option, pattern, producer
from pyopt.dialects import arith, math


@pattern
def multiply_add(add: arith.AddF, rewriter: Rewriter, shared: bool) -> Operation:
    """a * b + c -> fma(a, b, c)"""
    term, addend = add.operands if add.lhs.defined_by(arith.MulF) else reversed(add.operands)
    product = producer(term, arith.MulF)
    if not term.has_one_use and not shared:
        raise Decline("the product has other uses")
    return math.Fma([product.lhs, product.rhs, addend], [term.type])


class FuseMultiplyAdd(Pass, name="fuse-multiply-add"):
    """Turn a product and a sum into one math.fma, which rounds only once."""

    shared: bool = option(False, "Also fuse a product that has other uses")

    def run(self, root: Operation) -> None:
        apply_greedily(root, [multiply_add.configured(shared=self.shared)])
