"""Transfers between buffers that run in the background, and the wait for one to end."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.memref.layout import memref_type
from pyopt.ir import Type, Value
from pyopt.ir.constraints import INDEX, MEMREF
from pyopt.ir.fields import Operand, Operands
from pyopt.ir.types import MemRefType, index
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef

Element = tuple[ValueRef, list[ValueRef]]
"""`%buffer[%i, %j]`"""


class DmaStart(CustomOp, name="memref.dma_start"):
    """Starts a background copy between buffers.

    `%source[...], %target[...], %count, %tag[...]`, and maybe a stride and a count for each.

    Only the ranks of the three buffers tell where each list of indices ends.
    """

    form = "_MEMREF_DMA_START"

    arguments = Operands()

    @classmethod
    def parse(
        cls,
        reader: Reader,
        source: Element,
        target: Element,
        count: ValueRef,
        tag: Element,
        strides: list[ValueRef] | None,
        attributes: Attributes,
        types: list[Type],
    ) -> Self:
        if strides and len(strides) != 2:
            raise reader.error("expected two stride related operands")
        if len(types) != 3:
            raise reader.error("fewer/more types expected")
        operands: list[Value] = []
        lists = [(source, []), (target, [count]), (tag, strides or [])]
        for ((buffer, indices), after), type in zip(lists, types, strict=True):
            operands += [reader.value(buffer, type), *reader.values(indices + after)]
        return cls(operands, (), attributes)

    def print(self, p: Printer) -> str:
        rest, texts, buffers = self.operands, [], []
        for trailing in (0, 1, 2):  # the count follows the target, and the strides the tag
            end = 1 + memref_type(rest[0]).rank
            buffers.append(rest[0])
            texts.append(f"{p[rest[0]]}[{p.join(rest[1:end])}]")
            texts += [p[value] for value in rest[end : end + trailing]]
            rest = rest[end + trailing :]
        return f" {', '.join(texts)}{p.attributes(self)} : {p.types(buffers)}"

    def verify_self(self) -> None:
        types = self.operand_types
        self._verify_at_least(4)
        target = self._verify_element("source", 0, following=3)
        count = self._verify_element("destination", target, following=2)
        self._verify_indices(types[count : count + 1], "num elements to be of index type")
        strides = types[self._verify_element("tag", count + 1, following=0) :]
        if len(strides) not in (0, 2):
            raise self.error("incorrect number of operands")
        self._verify_indices(strides, "stride and num elements per stride to be of type index")

    def _verify_element(self, noun: str, start: int, following: int) -> int:
        """Gives the position after the buffer and its indices."""
        if not isinstance(type := self.operands[start].type, MemRefType):
            raise self.error(f"expected {noun} to be of memref type")
        end = start + 1 + type.rank
        self._verify_at_least(end + following)
        self._verify_indices(
            self.operand_types[start + 1 : end], f"{noun} indices to be of index type"
        )
        return end

    def _verify_at_least(self, count: int) -> None:
        if len(self.operands) < count:
            raise self.error(f"expected at least {count} operands")

    def _verify_indices(self, types: Sequence[Type], expectation: str) -> None:
        if any(type is not index for type in types):
            raise self.error(f"expected {expectation}")


class DmaWait(CustomOp, name="memref.dma_wait"):
    """Waits for the copy with this tag to end."""

    syntax = "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)"

    tag = Operand(MEMREF)
    indices = Operands(INDEX)
    count = Operand(INDEX)

    def verify_self(self) -> None:
        if len(self.indices) != (rank := memref_type(self.tag).rank):
            raise self.error(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, "
                f"expected {rank}, but got {len(self.indices)}"
            )
