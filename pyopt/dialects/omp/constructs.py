"""The ops that start a team of threads, and that share a loop among one."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from pyopt.dialects.omp import clauses
from pyopt.dialects.omp.loops import LoopNest
from pyopt.dialects.omp.reductions import DeclareReduction
from pyopt.ir import Effect, Operation, Region
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, SYMBOL_NAME, array_of, dense_array_kind
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.constraints import I1, INDEX, INTEGER
from pyopt.ir.fields import Flag, Operands, OptionalOperand, OptionalProperty, SubRegion
from pyopt.ir.types import i1
from pyopt.syntax import Attributes, CustomOp, Printer, Reader


class Terminator(CustomOp, name="omp.terminator"):
    """Ends a thread's part in an `omp.parallel`."""

    syntax = "attr-dict"
    is_terminator = True
    effects = Effect.NONE


class Construct(CustomOp):
    """It has fields for all of upstream's clauses. With one that pyopt lacks, it is opaque."""

    form = "_OMP_CLAUSES"
    effects = Effect.NONE
    has_recursive_effects = True
    known_fields: ClassVar[Sequence[str]]

    reduction_syms = OptionalProperty(array_of(SYMBOL_NAME, "symbol ref array attribute"))
    reduction_byref = OptionalProperty(dense_array_kind(i1))
    reduction_mod = OptionalProperty(ANY_ATTRIBUTE)
    private_syms = OptionalProperty(ANY_ATTRIBUTE)
    private_needs_barrier = Flag()
    region = SubRegion()

    @property
    def unknown_clauses(self) -> list[str]:
        given = (name for name in self.schema.fields if name not in self.known_fields)
        unknown = [name for name in given if name != "region" and getattr(self, name)]
        return unknown + ["byref"] * any(self.reduction_byref or ())

    @property
    def fits_its_form(self) -> bool:
        return not self.unknown_clauses

    def own_effects(self) -> Effect:
        if self.unknown_clauses:
            return Effect.UNKNOWN
        return Effect.READ | Effect.WRITE if self.reduction_syms else Effect.NONE

    def may_trap(self) -> bool:
        return True

    @classmethod
    def parse_head(cls, reader: Reader, *written: clauses.Clause) -> clauses.Clause:
        fields: clauses.Clause = {}
        for clause in written:
            if not clause.keys() <= {*cls.known_fields} - fields.keys():
                raise reader.error("has a clause twice, or one that pyopt does not read here")
            fields |= clause
        return fields

    @classmethod
    def parse(
        cls, reader: Reader, head: dict[str, Any], region: Region, attributes: Attributes
    ) -> Self:
        return cls.build(attributes, region=region, **head)

    def _print(self, p: Printer, written: Sequence[str | None]) -> str:
        head = "".join(f" {clause}" for clause in written if clause)
        return f"{head} {p.region(self.region, arguments=False)}{p.dictionary(self.attributes)}"

    def verify_self(self) -> None:
        if not self.region.blocks:
            raise self.error("region should have a block")
        if not self.unknown_clauses:
            count = len(self.reduction_syms or ())
            if len(self.region.entry.arguments) != count:
                raise self.error(f"expected {count} entry block argument(s)")


class Parallel(Construct, name="omp.parallel"):
    """Runs its region once on each thread of a new team, and waits for them all."""

    is_allocation_scope = True
    known_fields = "condition", "num_threads"

    allocate_vars = Operands()
    allocator_vars = Operands()
    condition = OptionalOperand(I1)
    num_threads = OptionalOperand(INTEGER | INDEX)
    private_vars = Operands()
    reduction_vars = Operands()
    proc_bind_kind = OptionalProperty(ANY_ATTRIBUTE)

    def print(self, p: Printer) -> str:
        condition, count = self.condition, self.num_threads
        written = (
            f"if({p[condition]})" if condition else None,
            f"num_threads({p[count]} : {p[count.type]})" if count else None,
        )
        return self._print(p, written)


class WsLoop(Construct, name="omp.wsloop"):
    """Shares the iterations of its `omp.loop_nest` among the team.

    Each thread reduces into variables of its own, which are the region's arguments. At the end
    they are combined into the operands, and the threads wait for each other unless `nowait`.
    """

    needs_terminators = False
    known_fields = "nowait", "schedule", "reduction_syms", "reduction_vars", "reduction_byref"

    allocate_vars = Operands()
    allocator_vars = Operands()
    linear_vars = Operands()
    linear_step_vars = Operands()
    private_vars = Operands()
    reduction_vars = Operands()
    schedule_chunk = OptionalOperand()
    nowait = Flag()
    schedule = OptionalProperty(clauses.SCHEDULE, "schedule_kind")
    schedule_mod = OptionalProperty(ANY_ATTRIBUTE)
    schedule_simd = Flag()
    linear_var_types = OptionalProperty(ANY_ATTRIBUTE)
    order_kind = OptionalProperty(ANY_ATTRIBUTE, "order")
    order_mod = OptionalProperty(ANY_ATTRIBUTE)
    ordered = OptionalProperty(ANY_ATTRIBUTE)

    @property
    def nest(self) -> LoopNest | None:
        """None where it holds another wrapper, such as `omp.simd`."""
        only = self.region.entry.first
        return only if isinstance(only, LoopNest) else None

    def print(self, p: Printer) -> str:
        variables, private = self.reduction_vars, self.region.entry.arguments
        items = zip(self.reduction_syms or (), variables, private, strict=True)
        reduced = ", ".join(f"{spell_symbol(name)} {p[x]} -> {p[own]}" for name, x, own in items)
        written = (
            "nowait" * self.nowait,
            self.schedule and f"schedule({self.schedule})",
            reduced and f"reduction({reduced} : {p.types(variables)})",
        )
        return self._print(p, written)

    def verify_self(self) -> None:
        if len(self.reduction_syms or ()) != len(self.reduction_vars):
            raise self.error("expected as many reduction symbol references as reduction variables")
        if len(set(self.reduction_vars)) < len(self.reduction_vars):
            raise self.error("accumulator variable used more than once")
        super().verify_self()
        only = self.region.entry.first
        if len(self.region.blocks) > 1 or only is None or only.next:
            raise self.error("loop wrapper does not contain exactly one nested op")
        if only.dialect != "omp" or (only.is_registered and not self.nest):
            raise self.error(
                "nested in loop wrapper is not another loop wrapper or `omp.loop_nest`"
            )

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        for name in self.reduction_syms or ():
            if not isinstance(symbols.get(name), DeclareReduction):
                raise self.error(
                    f"expected symbol reference {spell_symbol(name)} "
                    "to point to a reduction declaration"
                )
