"""Rebuilds a structured op on views: one loop for each axis, and results in the best order."""

from collections.abc import Sequence
from itertools import accumulate

from pyopt.analysis.sizes import same_size
from pyopt.cpu.graph.sizes import product, total
from pyopt.cpu.graph.views import Axis, View
from pyopt.dialects import arith, linalg, shaped, tensor
from pyopt.ir import AffineExpr, AffineMap, Block, Mixed, Operation, Region, Value
from pyopt.ir.affine import Constant, Dim
from pyopt.ir.permutations import permuted
from pyopt.ir.types import TensorType, i1
from pyopt.rewrite import Builder

Read = tuple[Value, AffineMap]
"""An operand of the new op, and its indexing map."""


def is_fit_for_layout(op: linalg.StructuredOp) -> bool:
    """Whether each output is written whole."""
    return all(
        map.is_projected_permutation_with_zeros
        and all(
            loop is not None or size == 1
            for loop, size in zip(map.dim_positions, init.ranked_type.shape, strict=True)
        )
        for map, init in zip(op.init_maps, op.inits, strict=True)
    )


def lay_out_structured(
    builder: Builder, op: linalg.StructuredOp, operands: Sequence[View]
) -> list[View | None]:
    """A view for each result that is needed."""
    outputs, steps, used = _live_part(op)
    loops = _Loops(builder, op, operands)
    scalars: dict[Value, Value] = {}
    reads: dict[Value, Read] = {}
    for argument, view, map in zip(
        op.body.arguments, operands[: len(op.inputs)], op.indexing_maps, strict=False
    ):
        if argument in used and isinstance(view.base.type, TensorType):
            reads[argument] = loops.read(view, map)
        elif argument in used:
            scalars[argument] = view.base
    results: list[View | None] = [None] * len(op.results)
    if len(outputs) == 1 and not steps:
        yielded = op.yielded[outputs[0]]
        source = reads.get(
            yielded, (scalars.get(yielded, yielded), AffineMap.of(len(loops.sizes), []))
        )
        if source[0].block is not op.body and (
            moved := loops.moved(source, op.init_maps[outputs[0]])
        ):
            results[outputs[0]] = moved
            return results
    inits, writes = [], []
    for output in outputs:
        map, argument = op.init_maps[output], op.init_arguments[output]
        written = loops.along(map)
        order = _best_order(written, list(reads.values()), len(loops.sizes))
        init = loops.fitted(operands[argument.index], map)
        if argument in used or len(written) < len(loops.sizes):
            init = init.stored(builder, order)
        else:
            init = loops.view(init.base, map, {})
            sizes = permuted([axis.size for axis in init.axes], order)
            init = init.held_in(builder.emit(tensor.Empty.create(sizes, argument.type)), order)
        inits.append(init)
        writes.append((init.base, AffineMap.selecting(len(loops.sizes), permuted(written, order))))
    arguments = [*reads, *(op.init_arguments[output] for output in outputs)]
    body = Block([each.type for each in arguments], op.location)
    mapping = scalars | dict(zip(arguments, body.arguments, strict=True))
    inside = builder.at_end(body)
    for step in steps:
        if isinstance(step, linalg.Index):
            mapping[step.result] = loops.counter(inside, step.dim)
        else:
            inside.clone(step, mapping)
    inside.insert(linalg.Yield([mapping.get(op.yielded[n], op.yielded[n]) for n in outputs]))
    generic = loops.generic(list(reads.values()), writes, body)
    generic.doc = op.doc if isinstance(op, linalg.Generic) else op.name.partition(".")[2]
    for output, init, result in zip(outputs, inits, generic.results, strict=True):
        results[output] = View(result, init.dims)
    return results


def _live_part(op: linalg.StructuredOp) -> tuple[list[int], list[Operation], set[Value]]:
    """The outputs that matter, the ops of the body that they need, and the values used."""
    outputs = [result.index for result in op.results if result.is_used] or [0]
    while True:
        used, steps = {op.yielded[output] for output in outputs}, []
        for step in reversed(op.body.without_terminator()):
            if step.is_observable() or used.intersection(step.results):
                steps.append(step)
                used.update(value for inner in step.walk() for value in inner.operands)
        needed = [n for n, argument in enumerate(op.init_arguments) if argument in used]
        if set(needed) <= set(outputs):
            return outputs, steps[::-1], used
        outputs = sorted({*outputs, *needed})


