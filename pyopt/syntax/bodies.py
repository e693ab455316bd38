"""Small regions that a file repeats word for word, as a model does the bodies of its linalg ops.

Like a repeated type, such a region is parsed by the grammar once. Later ones are copies.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt.ir import Region, Value
from pyopt.ir.locations import SourcePosition
from pyopt.syntax.scopes import ValueNames

if TYPE_CHECKING:
    from pyopt.syntax.lexer import Span
    from pyopt.syntax.reader import Reader


class Body:
    """A region that has been parsed as if nothing around it had a name."""

    def __init__(self, reader: Reader, span: Span) -> None:
        outer, reader.value_names = reader.value_names, ValueNames(reader)
        self._region: Region = reader.parse("region", span)
        inner, reader.value_names = reader.value_names, outer
        self._reader = reader
        self._start = span.start
        self._own_names = inner.forgotten
        self._outer_values = inner.undefined()
        self._is_plain = (
            len(self._region.blocks) == 1
            and not inner.has_resolved_forward_use
            and not any(op.regions for op in self._region.entry)
        )

    def copy_at(self, start: int) -> Region | None:
        """None where names would clash or be missing: then the text must be read, for its error."""
        names = self._reader.value_names
        if not self._is_plain or not names.are_free(self._own_names):
            return None
        mapping: dict[Value, Value] = {}
        for placeholder, ref in self._outer_values.items():
            if (value := names.defined(ref)) is None or value.type is not placeholder.type:
                return None
            mapping[placeholder] = value
        region = self._region.clone(mapping)
        block, distance = region.entry, start - self._start
        for part in (*block.arguments, *block):
            if isinstance(place := part.location, SourcePosition):
                part.location = SourcePosition(place.source, place.offset + distance)
        return region
