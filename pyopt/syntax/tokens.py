"""What the lexer is given, and the tokens that it hands the parser."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

LONGEST_PHRASE = 2000
"""The most bytes of a text that is parsed once, however often it occurs."""

UNNESTED = rb'(?>(?:[^{}"/]++|"[^"\\]*+")*)'
"""What may stand between the braces of such a text."""


class Span:
    """A stretch of the source to parse, and how far the lexer has come in it."""

    def __init__(
        self,
        reader: Reader,
        start: int,
        end: int,
        is_phrase: bool = False,
        lead: Token | None = None,
    ) -> None:
        self.reader = reader
        self.start = start
        self.end = end
        self.is_phrase = is_phrase  # the text of one token, now being parsed in full
        self.lead = lead  # a token to come before the text
        self.match: Any = None  # the latest token, with the blanks before it

    def is_phrase_at(self, offset: int) -> bool:
        """Whether this span is the phrase that starts here, whose parts must then be lexed."""
        return self.is_phrase and offset == self.start

    @property
    def previous_end(self) -> int:
        return int(self.match.start())

    @property
    def token_start(self) -> int:
        return int(self.match.start(self.match.lastgroup))


class Token:
    """Lark asks only for `type`, so these can be small."""

    __slots__ = ("offset", "type", "value")

    # Lark copies these from the last token to the end marker.
    start_pos = end_pos = line = end_line = column = end_column = None

    def __init__(self, type: str, value: Any = None, offset: int = -1) -> None:
        self.type = type
        self.value = value
        self.offset = offset  # -1 for tokens that are shared between their occurrences

    def __repr__(self) -> str:
        return f"Token({self.type}, {self.value!r})"


class ValueRef(Token):
    """`%name` or `%name#2`. `Reader.value` turns it into a value, once its type is known."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return str(self.value.decode())
