"""Maps that are written with their operands in place, as in `%m[%i + symbol(%n) * 2, 0]`."""

import re
from collections.abc import Sequence

from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.ir import AffineExpr, AffineMap, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.syntax import Notation, Printer, Reader, ValueRef, rule

Written = tuple[AffineMap, list[ValueRef]]
"""A map and the names of its operands."""

_VARIABLE = re.compile(r"\b([ds])(\d+)")


@rule
def affine_fresh(reader: Reader) -> None:
    """An empty rule that starts each map, so that its names are numbered from 0."""
    reader.affine_variables, reader.affine_operators = {}, 0


@rule
def affine_dim(reader: Reader, ref: ValueRef, kind: type[Dim | Symbol] = Dim) -> AffineExpr:
    """A name keeps the role in which it first occurs."""
    known = reader.affine_variables
    if ref.name not in known:
        position = sum(isinstance(each, kind) for each, _ in known.values())
        known[ref.name] = kind(position), ref
    variable: AffineExpr = known[ref.name][0]
    return variable


@rule
def affine_symbol(reader: Reader, ref: ValueRef) -> AffineExpr:
    return affine_dim(reader, ref, Symbol)


@rule
def affine_subscripts(reader: Reader, _: None, results: list[AffineExpr] | None) -> Written:
    known = reader.affine_variables.values()
    dims = [ref for variable, ref in known if isinstance(variable, Dim)]
    symbols = [ref for variable, ref in known if isinstance(variable, Symbol)]
    return AffineMap(len(dims), len(symbols), tuple(results or ())), dims + symbols


@rule
def affine_subscript(reader: Reader, _: None, result: AffineExpr) -> Written:
    return affine_subscripts(reader, None, [result])


def resolve(reader: Reader, written: Written) -> AffineValueMap:
    map, refs = written
    return AffineValueMap.over(map, reader.values(refs))


def spell_subscripts(p: Printer, applied: AffineValueMap) -> str:
    def name(variable: re.Match[str]) -> str:
        if variable[1] == "d":
            return p[applied.dims[int(variable[2])]]
        return f"symbol({p[applied.symbols[int(variable[2])]]})"

    return _VARIABLE.sub(name, ", ".join(map(str, applied.results)))


class Subscripts(Notation):
    rule = "affine_subscripts"

    def read(self, reader: Reader, written: Written) -> Written:
        return written

    def write(self, p: Printer, map: AffineMap, operands: Sequence[Value]) -> str:
        return spell_subscripts(p, AffineValueMap.over(map, operands))
