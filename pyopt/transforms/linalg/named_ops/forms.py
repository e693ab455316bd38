"""One op has up to three forms: named, as a kind of `linalg.elementwise`, and generic."""

from collections.abc import Iterator

from pyopt.dialects import linalg
from pyopt.dialects.linalg.pointwise import applying
from pyopt.dialects.linalg.scalars import ARITIES
from pyopt.rewrite import Decline, Pattern, Replacement, Rewriter, pattern
from pyopt.transforms.linalg.generalize import generalize_named_op
from pyopt.transforms.linalg.named_ops.specialize import specialize_generic


def conversions(
    named_to_category: bool,
    category_to_generic: bool,
    named_to_generic: bool,
    generic_to_named: bool,
) -> Iterator[Pattern]:
    if named_to_category:
        yield name_by_category
    if named_to_generic or category_to_generic:
        yield generalize_named_op
    if generic_to_named:
        yield specialize_generic


@pattern
def name_by_category(op: linalg.Pointwise, rewriter: Rewriter) -> Replacement:
    """exp ins(%a) outs(%b) -> elementwise kind=exp ins(%a) outs(%b)"""
    function = next((name for name in ARITIES if applying(name) is op.formula), None)
    if function is None or isinstance(op, linalg.Elementwise | linalg.Max | linalg.Min):
        raise Decline("it is not among the ops that upstream turns into linalg.elementwise")
    return linalg.Elementwise.create(
        op.inputs, op.inits, kind=function, given_maps=op.indexing_maps
    )
