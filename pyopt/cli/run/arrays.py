"""Arrays as the command line has them: in .npy files, and as text."""

import io
import sys
from tokenize import TokenError
from typing import Any

import numpy as np

from pyopt.cli import terminal
from pyopt.cli.files import read_input
from pyopt.cli.process import CommandError
from pyopt.interpreter import Array
from pyopt.ir import Type
from pyopt.ir.types import RankedType
from pyopt.runtime.dtypes import Data

_BRIEF_ELEMENTS = 8
_ALL_ELEMENTS = 1000  # of a larger array only the corners are shown
_CORNER = 3
_MAX_SHOWN = 10_000

# NumPy reads a header as Python source, and believes the shape in it.
_MALFORMED = ValueError, TypeError, SyntaxError, TokenError, OverflowError


def load_array(name: str) -> Data:
    file = io.BytesIO(read_input(name).text)
    try:
        return np.lib.format.read_array(file, allow_pickle=False)
    except _MALFORMED as error:
        raise CommandError(f"'{name}' is not a .npy file of numbers: {error}") from None
    except MemoryError:
        raise CommandError(f"'{name}' declares an array that does not fit in memory") from None


def encode_array(name: str, array: Array) -> memoryview:
    """The contents of the .npy file of this name."""
    if array.data.dtype.hasobject:
        raise CommandError(f"cannot write '{name}': a .npy file has no integers of over 64 bits")
    data = _portable(array.data)
    if undefined := array.count_undefined():
        terminal.say(f"pyopt-run: warning: '{name}' has 0 for {undefined} undefined elements")
        data = np.where(array.mask, np.zeros((), data.dtype), data)
    file = io.BytesIO()
    np.save(file, data)
    return file.getbuffer()


def describe_array(name: str, type: Type, array: Array, brief: bool = False) -> str:
    """`name: type = [1, ?, 3]`, where `?` is an undefined element. A brief one takes one line."""
    if isinstance(type, RankedType):
        type = type.with_shape(array.shape)
    is_large = array.data.size > _ALL_ELEMENTS
    shown = array.rearranged(_corners) if is_large else array
    if shown.data.size > (_BRIEF_ELEMENTS if brief else _MAX_SHOWN):
        return f"{name}: {type}"
    data, mask = _portable(shown.data), shown.mask

    def spell(position: Any) -> str:
        return "?" if mask.flat[position] else str(data.flat[position]).lower()

    text = np.array2string(
        np.arange(data.size).reshape(data.shape),
        max_line_width=sys.maxsize if brief else 100,
        separator=", ",
        formatter={"int": spell},
        threshold=0 if is_large else _ALL_ELEMENTS,
        edgeitems=_CORNER,
    )
    if brief:
        text = " ".join(text.split())
    return f"{name}: {type} =" + ("\n" if "\n" in text else " ") + text


def _corners(data: Data) -> Any:
    """The ends of each long axis, with one element between them that NumPy will show as `...`."""
    ends = (np.r_[: _CORNER + 1, -_CORNER:0] if n > 2 * _CORNER else range(n) for n in data.shape)
    return data[np.ix_(*ends)]


def _portable(data: Data) -> Data:
    """The floats that NumPy itself lacks, as f32."""
    return data if data.dtype.kind in "biuO" or data.dtype.char in "efdFD" else data.astype("f4")
