"""Ops that tile their payload, and fuse producers into the loops."""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.dialects.transform.base import HANDLE, HANDLE_OR_PARAMETER, Signature, TransformOp
from pyopt.ir import DYNAMIC, Attribute, Mixed, Value
from pyopt.ir.attributes import ArrayAttr
from pyopt.ir.constraints import I32_ARRAY, I64_ARRAY, attribute_kind, dense_array_kind
from pyopt.ir.fields import (
    SEGMENT_SIZES,
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
    join_mixed,
)
from pyopt.ir.types import i1
from pyopt.syntax import Printer, Reader, Token, ValueRef, rule

Clause = tuple[str, Any]
"""A keyword, and a list of sizes, one handle to all the sizes, or an attribute."""


@rule
def tiling_clause(
    reader: Reader, keyword: list[Token], sizes: list[Any] | ValueRef | None
) -> Clause:
    return " ".join(token.value for token in keyword), sizes or []


@rule
def tiling_mapping(reader: Reader, mapping: Attribute) -> Clause:
    return "mapping", mapping


class _TilingForm(TransformOp):
    """`op %target keyword [4, %size] keyword *(%sizes) : (types) -> types`

    A size that is a handle points to ops whose results give the size.
    """

    form = "_TRANSFORM_TILE"
    consumes = (0,)

    target = Operand(HANDLE)

    @classmethod
    def read_clause(cls, keyword: str, written: Any) -> dict[str, Any] | None:
        """The fields that a clause gives, or None if the op has no such clause."""
        raise NotImplementedError

    @classmethod
    def parse(
        cls, reader: Reader, target: ValueRef, clauses: list[Clause], signature: Signature
    ) -> Self:
        fields: dict[str, Any] = {"target": target}
        for keyword, written in clauses:
            given = cls.read_clause(keyword, written)
            if given is None or given.keys() & fields.keys():
                raise reader.error(f"unexpected '{keyword}' clause")
            fields |= given
        groups = [fields.pop(group.name, []) for group in cls.schema.operands]
        refs = [group if isinstance(group, list) else [group] for group in groups]
        op = cls.from_signature(reader, [ref for each in refs for ref in each], signature, **fields)
        if cls.schema.has_segments:
            op.properties[SEGMENT_SIZES] = I32_ARRAY.wrap([len(each) for each in refs])
        return op

    def verify_handles(self, noun: str, static: Sequence[int] | None, handles: list[Value]) -> None:
        if len(handles) != (wanted := list(static or ()).count(DYNAMIC)):
            raise self.error(f"expected {wanted} dynamic {noun} values")


def _split(written: Any, static: str, dynamic: str) -> dict[str, Any] | None:
    """The two fields for a list of integers and handles."""
    if not isinstance(written, list) or any(isinstance(size, list) for size in written):
        return None
    return {
        static: [size if isinstance(size, int) else DYNAMIC for size in written],
        dynamic: [size for size in written if not isinstance(size, int)],
    }


def _print_clause(
    p: Printer, keyword: str, sizes: Sequence[Mixed], packed: Value | None = None
) -> str:
    if packed:
        return f" {keyword} *({p[packed]})"
    return f" {keyword} [{p.mixed(sizes)}]" if sizes else ""


class TileUsingFor(_TilingForm, name="transform.structured.tile_using_for"):
    in_syntax = ("static_sizes", "interchange", "scalable_sizes")

    dynamic_sizes = Operands(HANDLE_OR_PARAMETER)
    static_sizes = OptionalProperty(I64_ARRAY)
    interchange = OptionalProperty(I64_ARRAY)
    scalable_sizes = OptionalProperty(dense_array_kind(i1))  # those times `vector.vscale`
    tiled = Result(HANDLE)
    loops = Results(HANDLE)

    @property
    def sizes(self) -> list[Mixed]:
        return join_mixed(self.static_sizes or (), self.dynamic_sizes)

    def result_names(self) -> Sequence[str]:
        return ("tiled_linalg_op", "loops")[: len(self.results)]

    @classmethod
    def read_clause(cls, keyword: str, written: Any) -> dict[str, Any] | None:
        if keyword == "interchange =" and isinstance(written, list):
            return {"interchange": written} if all(isinstance(i, int) for i in written) else None
        if keyword != "tile_sizes" or not isinstance(written, list):
            return None
        scalable = [int(isinstance(size, list)) for size in written]
        sizes = [size[0] if isinstance(size, list) else size for size in written]
        return {
            **(_split(sizes, "static_sizes", "dynamic_sizes") or {}),
            "scalable_sizes": scalable,
        }

    def print(self, p: Printer) -> str:
        sizes = (
            f"[{p.mixed([size])}]" if scalable else p.mixed([size])
            for size, scalable in zip(self.sizes, self.scalable_sizes or (), strict=True)
        )
        head = f" {p[self.target]} tile_sizes [{', '.join(sizes)}]"
        return (
            head
            + _print_clause(p, "interchange =", self.interchange or ())
            + self.print_signature(p)
        )

    def verify(self) -> None:
        self.verify_handles("size", self.static_sizes, self.dynamic_sizes)
        sizes, scalable = self.sizes, self.scalable_sizes or ()
        if len(sizes) != len(scalable):
            raise self.error(
                f"expected same number of sizes ({len(sizes)}) and scalable sizes ({len(scalable)})"
            )
        if (count := len(sizes) - sizes.count(0)) != len(self.loops):
            raise self.error(
                f"expected number of loops to tile ({count}) to match number of `loops` results "
                f"({len(self.loops)})"
            )


