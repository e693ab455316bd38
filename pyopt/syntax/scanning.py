"""Tokens that a regular expression finds slowly or not at all: strings and balanced bodies."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pyopt.syntax.tokens import Token

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

_ESCAPE = re.compile(rb'\\([0-9A-Fa-f]{2}|["\\nt])?')
_ESCAPED = {b'"': b'"', b"\\": b"\\", b"n": b"\n", b"t": b"\t"}
_STRING_WITH_ESCAPES = re.compile(rb'(?>(?:[^"\\\n]++|\\.)*)')
_BRACKET = re.compile(rb'->|[<>()\[\]{}"]')
_CLOSERS = {b"<": b">", b"(": b")", b"[": b"]", b"{": b"}"}
_SLICE = 1 << 14  # weights are checked in pieces that fit the CPU cache, and never copied whole


class StringToken(Token):
    """Its value is the span between the quotes, undecoded, since it may be a weight blob."""

    __slots__ = ("not_hex",)

    def __init__(self, span: memoryview, offset: int) -> None:
        super().__init__("STRING", span, offset)
        # The only pass over weights. It keeps all but upper-case hex digits: for a blob, just `x`.
        pieces = (span[at : at + _SLICE].tobytes() for at in range(0, len(span), _SLICE))
        self.not_hex = b"".join([piece.translate(None, b"0123456789ABCDEF") for piece in pieces])

    @property
    def text(self) -> str:
        return _ESCAPE.sub(_unescape, bytes(self.value)).decode(errors="surrogateescape")

    def hex_digits(self) -> bytes | memoryview | None:
        """The upper-case digits after `0x`, or None unless the string is whole bytes in hex."""
        digits: memoryview = self.value[2:]
        if self.value[:2] != b"0x" or len(digits) % 2:
            return None
        if not (others := self.not_hex[1:]):
            return digits
        return None if others.translate(None, b"abcdef") else digits.tobytes().upper()


def _unescape(match: re.Match[bytes]) -> bytes:
    return _ESCAPED.get(match[1]) or bytes([int(match[1], 16)])


def scan_string(reader: Reader, start: int, limit: int) -> tuple[StringToken, int]:
    """The string whose opening quote is at `start`, and the offset after it."""
    text = reader.source.text
    if (stop := text.find(b'"', start + 1, limit)) >= 0:
        token = StringToken(memoryview(text)[start + 1 : stop], start)
        if b"\\" not in token.not_hex and b"\n" not in token.not_hex:
            return token, stop + 1
    body = _STRING_WITH_ESCAPES.match(text, start + 1, limit)
    assert body
    stop = body.end()
    for escape in _ESCAPE.finditer(text, start, stop):
        if escape[1] is None:
            raise reader.error_at(escape.start(), "unknown escape in string literal")
    if stop == limit or text[stop] != ord('"'):
        raise reader.error_at(stop, "expected '\"' in string literal")
    return StringToken(memoryview(text)[start + 1 : stop], start), stop + 1


def scan_balanced(reader: Reader, start: int, limit: int) -> int:
    """The offset after the `>` that matches the `<` at `start`."""
    open_brackets: list[bytes] = []
    position = start
    while match := _BRACKET.search(reader.source.text, position, limit):
        found, position = match[0], match.end()
        if found == b'"':
            _, position = scan_string(reader, match.start(), limit)
        elif found in _CLOSERS:
            open_brackets.append(found)
        elif found != b"->":
            if _CLOSERS[open_brackets[-1]] != found:
                break
            open_brackets.pop()
            if not open_brackets:
                return position
    message = f"unbalanced '{open_brackets[-1].decode()}' character in pretty dialect name"
    raise reader.error_at(start, message)
