"""Ops that cut a loop into parts, and that choose sizes with which no tile is partial."""

from typing import Any

from pyopt.dialects.transform.base import FunctionalForm, ReplacingForm, Signature
from pyopt.dialects.transform.types import HANDLE, PARAMETER
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.attribute_kinds import I64
from pyopt.ir.fields import Flag, OptionalOperand, Property, Result
from pyopt.ir.type_rules import all_types_match, by_default
from pyopt.syntax import Notation, Printer, Reader, ValueRef

_SIZE = (HANDLE | PARAMETER).called("transform any param type or any handle type")


class Point(Notation):
    """`4` or `%size`"""

    rule = "mixed"

    def read(self, reader: Reader, point: int | ValueRef) -> tuple[Any, ...]:
        return (point, DYNAMIC) if isinstance(point, ValueRef) else (None, point)

    def write(self, p: Printer, handle: Value | None, number: int) -> str:
        return f"{p[handle] if handle else number} "


class Split(ReplacingForm, name="transform.structured.split"):
    """Makes two ops of each target: one runs a loop up to a point, and the other the rest.

    With `multiway`, it cuts a part of each size off the one target.
    """

    syntax = """
        $target `after` custom<Point>($dynamic_point, $static_point) attr-dict
        `:` type($target) (`,` type($dynamic_point)^)?
    """
    notations = (Point,)
    traits = (by_default(result=lambda target: target),)

    dimension = Property(I64)
    dynamic_point = OptionalOperand(_SIZE)
    static_point = Property(I64, "static_chunk_sizes")
    multiway = Flag()

    def verify_self(self) -> None:
        if (self.static_point == DYNAMIC) != bool(self.dynamic_point):
            raise self.error("expects either a dynamic or a static split point to be provided")


class MultiTileSizes(FunctionalForm, name="transform.structured.multitile_sizes"):
    """Two tile sizes near `target_size`, and where a loop changes from one to the other."""

    syntax = "$target attr-dict `:` custom<Signature>(type($target), type($low_size))"
    notations = (Signature,)
    traits = (all_types_match("low_size", "high_size", "split_point"),)

    dimension = Property(I64)
    target_size = Property(I64)
    divisor = Property(I64, default=1)
    low_size = Result(_SIZE)
    high_size = Result(_SIZE)
    split_point = Result(_SIZE)


class ContinuousTileSizes(FunctionalForm, name="transform.structured.continuous_tile_sizes"):
    """`target_size` and the powers of two below it, each with how much of a loop its tiles take."""

    syntax = "$target attr-dict `:` custom<Signature>(type($target), type($tile_sizes))"
    notations = (Signature,)
    traits = (all_types_match("tile_sizes", "chunk_sizes"),)

    dimension = Property(I64)
    target_size = Property(I64)
    tile_sizes = Result(_SIZE)
    chunk_sizes = Result(_SIZE)


class Scalarize(ReplacingForm, name="transform.structured.scalarize"):
    """Tiles each loop of dynamic size by 1, which leaves an op of static size."""