class _Loops:
    """The new loops. Each old one runs over the finest axes that any operand has along it."""

    def __init__(self, builder: Builder, op: linalg.StructuredOp, operands: Sequence[View]) -> None:
        self.builder = builder
        choices: list[list[list[Mixed]]] = [[] for _ in range(op.num_loops)]
        in_windows: set[int] = set()
        for view, map in zip(operands, op.indexing_maps, strict=True):
            for dim, subscript in enumerate(map.results):
                if isinstance(subscript, Dim):
                    choices[subscript.position].append(view.sizes(dim))
                else:
                    in_windows |= subscript.dims
        self.parts = [[] if [] in each else max(reversed(each), key=_fineness) for each in choices]
        for loop in in_windows:
            if len(self.parts[loop]) > 1:
                self.parts[loop] = [product(builder, self.parts[loop])]
        self.sizes = [size for part in self.parts for size in part]
        ends = accumulate(len(part) for part in self.parts)
        self.of = [range(end - len(part), end) for part, end in zip(self.parts, ends, strict=True)]
        self.kinds = [
            kind for kind, part in zip(op.iterator_types, self.parts, strict=True) for _ in part
        ]

    def along(self, map: AffineMap) -> list[int]:
        return [loop for old in map.selected_dims for loop in self.of[old]]

    def fitted(self, view: View, map: AffineMap) -> View:
        """With an axis for each loop that indexes it directly."""
        for dim, loop in enumerate(map.dim_positions):
            view = view.regrouped(self.builder, dim, [] if loop is None else self.parts[loop])
        return view

    def read(self, view: View, map: AffineMap) -> Read:
        subscripts: list[AffineExpr] = []
        counters = [Dim(loops[0]) if loops else Constant(0) for loops in self.of]
        for dim, old in enumerate(map.results):
            if isinstance(old, Dim):
                view = view.regrouped(self.builder, dim, self.parts[old.position])
                subscripts += [Dim(loop) for loop in self.of[old.position]]
            elif view.dims[dim]:
                view, new = view.merged(self.builder, dim), old.substitute(counters)
                # A window of one element is left as a plain loop, which must cover its dimension.
                if isinstance(new, Dim) and not same_size(
                    view.sizes(dim)[0], self.sizes[new.position]
                ):
                    view = view.sliced(self.builder, dim, 0, self.sizes[new.position], 1)
                subscripts += [new] * len(view.dims[dim])
        by_dim = {axis.dim: each for axis, each in zip(view.axes, subscripts, strict=True)}
        rank = view.base.ranked_type.rank
        return view.base, AffineMap.of(len(self.sizes), [by_dim[dim] for dim in range(rank)])

    def view(self, base: Value, map: AffineMap, axes: dict[int, Axis]) -> View:
        """With these axes for some loops. Along the others it repeats."""
        dims = (
            () if old is None else [axes.get(n, Axis(self.sizes[n], None)) for n in self.of[old]]
            for old in map.dim_positions
        )
        return View(base, ()).with_dims(0, 0, dims)

    def moved(self, source: Read, output: AffineMap) -> View | None:
        """The result of an op that only hands on its source's elements, if a view can say that."""
        base, map = source
        if not map.is_projected_permutation or len(self.along(output)) < len(self.sizes):
            return None
        axes = {
            loop: Axis(shaped.size_of(self.builder, base, dim), dim)
            for dim, loop in enumerate(map.selected_dims)
        }
        return self.view(base, output, axes)

    def counter(self, body: Builder, old: int) -> Value:
        """The induction variable of an old loop."""
        terms: list[Mixed] = [0] * (not self.of[old])
        for place, loop in enumerate(self.of[old], 1):
            stride = body.as_value(product(self.builder, self.parts[old][place:]))
            terms.append(
                body.emit_folded(arith.MulI.create(body.emit(linalg.Index.create(loop)), stride))
            )
        return body.as_value(total(body, terms))

    def generic(self, reads: list[Read], writes: list[Read], body: Block) -> linalg.Generic:
        count = len(self.sizes)
        covered = {loop for _, map in reads + writes for loop in map.selected_dims}
        if lacking := [loop for loop in range(count) if loop not in covered]:
            shape = self.builder.emit(tensor.Empty.create(permuted(self.sizes, lacking), i1))
            body.insert_argument(len(reads), i1)
            reads = [*reads, (shape, AffineMap.selecting(count, lacking))]
        inputs, inits = ([value for value, _ in each] for each in (reads, writes))
        maps = [map for _, map in reads + writes]
        return self.builder.insert(
            linalg.Generic.create(inputs, inits, maps, self.kinds, Region(body))
        )


def _fineness(sizes: Sequence[Mixed]) -> tuple[int, int]:
    return len(sizes), sum(isinstance(size, int) for size in sizes)


def _best_order(written: Sequence[int], reads: Sequence[Read], loop_count: int) -> list[int]:
    """An output follows the layout of its main input. What that lacks goes innermost.

    For a product this is the columns, which come from the weights, so channels fill a vector.
    """
    unchanged = list(range(len(written)))
    if not reads or not written:
        return unchanged
    if len(written) < loop_count and len(reads) == 2:
        _, main = min(reads, key=lambda read: _likeness_to_weights(read, written[-1]))
    else:
        _, main = max(reads, key=lambda read: (len(read[1].used_dims), not _is_fixed(read[0])))
        if not main.used_dims.issuperset(written):
            return unchanged
    places = {loop: dim for dim, subscript in enumerate(main.results) for loop in subscript.dims}
    return sorted(unchanged, key=lambda axis: places.get(written[axis], len(main.results)))


def _likeness_to_weights(read: Read, innermost: int) -> tuple[bool, ...]:
    value, map = read
    return map.is_projected_permutation, _is_fixed(value), innermost in map.used_dims


def _is_fixed(value: Value, depth: int = 6) -> bool:
    """Whether it looks like something that is computed from constants alone."""
    op = value.owner
    return op is not None and depth > 0 and all(_is_fixed(each, depth - 1) for each in op.operands)
