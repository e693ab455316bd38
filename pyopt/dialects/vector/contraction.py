"""The general product of two vectors, which indexing maps describe."""

from collections.abc import Mapping, Sequence
from typing import Self

from pyopt.dialects.vector.common import NONSCALAR_VECTOR, Extent, extents, from_extents
from pyopt.dialects.vector.kinds import KIND, can_combine
from pyopt.dialects.vector.masks import Maskable
from pyopt.ir import AffineMap, Attribute, Effect, Type, Value
from pyopt.ir.attribute_kinds import AFFINE_MAP, array_of, case_kind
from pyopt.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from pyopt.ir.enums import Enumeration
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import holds
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import IntegerType, VectorType, element_type, i1, shape_of
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token, ValueRef

ITERATOR_TYPE = Enumeration(
    "vector.iterator_type", ("parallel", "reduction"), "::mlir::vector::IteratorType"
)
_ITERATORS = array_of(case_kind(ITERATOR_TYPE), "Iterator type should be an enum.")


class Contract(CustomOp, Maskable, name="vector.contract"):
    """`acc[...]` combined with each `lhs[...] * rhs[...]`. Narrower factors are extended first."""

    form = "_VECTOR_CONTRACT"
    traits = (
        holds(
            "lhs and rhs have same element type",
            lambda op: op.lhs.type.element is op.rhs.type.element,
        ),
        holds(
            "third operand acc and result have same element type",
            lambda op: element_type(op.acc.type) is element_type(op.result.type),
        ),
        by_default(result=lambda acc: acc),
    )
    effects = Effect.NONE

    lhs = Operand(NONSCALAR_VECTOR)
    rhs = Operand(NONSCALAR_VECTOR)
    acc = Operand()
    indexing_maps = Property(array_of(AFFINE_MAP, "array attribute"))
    iterator_types = Property(_ITERATORS)
    kind = Property(KIND, default="add")
    result = Result()

    @classmethod
    def create(
        cls,
        lhs: Value,
        rhs: Value,
        acc: Value,
        indexing_maps: Sequence[AffineMap],
        iterator_types: Sequence[str],
        kind: str = "add",
    ) -> Self:
        return cls.build(
            lhs=lhs,
            rhs=rhs,
            acc=acc,
            indexing_maps=indexing_maps,
            iterator_types=iterator_types,
            kind=kind,
        )

    @property
    def loop_extents(self) -> dict[int, Extent]:
        """The extent of each loop that indexes `lhs` or `rhs`, by the loop's number."""
        return {
            loop: extent
            for map, factor in zip(self.indexing_maps, (self.lhs, self.rhs), strict=False)
            for loop, extent in zip(map.selected_dims, extents(factor.type), strict=True)
        }

    @property
    def mask_type(self) -> VectorType:
        """It has a dimension for each loop."""
        return from_extents((extent for _, extent in sorted(self.loop_extents.items())), i1)

    def shared_dims(self, iterator_type: str) -> list[tuple[int, int]]:
        """For each loop of this type that indexes both factors, its dimension in each of them."""
        lhs, rhs, _ = (map.selected_dims for map in self.indexing_maps)
        return [
            (lhs.index(loop), rhs.index(loop))
            for loop, found in enumerate(self.iterator_types)
            if found == iterator_type and loop in lhs and loop in rhs
        ]

    @classmethod
    def parse(
        cls,
        reader: Reader,
        written: list[Mapping[str, Attribute] | Token],
        refs: list[ValueRef],
        attributes: Attributes,
        factors: list[Type],
        type: Type,
    ) -> Self:
        [traits] = written
        if isinstance(traits, Token):
            traits = reader.expect(reader.alias(traits), DictionaryAttr).entries
        if not isinstance(iterators := traits.get("iterator_types"), ArrayAttr):
            raise reader.error('expected "iterator_types" array attribute')
        words = [each.value if isinstance(each, StringAttr) else each for each in iterators.items]
        for word in words:
            if word not in ITERATOR_TYPE.cases:
                raise reader.error(f"unexpected iterator_type ({word})")
        given = {
            **traits,
            **(attributes or {}),
            "iterator_types": _ITERATORS.wrap([*map(str, words)]),
        }
        return cls(reader.values(refs, [*factors[:2], type]), [type], given)

    def print(self, p: Printer) -> str:
        iterators = ArrayAttr(tuple(map(StringAttr, self.iterator_types)))
        traits = p.dictionary({**self.properties, "iterator_types": iterators})
        types = f"{p.types(self.operands[:2])} into {p[self.result.type]}"
        return f"{traits} {p.join(self.operands)}{p.attributes(self)} : {types}"

    def verify_self(self) -> None:
        factor = element_type(self.lhs.type)
        if isinstance(factor, IntegerType) and factor.signedness:
            raise self.error("only supports signless integer types")
        self._verify_maps()
        if not (contracted := self.shared_dims("reduction")):
            raise self.error("expected at least one contracting dimension pair")
        lhs, rhs = shape_of(self.lhs.type), shape_of(self.rhs.type)
        for noun, pairs in ("contracting", contracted), ("batch", self.shared_dims("parallel")):
            if any(lhs[left] != rhs[right] for left, right in pairs):
                raise self.error(f"invalid {noun} dimension map")
        self._verify_result(is_scalar=len(contracted) == len(lhs) == len(rhs))
        element = element_type(self.result.type)
        if not can_combine(self.kind, element):
            raise self.error("unsupported contraction type")

    def _verify_maps(self) -> None:
        if len(self.indexing_maps) != 3:
            raise self.error("expected an indexing map for each vector operand")
        loops = len(self.iterator_types)
        for number, (map, operand) in enumerate(
            zip(self.indexing_maps, self.operands, strict=True)
        ):
            rank, expected = len(shape_of(operand.type)), f"expected indexing map {number} to"
            if map.num_symbols:
                raise self.error(f"{expected} have no symbols")
            if map.num_dims != loops:
                raise self.error(f"{expected} have {loops} number of inputs")
            if len(map.results) != rank:
                raise self.error(f"{expected} have {rank} number of outputs")
            if not map.is_projected_permutation:
                raise self.error(f"{expected} be a projected permutation of its inputs")

    def _verify_result(self, is_scalar: bool) -> None:
        types = self.acc.type, self.result.type
        if any(isinstance(type, VectorType) == is_scalar for type in types):
            raise self.error("invalid accumulator/result vector shape")
        sizes = self.loop_extents
        if len(sizes) != len(self.iterator_types):
            raise self.error("expected all dimensions to be either a LHS or a RHS dimension")
        if is_scalar:
            return
        kept = (sizes[loop] for loop in self.indexing_maps[2].selected_dims)
        wanted = from_extents(kept, element_type(self.result.type))
        if any(shape_of(type) != wanted.shape for type in types) or types[0] is not types[1]:
            raise self.error(f"invalid accumulator/result vector shape, expected: '{wanted}'")
