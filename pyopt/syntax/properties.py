"""An op's properties as the text gives them: in `<{...}>`, or among a custom form's attributes."""

from collections.abc import Iterable, Mapping

from pyopt.ir import Attribute, Operation
from pyopt.ir.attribute_kinds import I32_ARRAY
from pyopt.ir.attributes import DictionaryAttr
from pyopt.ir.field_checks import unfit_property
from pyopt.ir.fields import SEGMENT_SIZES
from pyopt.ir.schema import Schema
from pyopt.syntax.reader import Reader

_SYNONYMS = {"operand_segment_sizes": SEGMENT_SIZES}


def read_properties(
    reader: Reader, definition: type[Operation], given: Attribute
) -> dict[str, Attribute]:
    """The entries of `<{...}>`. Like upstream, this drops those that the op does not declare."""
    schema = definition.schema
    if not schema.property_names:
        problem: str | None = "this operation does not support properties"
    elif not isinstance(given, DictionaryAttr):
        problem = "expected DictionaryAttr to set properties"
    else:
        items = ((_SYNONYMS.get(key, key), value) for key, value in given.items)
        found = {key: value for key, value in items if key in schema.property_names}
        if not (problem := _find_unstorable(schema, found)):
            return found
    message = f"invalid properties {given} for op {definition.name}: {problem}"
    raise reader.error_at(reader.open_ops[-1][1], message)


def _find_unstorable(schema: Schema, found: Mapping[str, Attribute]) -> str | None:
    keys = [
        f.key for f in schema.properties if f.key in found and not f.kind.can_store(found[f.key])
    ]
    if keys:
        return f"Invalid attribute `{min(keys)}` in property conversion: {found[min(keys)]}"
    if (sizes := found.get(SEGMENT_SIZES)) is None:
        return None
    if not I32_ARRAY.accepts(sizes):
        return "expected DenseI32ArrayAttr for key `value`"
    if (count := len(I32_ARRAY.unwrap(sizes))) != len(schema.operands):
        return f"size mismatch in attribute conversion: {count} vs {len(schema.operands)}"
    return None


def check_written_properties(reader: Reader, op: Operation, parts: Iterable[object]) -> None:
    """A bad property in a custom form's dictionary is a parse error; others are the verifier's."""
    if (unfit := unfit_property(op)) and _has_entry(parts, unfit.key):
        raise reader.error(f"'{op.name}' op {unfit.complaint}")


def _has_entry(part: object, key: str) -> bool:
    if isinstance(part, list | tuple):
        return any(_has_entry(each, key) for each in part)
    return isinstance(part, Mapping) and key in part
