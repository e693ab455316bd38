"""The properties that functions, globals and calls write as bare words, such as `internal`."""

from collections.abc import Sequence
from typing import Any

from pyopt.ir import Operation
from pyopt.syntax import Printer, Reader, Token


def read_keywords(
    reader: Reader, words: Sequence[Token], **choices: Sequence[str]
) -> dict[str, str]:
    """Sorts optional words, which come in the order of `choices`, by the field that each sets."""
    pending, found = list(words), {}
    for field, cases in choices.items():
        if pending and pending[0].value in cases:
            found[field] = pending.pop(0).value
    if pending:
        raise reader.error("expected valid '@'-identifier for symbol name", pending[0])
    return found


def print_keywords(op: Operation, *names: str) -> str:
    """The word for each of these fields, unless it has its default."""
    text = ""
    for name in names:
        field: Any = op.schema.fields[name]
        if op.properties.get(field.key, field.default) is not field.default:
            text += f" {getattr(op, name)}"
    return text


def print_attributes(p: Printer, op: Operation, *written: str, keyword: bool = False) -> str:
    """Every attribute but the properties that the form has already `written`."""
    return p.attributes(op, *(op.properties.keys() - written), keyword=keyword)
