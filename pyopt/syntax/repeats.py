"""Small ops and regions that a file repeats, as a model does its layers and their bodies.

Like a repeated type, such a text is parsed by the grammar once, and later ones are copies. An op
may differ in the names of its operands. Anything unusual, and any mistake, is left to the grammar.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from pyopt.ir import BlockArgument, DiagnosticError, Operation, Region, Value
from pyopt.ir.locations import SourcePosition
from pyopt.syntax.tokens import LONGEST_PHRASE, UNNESTED, Span

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

# The first group of each is the text in which names may differ, and the second is the rest.
_BODY = rb"\{\s*\^" + UNNESTED + rb"\}"
_LINE = rb'(?>(?:[^\n{}"/^]++|"[^\n"\\%]*+"|\{[^\n{}/^%]*+\})*)'
_END = rb"(?=\s*+(?:%[\w$.-]++ = |\}|\w++\.))"  # before these, the parser ends an op if it can
_REGION = re.compile(rb"()(" + _BODY + rb")")
_OP = re.compile(rb"(" + _LINE + rb")((?:" + _BODY + _LINE + rb")?)" + _END)

_NAME = re.compile(rb"%[\w$.-]++(?:\#\d++)?")
_LOCATION = re.compile(rb"\bloc\b")  # its aliases are settled at the end of the file


class _Template(NamedTuple):
    original: Operation | Region
    end: int
    placeholders: Sequence[Value]  # for the names that may differ, and then for `outer_names`
    outer_names: list[bytes]
    own_names: Sequence[bytes]


class Repeats:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._seen: set[Hashable] = set()
        self._templates: dict[Hashable, _Template | None] = {}

    def copy_at(self, rule: str, start: int, limit: int) -> tuple[Operation | Region, int] | None:
        """The `operation` or `region` whose text starts here, and the offset after that."""
        reader, pattern = self._reader, _OP if rule == "operation" else _REGION
        found = pattern.match(reader.source.text, start, min(limit, start + LONGEST_PHRASE))
        if not found:
            return None
        if (key := (_NAME.sub(b"%", found[1]), found[2])) not in self._seen:
            self._seen.add(key)
            return None
        names = _NAME.findall(found[1])
        if key not in self._templates and len(set(names)) == len(names):
            self._templates[key] = self._read_template(rule, found, names)
        if not (template := self._templates.get(key)):
            return None
        values = reader.value_names.distinct(names + template.outer_names, template.placeholders)
        if values is None or not reader.value_names.pass_over(template.own_names):
            return None
        copy = template.original.clone(dict(zip(template.placeholders, values, strict=True)))
        distance = found.end() - template.end
        for part in _inner_parts(copy):
            if isinstance(place := part.location, SourcePosition):
                part.location = SourcePosition(place.source, place.offset + distance)
        return copy, found.end()

    def _read_template(
        self, rule: str, found: re.Match[bytes], names: list[bytes]
    ) -> _Template | None:
        """Parses the text as if nothing around it had a name."""
        reader, span = self._reader, Span(self._reader, found.start(), found.end(), True)
        if _LOCATION.search(found[0]):
            return None
        with suppress(DiagnosticError), reader.apart() as inner:
            original = reader.parse(rule, span)
            outer = {ref.value: value for value, ref in inner.undefined().items()}
            others = [name for name in outer if name not in names]
            is_plain = (
                outer.keys() >= set(names)
                and _groups(names).isdisjoint(_groups(_NAME.findall(found[2])))
                and not inner.has_resolved_forward_use
                and _is_flat(original, found.start(2))
            )
            if is_plain:
                values = [outer[name] for name in names + others]
                return _Template(original, found.end(), values, others, inner.forgotten)
        return None


def _groups(names: Iterable[bytes]) -> set[bytes]:
    return {name.partition(b"#")[0] for name in names}


def _regions(item: Operation | Region) -> Sequence[Region]:
    return (item,) if isinstance(item, Region) else item.regions


def _inner_parts(item: Operation | Region) -> list[BlockArgument | Operation]:
    parts: list[BlockArgument | Operation] = []
    for region in _regions(item):
        parts += region.entry.arguments
        parts += region.entry
    return parts


def _is_flat(item: Operation | Region, fixed_from: int) -> bool:
    """Whether `_inner_parts` is all that is inside, and lies where the text never differs."""
    return all(len(region.blocks) == 1 for region in _regions(item)) and not any(
        (isinstance(part, Operation) and part.regions)
        or (isinstance(part.location, SourcePosition) and part.location.offset < fixed_from)
        for part in _inner_parts(item)
    )
