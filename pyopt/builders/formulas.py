"""Builders from index formulas: the user's own, and those that define the named ops."""

import operator
from collections.abc import Sequence

from pyopt.builders.operands import Access, New, Shaped, symbols
from pyopt.builders.structured import Body, generic
from pyopt.dialects import affine, linalg, memref
from pyopt.dialects.linalg import Formula
from pyopt.dialects.scalar import Scalar
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.ir.types import MemRefType

Output = Shaped | New | Type | str | None
"""What to accumulate into; or the type of a new output that starts at 0, if not the inputs'."""


def compute(
    formula: str,
    /,
    *,
    out: Output = None,
    strides: Sequence[int] = (),
    dilations: Sequence[int] = (),
    **inputs: Shaped,
) -> Shaped:
    """Build what a `Formula` says, as in `compute("O[m] += A[m, k] * X[k]", A=a, X=x)`."""
    parsed = Formula(formula)
    if parsed.has_any_rank:
        raise ValueError("`...` is for named ops: spell out the loops, or use `pointwise`")
    if sorted(inputs) != (names := parsed.operands[:-1]):
        raise TypeError(f"the formula reads {', '.join(names)}, not {', '.join(sorted(inputs))}")
    return _build(parsed, _index(parsed, [inputs[name] for name in names], out, strides, dilations))


def matmul(lhs: Shaped, rhs: Shaped, out: Output = None, *, body: Body | None = None) -> Shaped:
    """`out[m, n] = body(lhs[m, k], rhs[k, n], out[m, n])`, which is a multiply-add by default."""
    formula = linalg.Matmul.formula
    return _build(formula, _index(formula, [lhs, rhs], out), body)


def conv_nhwc(
    image: Shaped,
    filter: Shaped,
    out: Output = None,
    *,
    strides: Sequence[int] = (1, 1),
    dilations: Sequence[int] = (1, 1),
) -> Shaped:
    """An N x H x W x C image and a KH x KW x C x F filter give N x OH x OW x F."""
    formula = linalg.Conv2DNhwcHwcf.formula
    return _build(formula, _index(formula, [image, filter], out, _pair(strides), _pair(dilations)))


def depthwise_conv_nhwc(
    image: Shaped,
    filter: Shaped,
    out: Output = None,
    *,
    strides: Sequence[int] = (1, 1),
    dilations: Sequence[int] = (1, 1),
) -> Shaped:
    """As `conv_nhwc`, but each channel has M filters of its own: M is the depth multiplier.

    The filter is KH x KW x C x M, and its filter m of channel c gives the channel `c*M + m`.
    """
    formula, target = linalg.DepthwiseConv2DNhwcHwcm.formula, _target(out)
    steps = _pair(strides), _pair(dilations)
    *accesses, split = _index(formula, [image, filter], New(target.element, fill=0), *steps)
    *position, c, m = split.indices
    if isinstance(target, New) and target.fill is None:
        raise ValueError(f"a convolution accumulates into {target}, so that needs a `fill`")
    if (multiplier := filter.shape[3]) != DYNAMIC:
        return _build(formula, [*accesses, target[*position, c * multiplier + m]])
    # Where an op writes cannot depend on a symbol, so a second op gathers the channels.
    output, builder, (s, t) = target[*position, c], image.builder, symbols(2)
    parts = _build(formula, [*accesses, split])
    sizes = [filter.size(2), filter.size(3)]
    where = {s: sizes[1], c: affine.composed_apply(builder, s * t, sizes)}
    result = generic([parts[*position, c // s, c % s]], output, operator.add, where=where)
    if isinstance(parts.value.type, MemRefType):
        builder.insert(memref.Dealloc([parts.value]))
    return result


def _pair(steps: Sequence[int]) -> Sequence[int]:
    if len(steps) != 2:
        raise ValueError(f"strides and dilations are (height, width), not {steps}")
    return steps


def _target(out: Output, accumulates: bool = True) -> Shaped | New:
    return out if isinstance(out, Shaped | New) else New(out, fill=0 if accumulates else None)


def _index(
    formula: Formula,
    inputs: Sequence[Shaped],
    out: Output,
    strides: Sequence[int] = (),
    dilations: Sequence[int] = (),
) -> list[Access]:
    """The inputs and then the output, indexed as the formula has them."""
    if not all(isinstance(each, Shaped) for each in inputs):
        raise TypeError("the inputs must be Shaped, as `Function.constant` makes an array")
    if any(step < 1 for step in (*strides, *dilations)):
        raise ValueError(f"strides and dilations must be positive, not {strides} and {dilations}")
    target = _target(out, formula.reads_output)
    if isinstance(target, New) and target.type is None and inputs:
        target = New(inputs[0].element, target.fill)
    maps = formula.maps(tuple(strides), tuple(dilations))
    return [each[map.results] for each, map in zip([*inputs, target], maps, strict=True)]


def _build(formula: Formula, accesses: Sequence[Access], body: Body | None = None) -> Shaped:
    """The op on what `_index` gave. Its body is the formula's, unless another is given."""
    *inputs, output = accesses

    def formula_body(*elements: Scalar) -> Scalar:
        builder, values = elements[0].builder, [each.value for each in elements]
        if len(values) < formula.num_operands:  # the output has no contents, only a type
            if formula.reads_output:
                raise ValueError(f"the formula reads {output}, so that needs a `fill`")
            values.append(Value(output.target.element or values[0].type))
        return Scalar(builder, formula.emit(builder, values, "signed"))

    return generic(inputs, output, body or formula_body)
