"""The arguments and results in the text of a function or a call. The llvm dialect shares them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pyopt.ir import Attribute, Block, Operation, Type
from pyopt.ir.attribute_kinds import DICTIONARY, array_of
from pyopt.ir.attributes import DictionaryAttr
from pyopt.ir.fields import OptionalProperty
from pyopt.ir.locations import Location
from pyopt.syntax import Attributes, Printer, Reader, Token, ValueRef, rule

DICTIONARIES = array_of(DICTIONARY, "Array of dictionary attributes")


class Parameter(NamedTuple):
    """An argument or a result in a signature."""

    ref: ValueRef | None
    type: Type
    attributes: Attributes = None
    location: Location | Token | None = None


@rule
def parameter(
    reader: Reader,
    ref: ValueRef | None,
    type: Type,
    attributes: Attributes,
    location: Location | Token | None,
) -> Parameter:
    return Parameter(ref, type, attributes, location)


@rule
def function_results(reader: Reader, results: list[Any] | Type | None) -> list[Parameter]:
    if isinstance(results, Type):
        return [Parameter(None, results)]
    return [Parameter(None, *result) for result in results or ()]


def parameter_attributes(inputs: list[Parameter], results: list[Parameter]) -> dict[str, Any]:
    """The fields `arg_attrs` and `res_attrs`, each only if some parameter has an attribute."""
    return {
        key: [DictionaryAttr.of(each.attributes or {}) for each in parameters]
        for key, parameters in (("arg_attrs", inputs), ("res_attrs", results))
        if any(each.attributes for each in parameters)
    }


class HasParameters(Operation):
    """A function or a call, whose arguments and results may have attributes."""

    arg_attrs = OptionalProperty(DICTIONARIES)
    res_attrs = OptionalProperty(DICTIONARIES)

    def argument_attributes(self, position: int) -> Mapping[str, Attribute]:
        return _entries(self.arg_attrs, position)

    def print_arguments(
        self, p: Printer, types: Sequence[Type], entry: Block | None = None
    ) -> list[str]:
        """Each with its attributes, and with its name if there is an entry block."""
        attributes = self.argument_attributes
        if entry is None:
            return [p[type] + p.dictionary(attributes(i)) for i, type in enumerate(types)]
        return [p.argument(argument, attributes(argument.index)) for argument in entry.arguments]

    def print_results(self, p: Printer, types: Sequence[Type]) -> str:
        """From the arrow on. It is empty if there are no results."""
        attributes = [_entries(self.res_attrs, position) for position in range(len(types))]
        if not any(attributes):
            return p.arrow(types)
        pairs = zip(types, attributes, strict=True)
        return f" -> ({', '.join([p[type] + p.dictionary(each) for type, each in pairs])})"


def _entries(listed: Sequence[DictionaryAttr] | None, position: int) -> Mapping[str, Attribute]:
    return listed[position].entries if listed and position < len(listed) else {}
