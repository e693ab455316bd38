"""What the ops that are defined by an index formula share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from pyopt.dialects.linalg.formula import Conversion, Formula
from pyopt.dialects.linalg.scalars import ARITIES, ScalarError
from pyopt.dialects.linalg.structured import (
    MAPS,
    StructuredOp,
    element_types,
    print_operands,
    tensor_types,
)
from pyopt.ir import AffineMap, Attribute, Block, Operation, Region, Type, Value
from pyopt.ir.attribute_kinds import case_kind
from pyopt.ir.attributes import ArrayAttr
from pyopt.ir.constraints import RANKED_TENSOR, SHAPED
from pyopt.ir.dialect_attributes import ON_OPS
from pyopt.ir.enums import Enumeration
from pyopt.ir.field_checks import unfit_property
from pyopt.ir.fields import SEGMENT_SIZES, Operands, OptionalProperty, Results
from pyopt.ir.locations import UNKNOWN_LOCATION, Location
from pyopt.rewrite import Builder
from pyopt.syntax import Attributes, Printer, Reader, rule
from pyopt.syntax.properties import read_properties

TYPE_FN = Enumeration("linalg.type_fn", ("cast_signed", "cast_unsigned"), "::mlir::linalg::TypeFn")
for _arity, _word in enumerate(("Unary", "Binary", "Ternary"), 1):
    _functions = [name for name, arity in ARITIES.items() if arity == _arity]
    Enumeration(f"linalg.{_word.lower()}_fn", _functions, f"::mlir::linalg::{_word}Fn")

MEMOIZED_MAPS = "linalg.memoized_indexing_maps"


def _check_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name != MEMOIZED_MAPS:
        raise op.error(f"attribute '\"{name}\"' not supported by the linalg dialect", named=False)


ON_OPS["linalg"] = _check_attribute


class ParsedOperands(NamedTuple):
    inputs: list[Value]
    inits: list[Value]
    attributes: dict[str, Attribute]  # those after the operands


class Settings(NamedTuple):
    """`kind = ... indexing_maps = ... <{...}>`"""

    kind: Attribute | None = None
    indexing_maps: Attribute | None = None
    properties: Attribute | None = None


@rule
def linalg_operands(
    reader: Reader, inputs: list[Value], inits: list[Value] | None, after: Attributes
) -> ParsedOperands:
    return ParsedOperands(inputs, inits or [], dict(after or {}))


@rule
def linalg_settings(
    reader: Reader, kind: Attribute | None, maps: Attribute | None, properties: Attribute | None
) -> Settings:
    return Settings(kind, maps, properties)


class NamedOp(StructuredOp):
    """`op {attributes} ins(...) outs(...) -> types`. The body follows from the formula."""

    form = "_LINALG_NAMED"
    settings: ClassVar[Sequence[str]] = ()  # the properties that are written `key = value`

    inputs = Operands()
    inits = Operands(SHAPED)
    outputs = Results(RANKED_TENSOR)

    def __init__(
        self,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, Attribute] | None = None,
        regions: Iterable[Region] = (),
        successors: Sequence[Block] = (),
        location: Location = UNKNOWN_LOCATION,
    ) -> None:
        super().__init__(operands, result_types, attributes, regions, successors, location)
        self.attributes.pop(MEMOIZED_MAPS, None)  # upstream's cache, which rewrites would outdate

    @property
    def formula(self) -> Formula:
        raise NotImplementedError

    @property
    def conversion(self) -> Conversion:
        return "signed"

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        return self.formula.maps()

    @property
    def iterator_types(self) -> Sequence[str]:
        return self.formula.iterator_types

    @classmethod
    def create(cls, inputs: Sequence[Value], inits: Sequence[Value], **properties: Any) -> Self:
        """Raises `ScalarError` if the formula has no meaning for these element types."""
        results = tensor_types(inits)
        op = cls.build(inputs=inputs, inits=inits, outputs=results, region=Region(), **properties)
        op.complete()
        return op

    def complete(self) -> None:
        """Fill in what the custom form leaves out."""
        body = self.formula.body(element_types(self.operands), self.conversion)
        self.regions, body.parent = (body,), self

    def emit_element(self, builder: Builder, arguments: Sequence[Value]) -> Value:
        """The op's arithmetic, elsewhere: the new output, from an element of each operand."""
        return self.formula.emit(builder, arguments, self.conversion)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        settings: Settings,
        leading: Attributes,
        operands: ParsedOperands,
        results: list[Type] | None,
    ) -> Self:
        inputs, inits, attributes = operands
        attributes.update(leading or {})
        *words, properties = settings
        if any(words) or cls.settings:
            given = zip(("kind", "indexing_maps"), words, strict=True)
            attributes |= cls.check_settings(reader, {key: each for key, each in given if each})
        if properties is not None:
            attributes |= read_properties(reader, cls, properties)
        op = cls.build(attributes, inputs=inputs, inits=inits, outputs=results, region=Region())
        if unfit := unfit_property(op):  # they shape the body, so they cannot wait for the verifier
            raise reader.error_after_name(f"'{cls.name}' op {unfit.complaint}")
        if (wanted := op.formula.num_operands) != len(op.operands):
            raise reader.error_ahead(
                "[parseNamedStructuredOpRegion] ods-gen generated region expects "
                f"{wanted} args, got {len(op.operands)}"
            )
        try:
            op.complete()
        except ScalarError as error:
            raise reader.error_after_name(str(error)) from None
        return op

    @classmethod
    def check_settings(cls, reader: Reader, given: dict[str, Attribute]) -> dict[str, Attribute]:
        if not given.keys() <= set(cls.settings):
            raise reader.error("expected 'ins' or 'outs'")
        if maps := given.get("indexing_maps"):
            items = reader.expect(maps, ArrayAttr).items
            if not all(isinstance(item, AffineMap) for item in items):
                raise reader.error("element of indexing_maps array is not an affine_map")
        return given

    def print(self, p: Printer) -> str:
        head = self.print_settings(p)
        shown = [
            key for key in self.properties if key != SEGMENT_SIZES and key not in self.settings
        ]
        head += p.attributes(self, *shown) + print_operands(p, self.inputs, self.inits)
        return head + p.arrow(self.result_types)

    def print_settings(self, p: Printer) -> str:
        return ""

    def derived_attributes(self) -> Mapping[str, Attribute]:
        if self.settings or self.formula.has_any_rank:
            return {}
        return {MEMOIZED_MAPS: ArrayAttr(tuple(self.indexing_maps))}


class WithCast(NamedOp):
    """The user chooses whether integers are converted as signed or as unsigned."""

    cast = OptionalProperty(case_kind(TYPE_FN))

    @property
    def conversion(self) -> Conversion:
        return "unsigned" if self.cast == "cast_unsigned" else "signed"


class WithOwnMaps(NamedOp):
    """`indexing_maps = [...]` may replace the usual maps, to transpose or broadcast operands."""

    settings: ClassVar[Sequence[str]] = ("indexing_maps",)

    given_maps = OptionalProperty(MAPS, "indexing_maps")

    @property
    def default_maps(self) -> Sequence[AffineMap]:
        return self.formula.maps()

    @property
    def indexing_maps(self) -> Sequence[AffineMap]:
        return self.default_maps if (given := self.given_maps) is None else given

    def complete(self) -> None:
        super().complete()
        if self.given_maps is None:
            self.given_maps = self.default_maps

    def print_settings(self, p: Printer) -> str:
        maps = self.indexing_maps
        return "" if maps == self.default_maps else f" indexing_maps = [{p.join(maps)}]"
