"""Sees a structured op as a batch of matrix products, by its indexing maps and its body.

A convolution is one too: its pixels are the rows or the columns, and its window is summed over.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from pyopt.dialects import arith, linalg, tensor
from pyopt.ir import AffineMap, BlockArgument, Operation, Value
from pyopt.ir.permutations import inverted
from pyopt.ir.types import FloatType, IntegerType, TensorType, encoding_of
from pyopt.rewrite import Builder, Decline, NoMatch

Loops = tuple[int, ...]
"""Some of the op's loops, outermost first, which count as one dimension of a matrix."""


class Factor(NamedTuple):
    """One side of the product: an element of `source`, after the body's casts and offsets."""

    source: Value
    map: AffineMap
    argument: BlockArgument
    steps: Sequence[Operation]
    value: Value
    scalars: dict[Value, Value]  # the operands behind the body's other arguments

    def read(self, builder: Builder, indices: Sequence[Value]) -> Value:
        element = builder.emit(tensor.Extract.create(self.source, indices))
        mapping = {**self.scalars, self.argument: element}
        for step in self.steps:
            builder.clone(step, mapping)
        return mapping[self.value]


class Contraction(NamedTuple):
    """output[batch, rows, columns] += left[batch, rows, depth] * right[batch, depth, columns]"""

    left: Factor
    right: Factor
    batch: Loops
    rows: Loops
    columns: Loops
    depth: Loops


def as_contraction(op: linalg.StructuredOp) -> Contraction:
    """Declines unless the op is one, and the last dimensions of its output make a matrix."""
    if op.is_all_parallel or len(op.inits) != 1:
        raise NoMatch("it is not a reduction with one result")
    factors = _multiplied(op)
    if not op.is_on_tensors:
        raise Decline("it works on memrefs")
    first, second = (_factor(op, value) for value in factors)
    if any(encoding_of(operand.type) for operand in op.operands):
        raise Decline("a tensor has an encoding")
    if 0 in op.static_loop_sizes:
        raise Decline("it has no iterations")
    [output] = op.init_maps
    loops = output.selected_dims
    if not output.is_projected_permutation or not loops:
        raise Decline("its output is a scalar, or is not indexed by plain loops")
    left, right = (second, first) if loops[-1] in first.map.used_dims else (first, second)
    columns = _last_without(loops, left)
    rows = _last_without(loops[: -len(columns)], right) if columns else ()
    if not rows:
        raise Decline("no element of one factor meets a row of the other, so blocks gain nothing")
    depth = tuple(loop for loop in range(op.num_loops) if loop not in loops)
    if not depth:
        raise NoMatch("it sums over nothing")
    return Contraction(left, right, loops[: -len(rows + columns)], rows, columns, depth)


def _last_without(loops: Loops, factor: Factor) -> Loops:
    return tuple(takewhile(lambda loop: loop not in factor.map.used_dims, reversed(loops)))[::-1]


def _multiplied(op: linalg.StructuredOp) -> Sequence[Value]:
    """x and y, in a body that yields `sum + x * y`."""
    [total], [so_far] = op.yielded, op.init_arguments
    add = total.owner
    if not isinstance(add, arith.AddF | arith.AddI) or so_far not in add.operands:
        raise NoMatch("it does not add up products")
    product = (add.rhs if add.lhs is so_far else add.lhs).owner
    if not isinstance(product, arith.MulF | arith.MulI) or product.block is not op.body:
        raise NoMatch("it does not add up products")
    if not isinstance(type := total.type, FloatType | IntegerType) or type.width not in _WIDTHS:
        raise Decline(f"no vector holds {type}")
    if not all(each.is_speculatable() and not each.regions for each in op.body) or op.index_ops:
        raise Decline("its body has effects, may trap or reads its loops")
    return product.operands


_WIDTHS = (16, 32, 64)


def _factor(op: linalg.StructuredOp, value: Value) -> Factor:
    needed, steps = {value}, []
    for step in reversed(op.body):
        if needed.intersection(step.results):
            steps.append(step)
            needed.update(step.operands)
    read = {each: op.operands[each.index] for each in op.body.arguments if each in needed}
    elements = [each for each, operand in read.items() if isinstance(operand.type, TensorType)]
    if len(elements) != 1 or elements[0] in op.init_arguments:
        raise Decline("a factor does not come from exactly one input tensor")
    [argument] = elements
    source, map = read.pop(argument), op.indexing_maps[argument.index]
    while transpose := source.defined_by(linalg.Transpose):
        source, map = transpose.inputs[0], map.permuted(inverted(transpose.permutation))
    return Factor(source, map, argument, steps[::-1], value, dict(read.items()))
