"""Moving a vector from and to a tensor or a memref, in any order and past its edges."""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.dialects.shaped import DestinationStyle, tied_result_types
from pyopt.dialects.vector.common import MASK, VECTOR, mask_type, select_dims, vector_type
from pyopt.dialects.vector.indexed import AtIndices
from pyopt.dialects.vector.masks import Maskable
from pyopt.ir import AffineMap, Effect, Type, Value
from pyopt.ir.affine import Constant, Dim
from pyopt.ir.attribute_kinds import AFFINE_MAP, BOOL, array_of
from pyopt.ir.constraints import INDEX, RANKED_TENSOR, SHAPED
from pyopt.ir.data_layout import bit_width, row_bits
from pyopt.ir.fields import Operand, Operands, OptionalOperand, Property, Result, Results
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import MemRefType, RankedType, TensorType, VectorType, i1, shape_of
from pyopt.ir.values import constant_int
from pyopt.syntax import Attributes, Printer, Reader, ValueRef


def minor_identity(num_dims: int, rank: int) -> AffineMap:
    """The map that keeps the last `rank` dimensions."""
    return AffineMap.selecting(num_dims, range(num_dims - rank, num_dims))


def default_permutation(base: RankedType, vector: VectorType) -> AffineMap:
    if not base.rank and vector.shape == (1,):
        return AffineMap.of(0, [0])
    return minor_identity(base.rank, vector.rank - len(shape_of(base.element)))


def transfer_mask_type(vector: VectorType, permutation: AffineMap) -> VectorType:
    """A mask is laid out as the base is: it is neither permuted nor broadcast."""
    dims = map(permutation.dim_positions.index, sorted(set(permutation.selected_dims)))
    type = mask_type(select_dims(vector, dims))
    return type if type.rank else VectorType((1,), i1)


