"""Lists of sizes, in which a handle or a parameter may stand for an integer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pyopt.ir import DYNAMIC, Operation, Value
from pyopt.ir.attribute_kinds import I64, array_of
from pyopt.ir.fields import join_mixed
from pyopt.syntax import Notation, Printer, Reader, ValueRef, rule

INTEGERS = array_of(I64, "64-bit integer array attribute")


def _split(entries: Sequence[int | ValueRef]) -> tuple[list[ValueRef], list[int]]:
    handles = [entry for entry in entries if isinstance(entry, ValueRef)]
    return handles, [DYNAMIC if isinstance(entry, ValueRef) else entry for entry in entries]


class Sizes(Notation):
    """`[4, %size]`, as the handles and the integers. Those have `DYNAMIC` for each handle."""

    rule = "mixed_list"

    def read(self, reader: Reader, entries: Sequence[int | ValueRef]) -> tuple[Any, ...]:
        return _split(entries)

    def write(self, p: Printer, handles: list[Value], integers: Sequence[int] | None) -> str:
        return f"[{p.mixed(join_mixed(integers or (), handles))}]"


class PackedSizes(Notation):
    """`Sizes`, or else `*(%sizes)`: one handle to them all."""

    rule = '"*" "(" VALUE ")" | mixed_list'

    def read(self, reader: Reader, entries: ValueRef | Sequence[int | ValueRef]) -> tuple[Any, ...]:
        return (entries, [], []) if isinstance(entries, ValueRef) else (None, *_split(entries))

    def write(self, p: Printer, packed: Value | None, *sizes: Any) -> str:
        return f"*({p[packed]})" if packed else Sizes().write(p, *sizes)


class _Scalable(NamedTuple):
    size: int | ValueRef


@rule
def transform_scalable(reader: Reader, size: int | ValueRef) -> _Scalable:
    return _Scalable(size)


class ScalableSizes(Notation):
    """`Sizes` with a flag for each: `[[4], 8]` starts with four times `vector.vscale`."""

    rule = '"[" [list{transform_size}] "]"'

    def read(self, reader: Reader, entries: list[Any] | None) -> tuple[Any, ...]:
        flags = [isinstance(entry, _Scalable) for entry in entries or ()]
        plain = [entry.size if isinstance(entry, _Scalable) else entry for entry in entries or ()]
        return *_split(plain), list(map(int, flags))

    def write(
        self, p: Printer, handles: list[Value], integers: Sequence[int] | None, flags: Any
    ) -> str:
        texts = [p.mixed([entry]) for entry in join_mixed(integers or (), handles)]
        pairs = zip(texts, flags or [False] * len(texts), strict=True)
        return f"[{', '.join(f'[{text}]' if flag else text for text, flag in pairs)}]"


def verify_sizes(
    op: Operation, name: str, handles: Sequence[Value], integers: Sequence[int] | None
) -> None:
    if len(handles) != (wanted := list(integers or ()).count(DYNAMIC)):
        raise op.error(f"expected {wanted} dynamic {name} values")
