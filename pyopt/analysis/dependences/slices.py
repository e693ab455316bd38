"""The iterations of one loop nest that an iteration of a later nest needs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pyopt.analysis.dependences.ordering import Dependence, Dependences
from pyopt.analysis.dependences.relations import Relation, Term, parse_relation
from pyopt.analysis.effects import MemoryEffect
from pyopt.dialects import affine
from pyopt.dialects.affine import AffineValueMap
from pyopt.ir import AffineExpr, Operation, Value
from pyopt.ir.affine import Constant, Dim, Symbol


class Slice:
    """Each iteration of `host` runs the body of `band`, with some of its counters `fixed`.

    The band is a perfect nest. Those of its loops whose counters are not fixed remain loops.
    """

    def __init__(
        self,
        analysis: Dependences,
        band: Sequence[affine.For],
        host: affine.For,
        fixed: dict[Value, AffineValueMap],
    ) -> None:
        self.analysis = analysis
        self.band = band
        self.host = host
        self.fixed = fixed

    @staticmethod
    def meeting(
        analysis: Dependences,
        band: Sequence[affine.For],
        host: affine.For,
        source: MemoryEffect,
        sink: MemoryEffect,
    ) -> Slice:
        """Fixes each counter that has one value wherever the source meets one host iteration."""
        counters = analysis.counters(host.terminator)
        needed = analysis.meetings(source, sink).reverse()
        needed = needed.apply_domain(parse_relation(analysis.relation(sink.op, counters)))
        fixed: dict[Value, AffineValueMap] = {}
        for loop in band:
            counter = loop.induction_variable
            values = needed.apply_range(parse_relation(analysis.relation(source.op, [counter])))
            if values.is_single_valued() and (formula := _formula(values, counters, analysis)):
                fixed[counter] = formula
        return Slice(analysis, band, host, fixed)

    def is_within_band(self) -> bool:
        """Whether it runs only iterations that the band has, and is known exactly."""
        ends = self.band[-1].terminator, self.host.terminator
        free = (loop for loop in self.band if loop.induction_variable not in self.fixed)
        if not all(map(self.analysis.is_exact, ends)) or not self.fixed:
            return False
        is_subset = self._chosen.range().is_subset(self._keys(ends[0]).range())
        return is_subset and not any(map(self._depends_on_band, free))

    def runs_all(self) -> bool:
        return bool(self._keys(self.band[-1].terminator).range().is_subset(self._chosen.range()))

    def runs_none_twice(self) -> bool:
        return bool(self._chosen.is_injective())

    def reversed_dependence(
        self, moved: Sequence[MemoryEffect], others: Sequence[MemoryEffect]
    ) -> Dependence | None:
        """A dependence that would run backwards, where `others` are in the host's nest."""
        analysis = self.analysis
        length = max(len(self._time(effect.op)) for effect in (*moved, *others))
        for source, sink, pairs in analysis.overlaps(moved, [*moved, *others]):
            written = analysis.times(*((t.op, analysis.as_written(t.op)) for t in (source, sink)))
            first, second = (self._new_time(effect.op, length) for effect in (source, sink))
            pairs = pairs & written[0].lex_lt_map(written[1]) & first.lex_gt_map(second)
            if not pairs.is_empty():
                return analysis.example(source, sink, pairs)
        return None

    def dependence_across_slices(
        self, moved: Sequence[MemoryEffect], others: Sequence[MemoryEffect]
    ) -> Dependence | None:
        """A dependence whose source does not lie in the slice in which its sink runs."""
        for source, sink, pairs in self.analysis.overlaps(moved, [*moved, *others]):
            together = self._keys(source.op).apply_range(self._keys(sink.op).reverse())
            if not (stray := pairs - together).is_empty():
                return self.analysis.example(source, sink, stray)
        return None

    @cached_property
    def _chosen(self) -> Relation:
        return self._keys(self.host.terminator)

    def _keys(self, op: Operation) -> Relation:
        """From each iteration to its slice's fixed counters. An op beside the host has none."""
        if self.band[0].contains(op):
            return parse_relation(self.analysis.relation(op, list(self.fixed)))
        if self.host.contains(op):
            return parse_relation(self.analysis.relation(op, list(self.fixed.values())))
        anywhere = parse_relation(self.analysis.relation(op, [None] * len(self.fixed)))
        return anywhere - anywhere

    def _time(self, op: Operation) -> list[Term]:
        """Slices run first in the host's body. Their ops keep their order."""
        if not self.band[0].contains(op):
            return self.analysis.as_written(op)
        return [*self._start, *self.analysis.as_written(op)]

    @cached_property
    def _start(self) -> list[Term]:
        return [*self.analysis.as_written(self.host), self.host.induction_variable, -1]

    def _new_time(self, op: Operation, length: int) -> Relation:
        analysis, time = self.analysis, self._time(op)
        time += [0] * (length - len(time))
        if not self.band[0].contains(op):
            return parse_relation(analysis.relation(op, time))
        hosting = self._keys(op).apply_range(self._chosen.reverse())
        start = parse_relation(analysis.relation(self.host.terminator, self._start))
        rest = parse_relation(analysis.relation(op, time[len(self._start) :]))
        return hosting.apply_range(start).flat_range_product(rest)

    def _depends_on_band(self, loop: affine.For) -> bool:
        """Whether a fixed counter's bounds need this loop's, which would then leave them behind."""
        bounded = (each for each in self.band if each.induction_variable in self.fixed)
        return any(loop.induction_variable in each.operands for each in bounded)


def _formula(
    function: Relation, inputs: Sequence[Value], analysis: Dependences
) -> AffineValueMap | None:
    """The one affine expression that gives a relation's only output, if there is one."""
    from islpy import dim_type

    pieces = function.coalesce().as_pw_multi_aff().get_pw_aff(0).coalesce().get_pieces()
    if len(pieces) != 1:
        return None
    linear = pieces[0][1]
    names = [linear.get_dim_name(dim_type.param, i) for i in range(linear.dim(dim_type.param))]
    symbols = tuple(map(analysis.value_named, names))

    def term(linear: Any, kind: Any, position: int) -> AffineExpr:
        if kind == dim_type.div:
            return expression(linear.get_div(position))
        return Dim(position) if kind == dim_type.in_ else Symbol(position)

    def expression(linear: Any) -> AffineExpr:
        scale = linear.get_denominator_val().to_python()
        total: AffineExpr = Constant((linear.get_constant_val() * scale).to_python())
        for kind in dim_type.in_, dim_type.param, dim_type.div:
            for i in range(linear.dim(kind)):
                if factor := (linear.get_coefficient_val(kind, i) * scale).to_python():
                    total += term(linear, kind, i) * factor
        return total // int(scale)

    return AffineValueMap((expression(linear),), tuple(inputs), symbols).canonical()