class TileUsingForall(_TilingForm, name="transform.structured.tile_using_forall"):
    in_syntax = ("static_num_threads", "static_tile_sizes", "mapping", SEGMENT_SIZES)

    dynamic_num_threads = Operands(HANDLE_OR_PARAMETER)
    dynamic_tile_sizes = Operands(HANDLE_OR_PARAMETER)
    packed_num_threads = OptionalOperand(HANDLE_OR_PARAMETER)
    packed_tile_sizes = OptionalOperand(HANDLE_OR_PARAMETER)
    static_num_threads = OptionalProperty(I64_ARRAY)
    static_tile_sizes = OptionalProperty(I64_ARRAY)
    mapping = OptionalProperty(attribute_kind(ArrayAttr, "Device Mapping array attribute"))
    tiled = Result(HANDLE)
    loop = Result(HANDLE)

    @property
    def num_threads(self) -> list[Mixed]:
        return join_mixed(self.static_num_threads or (), self.dynamic_num_threads)

    @property
    def sizes(self) -> list[Mixed]:
        return join_mixed(self.static_tile_sizes or (), self.dynamic_tile_sizes)

    def result_names(self) -> Sequence[str]:
        return "tiled_op", "forall_op"

    @classmethod
    def read_clause(cls, keyword: str, written: Any) -> dict[str, Any] | None:
        if keyword == "mapping":
            return {"mapping": written}
        if keyword not in ("num_threads", "tile_sizes"):
            return None
        if isinstance(written, ValueRef):
            return {f"static_{keyword}": [], f"packed_{keyword}": written}
        return _split(written, f"static_{keyword}", f"dynamic_{keyword}")

    def print(self, p: Printer) -> str:
        return (
            f" {p[self.target]}"
            + _print_clause(p, "num_threads", self.num_threads, self.packed_num_threads)
            + _print_clause(p, "tile_sizes", self.sizes, self.packed_tile_sizes)
            + (f"(mapping = {p[self.mapping]})" if self.mapping else "")
            + self.print_signature(p)
        )

    def verify(self) -> None:
        self.verify_handles("num_threads", self.static_num_threads, self.dynamic_num_threads)
        self.verify_handles("tile_sizes", self.static_tile_sizes, self.dynamic_tile_sizes)
        if self.num_threads and self.packed_num_threads:
            raise self.error("num_threads and packed_num_threads are mutually exclusive")
        if self.sizes and self.packed_tile_sizes:
            raise self.error("tile_sizes and packed_tile_sizes are mutually exclusive")
        if not (self.num_threads or self.sizes or len(self.operands) > 1):
            raise self.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


class Fuse(_TilingForm, name="transform.structured.fuse"):
    in_syntax = ("static_tile_sizes", "static_tile_interchange", SEGMENT_SIZES)

    dynamic_sizes = Operands(HANDLE_OR_PARAMETER)
    dynamic_interchange = Operands(HANDLE_OR_PARAMETER)
    static_tile_sizes = OptionalProperty(I64_ARRAY)
    static_tile_interchange = OptionalProperty(I64_ARRAY)
    apply_cleanup = Flag()
    use_forall = Flag()
    tiled = Result(HANDLE)
    loops = Results(HANDLE)

    @property
    def sizes(self) -> list[Mixed]:
        return join_mixed(self.static_tile_sizes or (), self.dynamic_sizes)

    @property
    def interchange(self) -> list[Mixed]:
        return join_mixed(self.static_tile_interchange or (), self.dynamic_interchange)

    def result_names(self) -> Sequence[str]:
        return ("transformed", "loops")[: len(self.results)]

    @classmethod
    def read_clause(cls, keyword: str, written: Any) -> dict[str, Any] | None:
        if keyword == "interchange":
            return _split(written, "static_tile_interchange", "dynamic_interchange")
        return (
            _split(written, "static_tile_sizes", "dynamic_sizes")
            if keyword == "tile_sizes"
            else None
        )

    def print(self, p: Printer) -> str:
        sizes = _print_clause(p, "tile_sizes", self.sizes)
        interchange = _print_clause(p, "interchange", self.interchange)
        return f" {p[self.target]}{sizes}{interchange}{self.print_signature(p)}"

    def verify(self) -> None:
        self.verify_handles("tile_sizes", self.static_tile_sizes, self.dynamic_sizes)
        self.verify_handles("interchange", self.static_tile_interchange, self.dynamic_interchange)
        sizes, order = self.sizes, self.interchange
        if len(order) > len(sizes):
            raise self.error(
                f"interchange length exceeds iteration space dimensions ({len(sizes)}), "
                f"found {', '.join(map(str, self.static_tile_interchange or ()))}"
            )
        for position, loop in enumerate(order):
            if isinstance(loop, int) and loop not in range(len(sizes)):
                message = f"expects interchange values to be in range [0, {len(sizes)})"
                raise self.error(f"{message}, found: {loop}")
            if isinstance(loop, int) and loop in order[:position]:
                raise self.error(f"found duplicate interchange value: {loop}")
        count = 1 if self.use_forall else len(sizes) - sizes.count(0)
        if count != len(self.loops):
            raise self.error(f"expects {count} loop results")


class FuseIntoContainingOp(TransformOp, name="transform.structured.fuse_into_containing_op"):
    form = "_TRANSFORM_INTO"
    consumes = (0,)
    allows_repeated_targets = True

    producers = Operand(HANDLE)
    container = Operand(HANDLE)
    fused = Result(HANDLE)
    new_container = Result(HANDLE)

    def result_names(self) -> Sequence[str]:
        return "fused_op", "new_containing_op"

    @classmethod
    def parse(
        cls, reader: Reader, producers: ValueRef, container: ValueRef, signature: Signature
    ) -> Self:
        return cls.from_signature(reader, [producers, container], signature)

    def print(self, p: Printer) -> str:
        return f" {p[self.producers]} into {p[self.container]}{self.print_signature(p)}"