class Transfer(AtIndices, Maskable):
    """Dimension `i` of the vector runs along result `i` of the map, from `base[indices]` on.

    Unless it is said to be `in_bounds`, it may reach past the end. Those lanes count as masked.
    """

    permutation_map = Property(AFFINE_MAP)
    in_bounds = Property(array_of(BOOL, "1-bit boolean array attribute"))

    mask: OptionalOperand

    @property
    def mask_type(self) -> VectorType:
        return transfer_mask_type(self.vector_type, self.permutation_map)

    @property
    def is_minor_identity(self) -> bool:
        map = self.permutation_map
        rank = len(map.results)
        return rank <= map.num_dims and map is minor_identity(map.num_dims, rank)

    @property
    def broadcast_dims(self) -> list[int]:
        """The dimensions of the vector along which the place in the base stays the same."""
        return [dim for dim, at in enumerate(self.permutation_map.results) if at is Constant(0)]

    @property
    def has_out_of_bounds_dim(self) -> bool:
        return not all(self.in_bounds)

    @property
    def is_masked(self) -> bool:
        """By an operand of its own, or by a `vector.mask` around it."""
        return bool(self.mask or self.masking_op)

    @property
    def chunk(self) -> tuple[int, ...]:
        """How many elements it spans along each dimension of its base."""
        lanes = dict(zip(self.permutation_map.dim_positions, self.vector_type.shape, strict=False))
        return tuple(lanes.get(dim, 1) for dim in range(len(self.indices)))

    def has_place_of(self, other: "Transfer") -> bool:
        """Whether each lane has the same indices in both, whatever their bases and masks."""
        places = [(op.indices, op.vector_type, op.permutation_map) for op in (self, other)]
        return places[0] == places[1]

    @property
    def covers_base(self) -> bool:
        """Whether it moves every element of its base."""
        from_corner = not self.has_out_of_bounds_dim or set(map(constant_int, self.indices)) <= {0}
        return from_corner and not self.is_masked and self.chunk == self.base_type.shape

    @classmethod
    def _build(
        cls,
        base: Value,
        type: VectorType,
        permutation_map: AffineMap | None,
        in_bounds: Sequence[bool] | None,
        **fields: Any,
    ) -> Self:
        assert isinstance(base.type, RankedType)
        map = permutation_map or default_permutation(base.type, type)
        in_bounds = [False] * len(map.results) if in_bounds is None else in_bounds
        return cls.build(base=base, permutation_map=map, in_bounds=in_bounds, **fields)

    @classmethod
    def _parse(
        cls,
        reader: Reader,
        refs: tuple[ValueRef, list[ValueRef], ValueRef | None],
        types: tuple[RankedType, VectorType],
        attributes: Attributes,
        **fields: Any,
    ) -> Self:
        (base, indices, mask), (base_type, vector) = refs, types
        given = dict(attributes or {})
        if "permutation_map" not in given:
            if base_type.rank < vector.rank - len(shape_of(base_type.element)):
                raise reader.error(
                    "expected a custom permutation_map when rank(source) != rank(destination)"
                )
            given["permutation_map"] = default_permutation(base_type, vector)
        map = reader.expect(given["permutation_map"], AffineMap)
        if "in_bounds" not in given:
            fields["in_bounds"] = [False] * len(map.results)
        fields |= {"base": reader.value(base, base_type), "indices": reader.values(indices)}
        if mask:
            if isinstance(base_type.element, VectorType):
                raise reader.error("does not support masks with vector element type", mask)
            if vector.rank != len(map.results):
                raise reader.error(
                    "expected the same rank for the vector and the results of the permutation map"
                )
            fields["mask"] = reader.value(mask, transfer_mask_type(vector, map))
        return cls.build(given, **fields)

    def _print_place(self, p: Printer) -> str:
        return f"{p[self.base]}[{p.join(self.indices)}]"

    def _print_options(self, p: Printer) -> str:
        shown = ["in_bounds"] if any(self.in_bounds) else []
        if not self.is_minor_identity:
            shown.append("permutation_map")
        mask = f", {p[self.mask]}" if self.mask else ""
        return mask + p.attributes(self, *shown)

    def verify_self(self) -> None:
        base, map = self.base.type, self.permutation_map
        if not isinstance(base, MemRefType | TensorType):
            raise self.error("requires source to be a memref or ranked tensor type")
        if len(self.indices) != base.rank:
            raise self.error(f"requires {base.rank} indices")
        if "masked" in self.attributes:
            raise self.error("masked attribute has been removed. Use in_bounds instead.")
        self._verify_element(base.element)
        if map.num_symbols:
            raise self.error("requires permutation_map without symbols")
        if map.num_dims != base.rank:
            raise self.error(
                "requires a permutation_map with input dims of the same rank as the source type"
            )
        if self.mask and self.mask.type is not self.mask_type:
            raise self.error(
                f"inferred mask type ('{self.mask_type}') and "
                f"mask operand type ('{self.mask.type}') don't match"
            )
        if len(self.in_bounds) != len(map.results):
            raise self.error(
                "expects the in_bounds attr of same rank as permutation_map results: "
                f"{map} vs inBounds of size: {len(self.in_bounds)}"
            )
        self._verify_permutation(map)

    def _verify_element(self, element: Type) -> None:
        vector, is_nested = self.vector_type, isinstance(element, VectorType)
        unit = row_bits(element) if isinstance(element, VectorType) else bit_width(element)
        if unit and row_bits(vector) % unit:
            raise self.error(
                "requires the bitwidth of the minor 1-D vector to be an integral multiple of the "
                "bitwidth of the "
                + ("minor 1-D vector of the source" if is_nested else "source element type")
            )
        if (rank := vector.rank - len(shape_of(element))) < 0:
            raise self.error("requires source vector element and vector result ranks to match.")
        if len(self.permutation_map.results) != rank:
            raise self.error(
                "requires a permutation_map with result dims of the same rank as the vector type"
            )
        if is_nested and self.mask:
            raise self.error("does not support masks with vector element type")

    def _verify_permutation(self, map: AffineMap) -> None:
        if not all(isinstance(at, Dim) or at is Constant(0) for at in map.results):
            raise self.error(
                "requires a projected permutation_map "
                "(at most one dim or the zero constant can appear in each result)"
            )
        if len(set(map.selected_dims)) != len(map.selected_dims):
            raise self.error(
                "requires a permutation_map that is a permutation "
                "(found one dim used more than once)"
            )


