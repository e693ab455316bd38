"""Whether the iterations of an `scf.forall` between them reach every element of a tensor."""

from collections.abc import Hashable

from pyopt.analysis.bounds import extremum_of
from pyopt.dialects import scf, shaped, tensor
from pyopt.dialects.affine.application import Application
from pyopt.ir import DYNAMIC, AffineExpr, Mixed, Value
from pyopt.ir.affine import Constant, Dim, Symbol
from pyopt.ir.affine.expr import constant_of
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.interfaces import Counter
from pyopt.ir.values import constant_int
from pyopt.transforms.linalg.tiling.box import Span, spans_of


def reaches_every_element(slice: tensor.ExtractSlice, loop: scf.Forall) -> bool:
    """False wherever that cannot be shown: each dimension is whole, or has a counter of its own."""
    formulas, unused = _Formulas(loop), list(loop.counters())
    for dim, span in enumerate(spans_of(slice)):
        extent = formulas.extent(slice.source, dim)
        if constant_int(span.stride) != 1:
            return False
        if (formulas.of(span.offset), formulas.of(span.size)) == (Constant(0), extent):
            continue
        fitting = (each for each in unused if formulas.sweeps(each, span, extent))
        if (counter := next(fitting, None)) is None:
            return False
        unused.remove(counter)
    return all(formulas.runs(counter) for counter in unused)


class _Formulas:
    """Indices as expressions: the loop's counters are dimensions, and other unknowns symbols."""

    def __init__(self, loop: scf.Forall) -> None:
        self._loop = loop
        self._unknowns: dict[Hashable, AffineExpr] = {
            variable: Dim(variable.index) for variable in loop.induction_variables
        }

    def runs(self, counter: Counter) -> bool:
        return (constant_of(self.of(counter.upper or 0) - self.of(counter.lower or 0)) or 0) > 0

    def sweeps(self, counter: Counter, span: Span, extent: AffineExpr) -> bool:
        """Whether the spans start at 0, each reaches the next or the end, and there are enough."""
        variable, offset = self._unknowns[counter.variable], self.of(span.offset)
        if constant_int(counter.lower or 0) != 0 or counter.upper is None:
            return False
        scale = simplify(offset.map_leaves(lambda leaf: Constant(1) if leaf is variable else leaf))
        if simplify(variable * scale) is not offset:
            return False
        tile, trips = simplify(scale * self.of(counter.step)), self.of(counter.upper)
        slack = constant_of(simplify(trips * scale - extent))
        is_enough = (
            (slack is not None and slack >= 0)
            or trips is simplify(extent.ceildiv(scale))
            or scale is simplify(extent.ceildiv(trips))
        )
        return is_enough and self._is_at_least(span.size, {tile, simplify(extent - offset)})

    def _is_at_least(self, size: Mixed, limits: set[AffineExpr]) -> bool:
        """Whether the size is never below all of the limits."""
        extremum = extremum_of(size) if isinstance(size, Value) else None
        if extremum is None or len(extremum.map.results) == 1:
            return self.of(size) in limits
        if extremum.kind == "max":
            bare = Application.over(extremum.map, extremum.operands)
            operands = (value for name, value in bare.variables if name in bare.results)
            return any(self._is_at_least(operand, limits) for operand in operands)
        return limits.issuperset(self._results(Application.over(extremum.map, extremum.operands)))

    def of(self, index: Mixed) -> AffineExpr:
        if isinstance(index, int) or constant_int(index) is not None:
            return Constant(constant_int(index) or 0)
        if (extremum := extremum_of(index)) and len(extremum.map.results) == 1:
            return self._results(Application.over(extremum.map, extremum.operands))[0]
        if (measure := index.defined_by(tensor.Dim)) and constant_int(measure.index) is not None:
            return self.extent(measure.source, constant_int(measure.index) or 0)
        return self._unknown(index)

    def extent(self, value: Value, dim: int) -> AffineExpr:
        """A tensor's size is that of the one that it is an update of."""
        while True:
            shape = getattr(value.type, "shape", ())
            if 0 <= dim < len(shape) and shape[dim] != DYNAMIC:
                return Constant(shape[dim])
            if (empty := value.defined_by(tensor.Empty)) and 0 <= dim < len(shape):
                return self.of(empty.sizes[dim])
            if update := value.defined_by(shaped.DestinationStyle):
                value = update.tied_init(value)
            elif value in self._loop.iter_args:
                value = self._loop.inits[self._loop.iter_args.index(value)]
            else:
                return self._unknown((value, dim))

    def _results(self, formula: Application) -> list[AffineExpr]:
        dims, symbols = list(map(self.of, formula.dims)), list(map(self.of, formula.symbols))
        return [simplify(result.substitute(dims, symbols)) for result in formula.results]

    def _unknown(self, key: Hashable) -> AffineExpr:
        return self._unknowns.setdefault(key, Symbol(len(self._unknowns)))
