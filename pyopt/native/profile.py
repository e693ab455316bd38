"""Where the time of a call went."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyopt.dialects.func.function import KERNEL
from pyopt.ir import Operation
from pyopt.ir.attributes import DictionaryAttr, IntegerAttr, StringAttr
from pyopt.ir.diagnostics import place_of, printable
from pyopt.ir.symbols import source_name

_HEADINGS = "share", "ms", "calls", "compute", "memory", "kernel", "place", "ops"
_NUMERIC_COLUMNS = 5


class Description(NamedTuple):
    """Of a function. The work is that of one call, and 0 if it is not known."""

    name: str
    ops: str
    place: str
    flops: int = 0
    bytes: int = 0


class Record(NamedTuple):
    """The time leaves out that of the functions which this one calls."""

    function: Description
    calls: int
    nanoseconds: int


def describe(function: Operation) -> Description:
    given = function.attributes.get(KERNEL)
    items = given.items if isinstance(given, DictionaryAttr) else ()
    texts = {key: value.value for key, value in items if isinstance(value, StringAttr)}
    numbers = {key: value.value for key, value in items if isinstance(value, IntegerAttr)}
    return Description(
        source_name(function) or "",
        texts.get("ops", "(its own code)"),
        texts.get("place") or place_of(function.location),
        numbers.get("flops", 0),
        numbers.get("bytes", 0),
    )


def as_table(records: Sequence[Record]) -> Iterator[str]:
    """A line for each function that was called, the slowest first."""
    called = sorted((each for each in records if each.calls), key=lambda each: -each.nanoseconds)
    total = max(sum(each.nanoseconds for each in called), 1)
    rows = [_HEADINGS, *(_row(each, total) for each in called)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.rjust(width) if column < _NUMERIC_COLUMNS else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(cells).rstrip()


def _row(record: Record, total: int) -> tuple[str, ...]:
    function, calls, time = record
    rates = (
        f"{work * calls / max(time, 1):.1f} {unit}" if work else "-"
        for work, unit in ((function.flops, "GFLOP/s"), (function.bytes, "GB/s"))
    )
    texts = (printable(t, lines=False) for t in (f"@{function.name}", function.place, function.ops))
    return f"{100 * time / total:.1f}%", f"{time / 1e6:.3f}", str(calls), *rates, *texts
