"""The clauses that pyopt reads. Each rule gives the fields of the op that its clause stands for."""

from collections.abc import Sequence
from typing import Any

from pyopt.ir import Type
from pyopt.ir.attribute_kinds import AttributeKind
from pyopt.ir.attributes import OpaqueAttr
from pyopt.ir.types import i1
from pyopt.syntax import Argument, Reader, ValueRef, rule
from pyopt.syntax.tokens import Token

Clause = dict[str, Any]

_SCHEDULES = {
    kind: OpaqueAttr("omp", f"schedulekind {kind}")
    for kind in ("static", "dynamic", "guided", "auto", "runtime", "distribute")
}
SCHEDULE = AttributeKind[str](
    "ScheduleKind Clause",
    lambda found: found in _SCHEDULES.values(),
    lambda found: found.body.split()[1],
    _SCHEDULES.__getitem__,
)


@rule
def omp_if(reader: Reader, condition: ValueRef) -> Clause:
    return {"condition": reader.value(condition, i1)}


@rule
def omp_num_threads(reader: Reader, count: ValueRef, type: Type) -> Clause:
    return {"num_threads": reader.value(count, type)}


@rule
def omp_nowait(reader: Reader) -> Clause:
    return {"nowait": True}


@rule
def omp_schedule(reader: Reader, kind: Token) -> Clause:
    return {"schedule": reader.choice(kind, "schedule_kind", [*_SCHEDULES])}


@rule
def omp_reduction(
    reader: Reader, items: Sequence[tuple[Token, ValueRef, ValueRef]], types: Sequence[Type]
) -> Clause:
    symbols, shared, private = zip(*items, strict=True)
    variables = reader.values(shared, types)
    reader.name_arguments(list(map(Argument, private, types)))
    return {
        "reduction_syms": [symbol.value for symbol in symbols],
        "reduction_vars": variables,
        "reduction_byref": [False] * len(items),
    }
