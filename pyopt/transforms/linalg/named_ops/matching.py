"""Decides whether a generic op is what a named op's formula says."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from pyopt.analysis.reductions import reduction_loops
from pyopt.dialects import linalg
from pyopt.dialects.linalg.named import WithCast, WithOwnMaps
from pyopt.dialects.linalg.scalars import ScalarError
from pyopt.dialects.linalg.windows import Strided
from pyopt.ir import AffineMap, DiagnosticError, Value
from pyopt.ir.affine import Dim
from pyopt.ir.affine.simplify import simplify

# They only make promises, which the named op need not keep.
_FLAGS = ("fastmath", "overflowFlags")


def as_named(
    generic: linalg.Generic, kind: type[linalg.NamedOp], any_order: bool
) -> linalg.NamedOp | None:
    """An op of this kind, in no block yet, that computes the same. Its loops may be reordered."""
    formula = kind.formula
    if not isinstance(formula, linalg.Formula) or len(generic.inits) != 1:
        return None
    has_effects = any(op.all_effects() for op in generic.body)
    if has_effects or formula.num_operands != len(generic.operands):
        return None
    reductions = set(range(generic.num_loops)) - generic.indexing_maps[-1].used_dims
    if reductions != set(reduction_loops(generic)):
        return None
    casts: list[dict[str, str]] = [{}]
    if issubclass(kind, WithCast):
        casts.append({"cast": "cast_unsigned"})
    for order in _input_orders(generic, kind):
        inputs = [generic.inputs[i] for i in order]
        maps = [generic.indexing_maps[i] for i in (*order, -1)]
        arguments = [generic.body.arguments[i] for i in (*order, -1)]
        for settings, cast in product(_settings(kind, formula, maps, any_order), casts):
            try:
                op = kind.create(inputs, generic.inits, **settings, **cast)
            except ScalarError:
                continue
            same = dict(zip(arguments, op.body.arguments, strict=True))
            fits = not formula.has_any_rank or list(op.indexing_maps) == maps
            if fits and _is_same(generic.yielded[0], op.yielded[0], same) and _verifies(op):
                return op
            op.discard()
    return None


def _input_orders(generic: linalg.Generic, kind: type[linalg.NamedOp]) -> list[Sequence[int]]:
    """The two inputs of a pointwise op may swap. The body's own order comes first."""
    if len(generic.inputs) != 2 or not issubclass(kind, linalg.Pointwise):
        return [range(len(generic.inputs))]
    last = generic.yielded[0].owner
    is_swapped = last is not None and last.operands[:1] == [generic.body.arguments[1]]
    return [(1, 0), (0, 1)] if is_swapped else [(0, 1), (1, 0)]


def _verifies(op: linalg.NamedOp) -> bool:
    try:
        op.verify_self()
        op.verify_regions()
    except DiagnosticError:
        return False
    return True


def _settings(
    kind: type[linalg.NamedOp], formula: linalg.Formula, maps: Sequence[AffineMap], any_order: bool
) -> Iterator[Mapping[str, Any]]:
    """The properties, if any, under which the formula has these maps."""
    if formula.has_any_rank:
        yield {}
        return
    for model in _layouts(kind, formula):
        if (renamed := _in_loops_of(model, maps, any_order)) is None:
            continue
        if issubclass(kind, Strided):
            strides, dilations = _steps(formula, renamed[0])
            is_forward = all(step > 0 for step in strides + dilations)
            if is_forward and _normal(formula.maps(strides, dilations)) == _normal(renamed):
                yield {"strides": strides, "dilations": dilations}
        elif _normal(model) == _normal(renamed):
            yield {} if model == formula.maps() else {"given_maps": model}


def _layouts(kind: type[linalg.NamedOp], formula: linalg.Formula) -> Iterator[Sequence[AffineMap]]:
    """The formula's maps and, if the op can have its own, those with an input transposed."""
    yield (usual := formula.maps())
    for position, map in enumerate(usual[:-1] if issubclass(kind, WithOwnMaps) else ()):
        swapped = map.with_results([*map.results[:-2], *reversed(map.results[-2:])])
        yield (*usual[:position], swapped, *usual[position + 1 :])


def _in_loops_of(
    model: Sequence[AffineMap], maps: Sequence[AffineMap], any_order: bool
) -> list[AffineMap] | None:
    """The maps with each loop renamed to the one that indexes the same dimensions in the model."""
    rank = model[0].num_dims
    pairs = list(zip(maps, model, strict=True))
    if maps[0].num_dims != rank or any(len(a.results) != len(b.results) for a, b in pairs):
        return None
    names = {
        own: other
        for map, wanted in pairs
        for own, other in zip(map.dim_positions, wanted.dim_positions, strict=True)
        if own is not None and other is not None
    }
    if len(set(names.values())) != rank or not (any_order or all(a == b for a, b in names.items())):
        return None
    return [map.substitute([Dim(names[loop]) for loop in range(rank)], (), rank, 0) for map in maps]


def _steps(formula: linalg.Formula, image: AffineMap) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Each compound index is `pixel * stride + offset * dilation`."""
    strides: list[int] = []
    dilations: list[int] = []
    for index, usual in zip(image.results, formula.maps()[0].results, strict=True):
        for loop in usual.dims if len(usual.dims) > 1 else ():
            steps = strides if formula.iterator_types[loop] == linalg.PARALLEL else dilations
            steps.append(index.coefficient(loop))
    return tuple(strides), tuple(dilations)


def _normal(maps: Sequence[AffineMap]) -> list[object]:
    return [[simplify(index) for index in map.results] for map in maps]


def _is_same(value: Value, model: Value, same: dict[Value, Value]) -> bool:
    """Whether the two are computed alike. `same` pairs the arguments."""
    op, other = value.owner, model.owner
    if op is None or other is None or value.type is not model.type:
        return same.get(value) is model
    if type(op) is not type(other) or op.regions or isinstance(op, linalg.Index):
        return False
    keys = (op.properties.keys() | other.properties.keys()).difference(_FLAGS)
    if any(op.properties.get(key) is not other.properties.get(key) for key in keys):
        return False
    orders = (op.operands, op.operands[::-1]) if op.is_commutative else (op.operands,)
    pairings = (zip(order, other.operands, strict=True) for order in orders)
    return any(all(_is_same(a, b, same) for a, b in pairs) for pairs in pairings)
