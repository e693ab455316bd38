"""What the lexer hands the parser. Lark asks only for `type`, so these can be small."""

from typing import Any


class Token:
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
