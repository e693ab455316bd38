"""Any structured op: read each operand along the loops, run the body once on vectors, write."""

from collections.abc import Sequence

from pyopt.analysis.reductions import reduction_of
from pyopt.dialects import affine, arith, linalg, tensor, vector
from pyopt.dialects.vector.builders import poison
from pyopt.dialects.vector.elementwise import is_elementwise, on_operands
from pyopt.dialects.vector.kinds import combining_kind
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import RankedType, VectorType, index
from pyopt.rewrite import Decline, Rewriter
from pyopt.transforms.affine.expansion import expand
from pyopt.transforms.linalg.vectorize.lanes import Lanes
from pyopt.transforms.linalg.vectorize.lookups import look_up
from pyopt.transforms.linalg.vectorize.options import Options
from pyopt.transforms.linalg.vectorize.transfers import require_number

_IndexOrConstant = arith.Constant | linalg.Index | affine.Apply


def vectorize_structured(
    op: linalg.StructuredOp, rewriter: Rewriter, options: Options
) -> Sequence[Value]:
    extents = options.covering(op.static_loop_sizes)
    _check_operands(op)
    _check_body(op, options)
    reductions = reductions_of(op)

    lanes = Lanes(rewriter, op, extents, options.sizes_match)
    for apply in op.walk(affine.Apply):
        rewriter.replace(apply, expand(rewriter.before(apply), affine.AffineValueMap.of(apply)))
    body = _Body(op, lanes)
    for inner in op.body.without_terminator():
        if inner in reductions:
            body.reduce(inner, reductions[inner])
        else:
            body.add(inner)
    return [result for output in range(len(op.inits)) for result in body.write(output)]


def _check_operands(op: linalg.StructuredOp) -> None:
    if not op.inits:
        raise Decline("it has no outputs")
    if not all(map.is_projected_permutation_with_zeros for map in op.indexing_maps):
        raise Decline("an indexing map is not a projected permutation")
    for argument in op.body.arguments:
        require_number(argument.type)
    if any(isinstance(type, VectorType) for type in op.operand_types):
        raise Decline("an operand is a vector already")


def _check_body(op: linalg.StructuredOp, options: Options) -> None:
    for inner in op.body.without_terminator():
        scalars = inner.operands
        if isinstance(inner, tensor.Extract):
            scalars = inner.indices
            if len(scalars) != 1 and not options.nd_extract:
                raise Decline(
                    "a tensor.extract without exactly one index needs vectorize_nd_extract"
                )
        elif not isinstance(inner, _IndexOrConstant) and not is_elementwise(inner):
            raise Decline(f"{inner.name} has no form for vectors")
        for value in (*scalars, *inner.results):
            require_number(value.type)


def reductions_of(op: linalg.StructuredOp) -> dict[Operation, int]:
    """For each output that several iterations write, the op that accumulates it and its number."""
    found = {}
    for output, map in enumerate(op.init_maps):
        if not (missing := map.unused_dims):
            continue
        if any(op.iterator_types[loop] != linalg.REDUCTION for loop in missing):
            raise Decline("a parallel loop does not index an output")
        reduction = reduction_of(op, output)
        if reduction is None or combining_kind(reduction.combiner) is None:
            raise Decline("an output is not accumulated by one op that a vector can reduce with")
        found[reduction.combiner] = output
    return found


class _Body:
    """What each value of the body has become. One that is the same in every lane stays a scalar."""

    def __init__(self, op: linalg.StructuredOp, lanes: Lanes) -> None:
        self.op, self.lanes, self.builder = op, lanes, lanes.builder
        zero = self.builder.constant(0)
        self.values: dict[Value, Value] = {
            argument: self._read(position, zero)
            for position, argument in enumerate(op.body.arguments)
        }

    def __getitem__(self, value: Value) -> Value:
        return self.values.get(value, value)

    def _read(self, position: int, zero: Value) -> Value:
        """An input is broadcast along the loops that it lacks. An output is not."""
        source, map = self.op.operands[position], self.op.indexing_maps[position]
        if not isinstance(source.type, RankedType):
            return source
        loops = self.lanes.loops if position < len(self.op.inputs) else sorted(map.used_dims)
        type = self.lanes.type(source.type.element, loops)
        indices, padding = [zero] * source.type.rank, poison(self.builder, type.element)
        read = vector.TransferRead.create(type, source, indices, padding, _along(map, loops))
        [value] = self.lanes.masked(read, map.selected_dims)
        return value if type.rank else self.builder.emit(vector.Extract.create(value))

    def write(self, output: int) -> Sequence[Value]:
        dest, map = self.op.inits[output], self.op.init_maps[output]
        loops, indices = sorted(map.used_dims), [self.builder.constant(0)] * len(map.results)
        type = self.lanes.type(dest.ranked_type.element, loops)
        value = self.lanes.spread(self[self.op.yielded[output]], type)
        write = vector.TransferWrite.create(value, dest, indices, _along(map, loops))
        return self.lanes.masked(write, map.selected_dims)

    def reduce(self, combine: Operation, output: int) -> None:
        old, kind = self.op.init_arguments[output], combining_kind(combine)
        assert kind
        [term] = (self[each] for each in combine.operands if each is not old)
        dims = self.op.init_maps[output].unused_dims
        reduction = vector.MultiReduction.create(kind, self.lanes.spread(term), self[old], dims)
        [self.values[combine.result]] = self.lanes.masked(reduction)

    def add(self, op: Operation) -> None:
        if isinstance(op, linalg.Index):
            results: Sequence[Value] = [self._counter(op.dim)]
        elif isinstance(op, tensor.Extract):
            results = [look_up(op, [self[each] for each in op.indices], self.lanes)]
        else:
            results = self.builder.insert(on_operands(op, self._broadcast_operands(op))).results
        self.values.update(zip(op.results, results, strict=True))

    def _counter(self, loop: int) -> Value:
        lanes, emit = self.lanes, self.builder.emit
        steps = emit(vector.Step.create(lanes.type(index, [loop])))
        order = list(lanes.loops)
        if loop == order[-1]:
            return steps
        order[loop], order[-1] = order[-1], loop
        repeated = emit(vector.Broadcast.create(steps, lanes.type(index, order)))
        return emit(vector.Transpose.create(repeated, order))

    def _broadcast_operands(self, op: Operation) -> list[Value]:
        """The op's operands in one shape."""
        lanes, operands = self.lanes, [self[each] for each in op.operands]
        types = [each.type for each in operands if isinstance(each.type, VectorType)]
        if not types:
            return operands
        if op.may_trap() and (mask := lanes.mask(lanes.loops)):
            # An idle lane holds anything, so it must not be the divisor.
            *others, divisor = map(lanes.spread, operands)
            one = self.builder.emit(arith.Constant.of(1, divisor.type))
            return [*others, self.builder.emit(arith.Select.create(mask, divisor, one))]
        widest = max(types, key=lambda type: type.rank)
        return [lanes.spread(each, widest) for each in operands]


def _along(map: AffineMap, loops: Sequence[int]) -> AffineMap:
    """The permutation map of a vector along these loops, in an operand that `map` indexes."""
    dims = map.dim_positions
    return AffineMap.of(len(dims), [Dim(dims.index(at)) if at in dims else 0 for at in loops])
