"""Sees through the arithmetic that an exporter wraps around dynamic sizes.

Afterwards equal sizes are mostly one value, and no tensor is kept alive just to be measured.
"""

from collections.abc import Iterable
from functools import reduce

from pyopt.analysis.sizes import Factors, factors_of, same_size
from pyopt.dialects import arith, linalg, shaped, tensor
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Mixed, Operation, Type, Value
from pyopt.ir.affine import Constant, Dim
from pyopt.ir.types import RankedType, TensorType, encoding_of, i1, i64, index
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, NoMatch, PatternSet, Replacement, Rewriter, producer

patterns = PatternSet()


def product(builder: Builder, sizes: Iterable[Mixed]) -> Mixed:
    return _emit(builder, factors_of(*sizes))


def total(builder: Builder, sizes: Iterable[Mixed]) -> Mixed:
    def add(a: Mixed, b: Mixed) -> Mixed:
        if isinstance(a, int) and isinstance(b, int):
            return a + b
        return builder.emit(arith.AddI.create(builder.as_value(a), builder.as_value(b)))

    return reduce(add, sizes)


def reshaped(builder: Builder, value: Value, sizes: Iterable[Mixed]) -> Value:
    """The same elements in the same order. On a buffer this moves nothing."""
    sizes = list(sizes)
    while isinstance(value.owner, shaped.Reassociation):
        value = value.owner.source
    type = value.ranked_type.with_shape(shaped.static_sizes(sizes))
    if value.type is type and all(same_size((value, d), size) for d, size in enumerate(sizes)):
        return value
    if (rank := value.ranked_type.rank) == 0:
        value = builder.emit(tensor.ExpandShape.create(value, [], type.with_shape([1])))
    elif rank > 1:
        value = builder.emit(tensor.CollapseShape.create(value, [range(rank)]))
    flat = type.with_shape([type.size if type.is_static else DYNAMIC])
    value = shaped.cast_to(builder, value, flat)
    if not sizes:
        return builder.emit(tensor.CollapseShape.create(value, []))
    if len(sizes) == 1:
        return value
    return builder.emit(tensor.ExpandShape.create(value, [range(len(sizes))], type, sizes))


def _emit(builder: Builder, factors: Factors) -> Mixed:
    values = [
        shaped.unfolded_size_of(builder, *each) if isinstance(each, tuple) else _cast(builder, each)
        for each in factors.unknowns.elements()
    ]
    if not values:
        return factors.coefficient
    terms = map(builder.as_value, values + [factors.coefficient] * (factors.coefficient != 1))
    return reduce(lambda a, b: builder.emit(arith.MulI.create(a, b)), terms)


def _cast(builder: Builder, value: Value, type: Type = index) -> Value:
    return value if value.type is type else builder.emit(arith.IndexCast.create(value, type))


@patterns.add(benefit=2)
def size_from_sources(op: tensor.Dim, rewriter: Rewriter) -> Replacement:
    """dim(collapse_shape %a) -> dim(%a, 0) * dim(%a, 1)"""
    factors = factors_of(op.result)
    if any(each is op.result or each == (op.source, constant_int(op.operands[1]))
           for each in factors.unknowns):  # fmt: skip
        raise NoMatch("nothing else gives this size")
    return rewriter.as_value(_emit(rewriter, factors))


@patterns.add
def compare_sizes(op: arith.CmpI, rewriter: Rewriter) -> Replacement:
    """cmpi slt, %size, 0 -> false"""
    if op.lhs.type not in (index, i64):
        raise NoMatch("it does not compare sizes")
    lhs, rhs = factors_of(op.lhs), factors_of(op.rhs)
    if lhs == rhs:
        return arith.Constant.of(op.predicate.endswith(("eq", "le", "ge")), i1)
    if lhs.is_size and rhs == Factors(0) and op.predicate in ("slt", "sge"):
        return arith.Constant.of(op.predicate == "sge", i1)
    if rhs.is_size and lhs == Factors(0) and op.predicate in ("sgt", "sle"):
        return arith.Constant.of(op.predicate == "sle", i1)
    raise NoMatch("the answer depends on the sizes")


