"""The structured op that spells out its maps, its loops and its body."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Self

from pyopt.dialects.linalg.structured import (
    MAPS,
    PARALLEL,
    REDUCTION,
    StructuredOp,
    empty_body,
    print_operands,
    tensor_types,
)
from pyopt.ir import AffineMap, Attribute, Region, Type, Value
from pyopt.ir.attribute_kinds import STRING, array_of, case_kind
from pyopt.ir.attributes import ArrayAttr, DenseArrayAttr, DictionaryAttr, StringAttr
from pyopt.ir.constraints import RANKED_TENSOR, SHAPED
from pyopt.ir.enums import Enumeration
from pyopt.ir.fields import SEGMENT_SIZES, Operands, OptionalProperty, Property, Results
from pyopt.ir.types import i32
from pyopt.syntax import Attributes, Printer, Reader, Token, rule

ITERATOR_TYPE = Enumeration(
    "linalg.iterator_type", (PARALLEL, REDUCTION), "::mlir::utils::IteratorType"
)
_ITERATORS = array_of(case_kind(ITERATOR_TYPE), "Iterator type should be an enum.")


@rule
def linalg_traits(reader: Reader, given: Mapping[str, Attribute] | Token) -> dict[str, Attribute]:
    """The leading dictionary, or an alias of one. Its iterator types are written as strings."""
    if isinstance(given, Token):
        given = reader.expect(reader.alias(given), DictionaryAttr).entries
    if not isinstance(iterators := given.get("iterator_types"), ArrayAttr):
        raise reader.error('expected "iterator_types" array attribute')
    try:
        return {**given, "iterator_types": _iterators_from_strings(iterators)}
    except ValueError as error:
        raise reader.error_ahead(str(error)) from None


class Generic(StructuredOp, name="linalg.generic"):
    """A nest of loops, given by an indexing map for each operand and a body on scalars."""

    form = "_LINALG_GENERIC"

    inputs = Operands()
    inits = Operands(SHAPED)
    outputs = Results(RANKED_TENSOR)
    indexing_maps = Property(MAPS)
    iterator_types = Property(_ITERATORS)
    doc = OptionalProperty(STRING)
    library_call = OptionalProperty(STRING)

    @classmethod
    def create(
        cls,
        inputs: Sequence[Value],
        inits: Sequence[Value],
        maps: Iterable[AffineMap],
        iterator_types: Iterable[str],
        body: Region | None = None,
    ) -> Self:
        """Without a body, the op gets a block with its arguments, for the caller to fill."""
        operands = [*inputs, *inits]
        properties = _properties(tuple(maps), tuple(iterator_types), len(inputs), len(inits))
        return cls(operands, tensor_types(inits), properties, [body or empty_body(operands)])

    def argument_names(self, region: Region) -> Sequence[str]:
        return ["in"] * len(self.inputs) + ["out"] * len(self.inits)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        traits: dict[str, Attribute],
        inputs: list[Value],
        inits: list[Value],
        others: Attributes,
        body: Region,
        results: list[Type] | None,
    ) -> Self:
        traits[SEGMENT_SIZES] = DenseArrayAttr((len(inputs), len(inits)), i32)
        return cls(inputs + inits, results or (), {**traits, **(others or {})}, [body])

    def print(self, p: Printer) -> str:
        traits = p[_written_traits(*self.properties.items())]
        head = f" {traits}{print_operands(p, self.inputs, self.inits)}"
        others = f" attrs = {p.attributes(self)}" if self.attributes else ""
        return f"{head}{others} {p.region(self.region)}{p.arrow(self.result_types)}"


def as_generic(op: StructuredOp) -> Generic:
    """The same op in generic form, in no block yet. It takes the body away from `op`."""
    return generic_like(op, op.operands, op.indexing_maps, op.iterator_types)


def generic_like(
    op: StructuredOp, operands: Sequence[Value], maps: Iterable[AffineMap], loops: Iterable[str]
) -> Generic:
    """As `as_generic`, with another value and map for each operand, and other iterator types."""
    count, body = len(op.inputs), op.region.take_blocks()
    return Generic.create(operands[:count], operands[count:], maps, loops, body)


@lru_cache(256)
def _properties(
    maps: tuple[AffineMap, ...], iterator_types: tuple[str, ...], *segments: int
) -> Mapping[str, Attribute]:
    """Rewrites make the same few generic ops over and over."""
    return {
        "indexing_maps": MAPS.wrap(maps),
        "iterator_types": _ITERATORS.wrap(iterator_types),
        SEGMENT_SIZES: DenseArrayAttr(segments, i32),
    }


@lru_cache(256)
def _iterators_from_strings(strings: ArrayAttr) -> Attribute:
    words = [item.value if isinstance(item, StringAttr) else str(item) for item in strings.items]
    for word in words:
        if word not in ITERATOR_TYPE.cases:
            raise ValueError(f"unexpected iterator_type ({word})")
    return _ITERATORS.wrap(words)


@lru_cache(256)
def _written_traits(*properties: tuple[str, Attribute]) -> DictionaryAttr:
    """A model repeats a few of these, and the printer spells each attribute once."""
    traits = {key: value for key, value in properties if key != SEGMENT_SIZES}
    words = _ITERATORS.unwrap(traits["iterator_types"])
    return DictionaryAttr.of(traits | {"iterator_types": ArrayAttr(tuple(map(StringAttr, words)))})
