"""Transfers between buffers that run in the background."""

from typing import ClassVar, NamedTuple, Self

from pyopt.dialects.affine.scope import is_valid_dim
from pyopt.dialects.affine.subscripts import Written, spell_subscripts
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.ir import AffineMap, Type, Value
from pyopt.ir.fields import Operands
from pyopt.ir.types import MemRefType, index
from pyopt.syntax import CustomOp, Printer, Reader, ValueRef, rule


class Place(NamedTuple):
    memref: Value
    subscripts: AffineValueMap


class Dma(CustomOp):
    """Its operands are each place's memref and indices, and then the counts."""

    roles: ClassVar[dict[str, str]]  # the key of each place's map, and what messages call the place
    count_lengths: ClassVar[tuple[int, ...]]

    arguments = Operands()

    @property
    def places(self) -> list[Place]:
        places, start = [], 0
        for key in self.roles:
            map = self.attributes[key]
            assert isinstance(map, AffineMap)
            end = start + 1 + map.num_dims + map.num_symbols
            memref, *indices = self.operands[start:end]
            places.append(Place(memref, AffineValueMap.over(map, indices)))
            start = end
        return places

    @property
    def counts(self) -> list[Value]:
        """The number of elements, and perhaps a stride and the number in each stride."""
        return self.operands[sum(1 + len(place.subscripts.operands) for place in self.places) :]

    @classmethod
    def parse(
        cls,
        reader: Reader,
        places: list[tuple[ValueRef, Written]],
        counts: list[ValueRef],
        types: list[Type],
    ) -> Self:
        if len(counts) not in cls.count_lengths:
            raise reader.error("expected two stride related operands")
        if len(types) != len(places):
            raise reader.error(f"expected {'three types' if len(places) > 1 else 'one type'}")
        operands, maps = list[Value](), {}
        for key, (ref, (map, indices)), type in zip(cls.roles, places, types, strict=True):
            operands += reader.value(ref, type), *reader.values(indices)
            maps[key] = map
        return cls([*operands, *reader.values(counts)], (), maps)

    def print(self, p: Printer) -> str:
        places = "".join(f" {p[m]}[{spell_subscripts(p, at)}]," for m, at in self.places)
        return f"{places} {p.join(self.counts)} : {p.types(memref for memref, _ in self.places)}"

    def verify_self(self) -> None:
        spare = len(self.operands)
        for key in self.roles:
            if not isinstance(map := self.attributes.get(key), AffineMap):
                raise self.error(f"requires attribute '{key}'")
            spare -= 1 + map.num_dims + map.num_symbols
        if spare not in self.count_lengths:
            raise self.error("incorrect number of operands")
        for role, place in zip(self.roles.values(), self.places, strict=True):
            if not isinstance(place.memref.type, MemRefType):
                raise self.error(f"expected DMA {role} to be of memref type")
        for key, place in zip(self.roles, self.places, strict=True):
            which = f"{key.removesuffix('_map')} " * (len(self.roles) > 1)
            for value in place.subscripts.operands:
                subject = f"{which}index to {self.name.removeprefix('affine.')} must"
                if value.type is not index:
                    raise self.error(f"{subject} have 'index' type")
                if not is_valid_dim(value, in_doubt=True):
                    raise self.error(f"{subject} be a valid dimension or symbol identifier")


@rule
def affine_counts(
    reader: Reader, count: ValueRef, strides: list[ValueRef] | None
) -> list[ValueRef]:
    return [count, *(strides or ())]


class DmaStart(Dma, name="affine.dma_start"):
    """Starts a background copy between buffers, at affine subscripts.

    `op %source[%i], %target[%j], %tag[%k], %count : memref, memref, memref`
    """

    form = "_AFFINE_DMA_START"
    roles = {"src_map": "source", "dst_map": "destination", "tag_map": "tag"}  # noqa: RUF012
    count_lengths = (1, 3)


class DmaWait(Dma, name="affine.dma_wait"):
    """Waits for the copy with this tag to end.

    `op %tag[%k], %count : memref`
    """

    form = "_AFFINE_DMA_WAIT"
    roles = {"tag_map": "tag"}  # noqa: RUF012
    count_lengths = (1,)
