"""Splits text into tokens, asking the parser's state what a word or a brace must mean."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from pyopt.ir.limits import MAX_LITERAL_DIGITS, MAX_NESTING
from pyopt.syntax.lark_internals import ParserState
from pyopt.syntax.scanning import scan_balanced, scan_string
from pyopt.syntax.tokens import LONGEST_PHRASE, UNNESTED, Span, Token, ValueRef

# Python 3.11.0 to 3.11.4 mismatch a possessive repeat of a group, so those are atomic groups here.
_BLANK = rb"\s*+(?>(?!/)|(?://[^\r\n]*+\s*+)*)"  # the lookahead is for speed
_SUFFIX = rb"(?:\d++|[A-Za-z$._-][\w$.-]*+)"
_WORD = rb"[A-Za-z_][\w$.]*+"
_FLAT = rb'[^<>"/=-]*+'  # a set's `>=` closes nothing
_NUMBER = rb"\d++(?:\.\d*+(?:[eE][-+]?\d++)?)?"

_TOKEN = re.compile(
    _BLANK
    + rb"(?:(?P<punctuation>->|::(?=\s*@)|\{-\#|\#-\}|\.\.\.|[-(),:=\]}<>+*?|])"
    + rb"|(?P<value>%" + _SUFFIX + rb"(?:\#\d{1,9})?)"
    + rb"|(?P<brace>\{)|(?P<bracket>\[)"
    + rb"|(?P<type>(?:tensor|memref|vector)<" + _FLAT + rb"(?:<" + _FLAT + rb">)?" + _FLAT + b">)"
    + rb"|(?P<map>affine_map<[^<>/]*->[^<>/]*+>)"
    + rb"|(?P<word>" + _WORD + rb")"
    + rb"|(?P<number>0x[0-9A-Fa-f]++|" + _NUMBER + rb")"
    + rb"|(?P<block>\^" + _SUFFIX + rb")"
    + rb"|(?P<named>[\#!]" + _SUFFIX + rb")"
    + rb"|(?P<symbol>@(?:" + _WORD + rb'|(?=")))'
    + rb"|(?P<other>.)|(?P<end>))",
    re.DOTALL,
)  # fmt: skip
_RESULT = rb"%" + _SUFFIX + rb"(?:" + _BLANK + rb":" + _BLANK + rb"\d{1,9})?"
_RESULTS = re.compile(
    rb"(" + _RESULT + rb"(?>(?:" + _BLANK + rb"," + _BLANK + _RESULT + rb")*))" + _BLANK + rb"="
    + _BLANK + rb"(" + _WORD + rb'|(?="))'
)  # fmt: skip
_DEFINITION = re.compile(_BLANK + rb"=")
_SIZE = rb"(?:\d{1,19}|\?|\*|\[" + _BLANK + rb"\d{1,19}" + _BLANK + rb"\])"
_SHAPE = re.compile(_BLANK + rb"<((?>(?:" + _BLANK + _SIZE + _BLANK + rb"x)*))")
_COMMENT = re.compile(rb"//[^\r\n]*")
_NUMBERS = re.compile(rb"\[\s*(-?" + _NUMBER + rb"(?>(?:,\s*-?" + _NUMBER + rb")*))\s*\]")
_INTEGERS = re.compile(rb"\[(\d{1,18}(?>(?:, ?\d{1,18})*))\]")
_SHORT_DICTIONARY = re.compile(rb"\{" + UNNESTED + rb"\}")
_DICTIONARY_START = re.compile(rb"\{" + _BLANK + rb"(?:" + _WORD + rb'|"[^"]*")\s*[=,}]')
_SCALAR_TYPE = re.compile(rb"[su]?i\d+|index|none|[bt]?f\d\w*")
# The rules check nesting as they close. This stops far deeper input before it gets there.
_DEEPEST_STACK = 32 * MAX_NESTING

_NO_RESULTS = Token("RESULTS", b"")
_REGION_OPEN = Token("_REGION_OPEN")
_UNKNOWN = Token("UNKNOWN")


def scan(span: Span, parser: ParserState) -> Iterator[Token]:
    return _Scan(span, parser).tokens()


def next_token_start(text: bytes, offset: int) -> int:
    """Where the token after the one at this offset starts."""
    current = _TOKEN.match(text, offset)
    following = current and _TOKEN.match(text, current.end())
    assert following and following.lastgroup
    return following.start(following.lastgroup)


class _Scan:
    def __init__(self, span: Span, parser: ParserState) -> None:
        self.span = span
        self.reader = span.reader
        self.text = span.reader.source.text
        self.literals, self.table, self.stack = parser.literals, parser.table, parser.stack
        self.accepts = parser.accepts
        self.position = span.start

    def tokens(self) -> Iterator[Token]:
        """The frequent tokens are made right here, and each rarer kind by a method."""
        text, literals, table, stack = self.text, self.literals, self.table, self.stack
        span, phrases, next_token = self.span, self.reader.phrases, _TOKEN.match
        position, end = span.start, span.end
        if span.lead:
            yield span.lead
            if "SHAPE" in table[stack[-1]]:
                yield from self._shape(position)
                position = self.position
        while True:
            span.match = next_token(text, position, end)
            match = span.match
            kind, position = match.lastgroup, match.end()
            found = match[kind]
            if kind == "punctuation":
                yield literals.get(found, _UNKNOWN)
            elif kind == "value":
                start = position - len(found)
                if "RESULTS" in table[stack[-1]] and (head := _RESULTS.match(text, start, end)):
                    yield Token("RESULTS", head[1], start)
                    position = head.end()
                    if head[2]:
                        self.position = position
                        yield self._op(head[2], head.start(2))
                        position = self.position
                else:
                    yield ValueRef("VALUE", found, start)
            elif found in phrases and (kind == "type" or "NAME" not in table[stack[-1]]):
                yield phrases[found]
            elif kind == "end":
                return
            elif len(stack) > _DEEPEST_STACK:
                raise self.reader.error_at(position, f"brackets nest more than {MAX_NESTING} deep")
            else:
                self.position = position
                yield from _RARER_KINDS[kind](self, found, position - len(found))
                position = self.position

    def _choose(self, terminals: Sequence[str]) -> str:
        """The first that the parser can take. If it can take none, it is about to complain."""
        row, choice = self.table[self.stack[-1]], None
        for terminal in terminals:
            if terminal in row:
                if choice and self.accepts(choice):
                    break
                choice = terminal
        return choice or terminals[-1]

    def _word(self, word: bytes, start: int) -> Iterator[Token]:
        if keyword := self.literals.get(word):
            meanings: Sequence[str] = (keyword.type, "NAME", "RESULTS")
        elif word in self.reader.phrases or _SCALAR_TYPE.fullmatch(word):
            meanings = ("TYPE", "NAME", "RESULTS")
        else:
            meanings = ("RESULTS", "NAME") if b"." in word else ("NAME", "RESULTS")
        match self._choose(meanings):
            case "RESULTS":
                yield _NO_RESULTS
                yield self._op(word, start)
            case "NAME":
                yield Token("NAME", word.decode(), start)
            case "TYPE":
                yield self.reader.scalar_type(word, start)
            case _:
                assert keyword
                yield Token(keyword.type, keyword.value, start)
                if "SHAPE" in self.table[self.stack[-1]]:
                    yield from self._shape(start)

    def _op(self, name: bytes, start: int) -> Token:
        form = self.reader.open_op(name, start)
        return self._copy("operation", start) or form

    def _copy(self, rule: str, start: int) -> Token | None:
        repeats, span = self.reader.repeats, self.span
        if not repeats or span.is_phrase_at(start):
            return None
        if not (found := repeats.copy_at(rule, start, span.end)):
            return None
        copy, self.position = found
        return Token("COPY", copy)

    def _shape(self, start: int) -> Iterator[Token]:
        if shape := _SHAPE.match(self.text, self.position, self.span.end):
            self.position = shape.end()
            yield Token("SHAPE", _COMMENT.sub(b"", shape[1]), start)

    def _type(self, found: bytes, start: int) -> Iterator[Token]:
        return self._phrase("TYPE", "type", found, start)

    def _map(self, found: bytes, start: int) -> Iterator[Token]:
        return self._phrase("MAP", "attribute", found, start)

    def _phrase(self, terminal: str, rule: str, found: bytes, start: int) -> Iterator[Token]:
        """Text that real IR repeats is parsed once, from `rule`, and is one token from then on."""
        if self.span.is_phrase_at(start):
            word = found.partition(b"<")[0]
            self.position = start + len(word)
            yield from self._word(word, start)
            return
        if found not in self.reader.phrases:
            value = self.reader.parse(rule, Span(self.reader, start, start + len(found), True))
            self.reader.phrases[found] = Token(terminal, value)
        yield self.reader.phrases[found]

    def _number(self, found: bytes, start: int) -> Iterator[Token]:
        if len(found) > MAX_LITERAL_DIGITS and not found.startswith(b"0x"):
            raise self.reader.error_at(start, f"number is longer than {MAX_LITERAL_DIGITS} digits")
        yield Token("FLOAT" if b"." in found else "INTEGER", found, start)

    def _block(self, found: bytes, start: int) -> Iterator[Token]:
        yield Token("BLOCK", found.decode(), start)

    def _symbol(self, found: bytes, start: int) -> Iterator[Token]:
        name = found[1:].decode()
        if not name:
            string, self.position = scan_string(self.reader, start + 1, self.span.end)
            name = string.text
        yield Token("SYMBOL", name, start)

    def _named(self, found: bytes, start: int) -> Iterator[Token]:
        """`#name` and `!name`: an alias, its definition, or something of a dialect's."""
        name, text, end = found.decode(), self.text, self.span.end
        if "DEFINITION" in self.table[self.stack[-1]] and (
            equals := _DEFINITION.match(text, self.position, end)
        ):
            self.position = equals.end()
            yield Token("DEFINITION", name, start)
            return
        if self.position < end and text[self.position] == ord("<"):
            self.position = scan_balanced(self.reader, self.position, end)
            name = text[start : self.position].decode(errors="surrogateescape")
        is_alias = "." not in name and "<" not in name
        if name[0] == "#":
            yield Token("ALIAS" if is_alias else "DIALECT_ATTR", name, start)
        else:
            yield self.reader.named_type(Token("TYPE", name, start), is_alias)

    def _other(self, found: bytes, start: int) -> Iterator[Token]:
        if found == b'"':
            if self._choose(["STRING", "RESULTS"]) == "RESULTS":
                yield _NO_RESULTS
            string, self.position = scan_string(self.reader, start, self.span.end)
            yield string
        else:
            raise self.reader.error_at(start, _STRAY.get(found, "unexpected character"))

    def _bracket(self, found: bytes, start: int) -> Iterable[Token]:
        """Plain lists of numbers are so frequent, or so long, that each is a single token."""
        row, text, end = self.table[self.stack[-1]], self.text, self.span.end
        if "NUMBERS" in row and (numbers := _NUMBERS.match(text, start, end)):
            self.position = numbers.end()
            return [Token("NUMBERS", numbers[1].split(b","), start)]
        integers = "INTEGERS" in row and _INTEGERS.match(text, start, end)
        if integers and self.accepts("INTEGERS"):
            self.position = integers.end()
            return [Token("INTEGERS", list(map(int, integers[1].split(b","))), start)]
        return [self.literals[found]]

    def _brace(self, found: bytes, start: int) -> Iterator[Token]:
        brace, text, end = self.literals[found], self.text, self.span.end
        meanings = ["_REGION_OPEN", "DICTIONARY", brace.type]
        if _DICTIONARY_START.match(text, start, end):
            meanings = ["DICTIONARY", brace.type, "_REGION_OPEN"]
        meaning = self._choose(meanings)
        if meaning == "_REGION_OPEN":
            yield _REGION_OPEN
            # An op's own names for the arguments are settled outside the region.
            if not self.reader.next_arguments and (body := self._copy("region", start)):
                yield body
        elif (
            meaning == "DICTIONARY"
            and not self.span.is_phrase_at(start)
            and (whole := _SHORT_DICTIONARY.match(text, start, min(end, start + LONGEST_PHRASE)))
        ):
            self.position = whole.end()
            yield from self._phrase("DICTIONARY", "attributes", whole[0], start)
        else:
            yield brace


# By the name of the group of `_TOKEN` that matched.
_RARER_KINDS: dict[str, Callable[[_Scan, bytes, int], Iterable[Token]]] = {
    "brace": _Scan._brace,
    "bracket": _Scan._bracket,
    "type": _Scan._type,
    "map": _Scan._map,
    "word": _Scan._word,
    "number": _Scan._number,
    "block": _Scan._block,
    "named": _Scan._named,
    "symbol": _Scan._symbol,
    "other": _Scan._other,
}

_STRAY = {
    b"%": "invalid SSA name",
    b"^": "invalid block name",
    b"#": "invalid attribute name",
    b"!": "invalid type identifier",
    b"@": "@ identifier expected to start with letter or '_'",
    b".": "expected three consecutive dots for an ellipsis",
}
