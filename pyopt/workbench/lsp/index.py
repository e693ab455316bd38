"""Where a text's names are mentioned and defined. All places are offsets of bytes.

The parser says where each name is defined, and how far it is known. Mentions are found by their
spelling alone, so those in an op that cannot be read count too.
"""

from bisect import bisect_right
from collections import defaultdict
from operator import attrgetter
from typing import NamedTuple


class Mention(NamedTuple):
    start: int
    end: int
    name: str  # with its sigil, and without quotes
    number: int = 0  # the 1 of `%a#1`
    outer_end: int | None = None  # for the second of `@a::@b`, where the first ends


class Definition(NamedTuple):
    name: str
    offset: int
    scope: range  # where the name means this, unless an inner scope has it too
    usable_from: int = 0
    types: tuple[str, ...] = ()  # of a value, or of a group of results


class Statement(NamedTuple):
    """An op, from its name on."""

    start: int
    end: int
    name: str
    symbol: Mention | None
    is_isolated: bool
    is_symbol_table: bool


class Index:
    def __init__(self, mentions: list[Mention]) -> None:
        self.mentions = mentions  # in the order of the text
        self.definitions: dict[str, list[Definition]] = defaultdict(list)
        self.statements: dict[int, Statement] = {}  # by their start

    def mention_at(self, offset: int) -> Mention | None:
        number = bisect_right(self.mentions, offset, key=attrgetter("start"))
        found = self.mentions[number - 1] if number else None
        return found if found and offset <= found.end else None

    def definition_of(self, mention: Mention) -> Definition | None:
        place = mention.start
        if mention.outer_end is not None:
            before = self.mention_at(mention.outer_end)
            if not (table := before and self.definition_of(before)):
                return None
            place = table.offset  # which is in the scope of what the table holds
        known = [each for each in self.definitions[mention.name] if place in each.scope]
        return min(
            known, key=lambda each: (each.offset != mention.start, len(each.scope)), default=None
        )

    def mentions_of(self, definition: Definition) -> list[Mention]:
        namesakes = (each for each in self.mentions if each.name == definition.name)
        nearby = (each for each in namesakes if each.outer_end or each.start in definition.scope)
        return [each for each in nearby if self.definition_of(each) is definition]

    def usable_at(self, offset: int, sigil: str) -> list[Definition]:
        """No value comes from outside an isolated op, and no block from outside a region."""
        every = [each for group in self.definitions.values() for each in group]
        known = [each for each in every if each.name[0] == sigil and offset in each.scope]
        isolated = (op for op in self.statements.values() if op.is_isolated)
        limits = {
            "%": [op.start for op in isolated if op.start <= offset <= op.end],
            "^": [each.scope.start for each in known],
        }
        limit = max(limits.get(sigil, ()), default=0)
        return [each for each in known if each.scope.start >= limit and each.usable_from <= offset]

    def is_taken(self, name: str, definition: Definition) -> bool:
        """Whether it would clash under this name. Only values are known in nested regions."""
        mine = definition.scope
        others = (each.scope for each in self.definitions[name] if each is not definition)
        if name[0] != "%":
            return mine in others
        return any(scope.start in mine or mine.start in scope for scope in others)
