"""The routines, by the names and with the types that mlir-runner's libraries give them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from pyopt.ir import DYNAMIC, Type, types
from pyopt.ir.types import (
    ComplexType,
    IntegerType,
    MemRefType,
    ShapedType,
    UnrankedMemRefType,
    f32,
    f64,
    i64,
)
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import from_bits, widened
from pyopt.runtime.printing.console import Console
from pyopt.runtime.printing.spelling import (
    PUNCTUATION,
    spell_memref,
    spell_number,
    spell_vector,
)

_ELEMENTS: dict[str, Type] = {
    "I8": types.i8, "I16": types.i16, "I32": types.i32, "I64": i64, "Ind": types.index,
    "F16": types.f16, "BF16": types.bf16, "F32": f32, "F64": f64,
    "C32": ComplexType(f32), "C64": ComplexType(f64),
}  # fmt: skip
_SCALARS: dict[str, Type] = {"I64": i64, "U64": IntegerType(64, "u"), "F32": f32, "F64": f64}
_MAX_RANK = 4  # of the routines for ranked memrefs
_MAX_REPORTED = 10
_EPSILON = 1e-6


class View(NamedTuple):
    """A memref, as a routine sees it."""

    address: int
    offset: int
    strides: Sequence[int]
    contents: Array


class Routine(NamedTuple):
    """`run` takes the console, then an `Array` for each scalar and a `View` for each memref."""

    run: Callable[..., Array | None]
    inputs: Sequence[Type] = ()
    result: Type | None = None


def _print_text(text: str, console: Console) -> None:
    console.print(text)


def _print_scalar(type: Type, console: Console, scalar: Array) -> None:
    console.print(spell_vector(scalar, type, is_scalar=True), scalar)


def _print_bits(type: Type, console: Console, bits: Array) -> None:
    _print_scalar(type, console, Array(from_bits(bits.data, type), bits.undefined))


def _describe(type: ShapedType, view: View) -> str:
    kind = "Memref" if isinstance(type, MemRefType) else "Unranked Memref"
    sizes = list(view.contents.shape)
    return (
        f"{kind} base@ = {view.address:#x} rank = {len(sizes)} offset = {view.offset} "
        f"sizes = {sizes} strides = {list(view.strides)}"
    )


def _print_shape(type: ShapedType, console: Console, view: View) -> None:
    console.print(_describe(type, view) + "\n")


def _print_memref(type: ShapedType, console: Console, view: View) -> None:
    data = spell_memref(view.contents, type.element)
    console.print(f"{_describe(type, view)} data = \n{data}\n", view.contents)


def _verify_memref(element: Type, console: Console, actual: View, expected: View) -> Array:
    """Gives the number of elements that differ, or -1 if the layouts do."""
    if len({(v.offset, *v.strides, *v.contents.shape) for v in (actual, expected)}) > 1:
        for view in actual, expected:
            console.warn(_describe(UnrankedMemRefType(element), view) + "\n")
        return Array.of_indices(-1)
    got, wanted = actual.contents.defined(), expected.contents.defined()
    agree = got == wanted
    if element in (f32, f64):
        agree = abs(widened(got) - wanted) <= _EPSILON * abs(wanted)
    wrong = np.argwhere(~np.asarray(agree))
    for at in map(tuple, wrong[:_MAX_REPORTED]):
        pair = (spell_number(each[at], element) for each in (got, wanted))
        offset = actual.offset + int(np.dot(at, actual.strides))
        console.warn(f"{' != '.join(pair)} offset = {offset}\n")
    return Array.of_indices(len(wrong))


def _print_flops(console: Console, flops: Array) -> None:
    console.warn(f"{float(flops.data) / 1e9:f} GFLOPS\n")


def _seconds(console: Console) -> Array:
    return console.seconds()


def _nanoseconds(console: Console) -> Array:
    now = console.seconds()
    return Array.of_indices(now.data * 1e9, now.undefined)


def _routines() -> Iterator[tuple[str, Routine]]:
    yield "printFlops", Routine(_print_flops, [f64])
    yield "rtclock", Routine(_seconds, [], f64)
    yield "nanoTime", Routine(_nanoseconds, [], i64)
    for mark in "newline", "comma", "open", "close":
        yield f"print{mark.title()}", Routine(partial(_print_text, PUNCTUATION[mark]))
    for suffix, scalar in _SCALARS.items():
        yield f"print{suffix}", Routine(partial(_print_scalar, scalar), [scalar])
    for suffix in "F16", "BF16":
        yield f"print{suffix}", Routine(partial(_print_bits, _ELEMENTS[suffix]), [types.i16])
    for suffix, element in _ELEMENTS.items():
        type: ShapedType = UnrankedMemRefType(element)
        yield f"printMemref{suffix}", Routine(partial(_print_memref, type), [type])
        yield f"printMemrefShape{suffix}", Routine(partial(_print_shape, type), [type])
        yield f"verifyMemRef{suffix}", Routine(partial(_verify_memref, element), [type] * 2, i64)
        for rank in range(_MAX_RANK + 1):
            type = MemRefType((DYNAMIC,) * rank, element)
            yield f"printMemref{rank}d{suffix}", Routine(partial(_print_memref, type), [type])


ROUTINES = dict(_routines())