@patterns.add
def divide_sizes(op: arith.DivSI | arith.DivUI, rewriter: Rewriter) -> Replacement:
    """(%a * %b * 12) / (%b * 4) -> %a * 3"""
    if op.result.type not in (index, i64):
        raise NoMatch("it does not divide sizes")
    lhs, rhs = factors_of(op.lhs), factors_of(op.rhs)
    if not (lhs.is_size and rhs.is_size and (quotient := lhs.divided_by(rhs))):
        raise NoMatch("it is no exact division of sizes")
    return _cast(rewriter, rewriter.as_value(_emit(rewriter, quotient)), op.result.type)


@patterns.add
def regroup_by_listed_sizes(op: tensor.Reshape, rewriter: Rewriter) -> Replacement:
    """reshape %a(from_elements %m, %n) -> expand_shape (collapse_shape %a) [%m, %n]"""
    listed, type = producer(op.shape, tensor.FromElements).elements, op.result.type
    if not isinstance(type, TensorType) or not isinstance(op.source.type, TensorType):
        raise NoMatch("a rank is unknown")
    elements = factors_of(*((op.source, dim) for dim in range(op.source.type.rank)))
    if encoding_of(type) or encoding_of(op.source.type) or factors_of(*listed) != elements:
        raise NoMatch("the sizes may not fit")
    sizes = [product(rewriter, [each]) for each in listed]
    if any(
        static != DYNAMIC and static != size for static, size in zip(type.shape, sizes, strict=True)
    ):
        raise NoMatch("the sizes may not fit")
    return shaped.cast_to(rewriter, reshaped(rewriter, op.source, sizes), type)


@patterns.add
def drop_broadcast_test(op: arith.Select, rewriter: Rewriter) -> Replacement:
    """select(%n == 1, 0, %i) -> %i, where the loop of %i runs %n times"""
    test, counter = producer(op.condition, arith.CmpI), producer(op.false_value, linalg.Index)
    if (test.predicate, constant_int(test.rhs), constant_int(op.true_value)) != ("eq", 1, 0):
        raise NoMatch("it does not test for a broadcast")
    if not same_size(test.lhs, _loop_size(counter)):
        raise NoMatch("the size that is tested may not be the loop's")
    return counter.result


@patterns.add
def lookup_to_input(op: tensor.Extract, rewriter: Rewriter) -> None:
    """generic { extract %a[index 1, index 0] } -> generic ins(%a) { ... }"""
    generic, source = op.parent, op.source
    if not isinstance(generic, linalg.Generic) or not generic.is_on_tensors:
        raise NoMatch("it is not in a generic op on tensors")
    if source.block is generic.body or isinstance(op.result.type, RankedType):
        raise NoMatch("the tensor cannot be an input")
    results = [_subscript(each, source, dim) for dim, each in enumerate(op.indices)]
    count, maps = len(generic.inputs), list(generic.indexing_maps)
    maps.insert(count, AffineMap.of(generic.num_loops, results))
    element = generic.body.insert_argument(count, op.result.type)
    rewriter.update(generic, inputs=[*generic.inputs, source], indexing_maps=maps)
    rewriter.replace(op, element)


def _subscript(subscript: Value, source: Value, dim: int) -> AffineExpr:
    known = constant_int(subscript)
    if known is not None and 0 <= known < source.ranked_type.shape[dim]:
        return Constant(known)
    counter = producer(subscript, linalg.Index)
    if not same_size((source, dim), _loop_size(counter)):
        raise NoMatch("the loop may not cover the dimension exactly")
    return Dim(counter.dim)


def _loop_size(counter: linalg.Index) -> tuple[Value, int]:
    op: Operation | None = counter.parent
    assert isinstance(op, linalg.StructuredOp)
    operand, dim = op.loop_sources[counter.dim]
    return op.operands[operand], dim