class TransferRead(Transfer, name="vector.transfer_read"):
    """Reads a vector from a tensor or a memref, in any order and past its edges.

    Lanes that are masked or out of bounds get the `padding`.
    """

    form = "_VECTOR_TRANSFER_READ"
    takes_passthru = True

    base = Operand(SHAPED, Effect.READ)
    indices = Operands(INDEX)
    padding = Operand()
    mask = OptionalOperand(MASK)
    result = Result(VECTOR)

    @classmethod
    def create(
        cls,
        type: VectorType,
        base: Value,
        indices: Sequence[Value],
        padding: Value,
        permutation_map: AffineMap | None = None,
        in_bounds: Sequence[bool] | None = None,
        mask: Value | None = None,
    ) -> Self:
        fields = {"indices": indices, "padding": padding, "mask": mask, "result": type}
        return cls._build(base, type, permutation_map, in_bounds, **fields)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        base: ValueRef,
        indices: list[ValueRef],
        padding: ValueRef,
        mask: ValueRef | None,
        attributes: Attributes,
        written: list[Type],
    ) -> Self:
        base_type, vector = types = _checked_types(reader, written)
        fields = {"padding": reader.value(padding, base_type.element), "result": vector}
        return cls._parse(reader, (base, indices, mask), types, attributes, **fields)

    def print(self, p: Printer) -> str:
        operands = f"{self._print_place(p)}, {p[self.padding]}{self._print_options(p)}"
        return f" {operands} : {p.types([self.base, self.result])}"

    def verify_self(self) -> None:
        super().verify_self()
        if self.padding.type is self.base_type.element:
            return
        if isinstance(self.base_type.element, VectorType):
            raise self.error("requires source element type and padding type to match.")
        raise self.error("requires formal padding and source of the same elemental type")


class TransferWrite(Transfer, DestinationStyle, name="vector.transfer_write"):
    """Writes a vector to a tensor or a memref, in any order and past its edges.

    Lanes that are masked or out of bounds are not written. On a tensor it gives a new one.
    """

    form = "_VECTOR_TRANSFER_WRITE"
    traits = (by_default(outputs=lambda base: tied_result_types([base])),)

    value = Operand(VECTOR)
    base = Operand(SHAPED, Effect.WRITE)
    indices = Operands(INDEX)
    mask = OptionalOperand(MASK)
    outputs = Results(RANKED_TENSOR)

    @classmethod
    def create(
        cls,
        value: Value,
        base: Value,
        indices: Sequence[Value],
        permutation_map: AffineMap | None = None,
        in_bounds: Sequence[bool] | None = None,
        mask: Value | None = None,
    ) -> Self:
        fields = {"value": value, "indices": indices, "mask": mask}
        return cls._build(base, vector_type(value), permutation_map, in_bounds, **fields)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        value: ValueRef,
        base: ValueRef,
        indices: list[ValueRef],
        mask: ValueRef | None,
        attributes: Attributes,
        written: list[Type],
    ) -> Self:
        _, vector = types = _checked_types(reader, written[::-1])
        stored = reader.value(value, vector)
        return cls._parse(reader, (base, indices, mask), types, attributes, value=stored)

    def print(self, p: Printer) -> str:
        operands = f"{p[self.value]}, {self._print_place(p)}{self._print_options(p)}"
        return f" {operands} : {p.types([self.value, self.base])}"

    def verify_self(self) -> None:
        if self.broadcast_dims:
            raise self.error("should not have broadcast dimensions")
        super().verify_self()
        self.verify_destinations()


def _checked_types(reader: Reader, written: Sequence[Type]) -> tuple[RankedType, VectorType]:
    if len(written) != 2:
        raise reader.error("requires two types")
    base, vector = written
    if not isinstance(base, MemRefType | TensorType):
        raise reader.error("requires memref or ranked tensor type")
    if not isinstance(vector, VectorType):
        raise reader.error("requires vector type")
    return base, vector
