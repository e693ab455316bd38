"""Reading on after a mistake: the op that has it is dropped, and the parse resumes at the next."""

import re
from contextlib import suppress
from typing import Any

import lark

from pyopt.ir import Block, Diagnostic, DiagnosticError, Operation
from pyopt.ir.locations import SourcePosition
from pyopt.ir.source import Source
from pyopt.syntax.errors import syntax_error
from pyopt.syntax.grammar import Grammar
from pyopt.syntax.reader import Reader
from pyopt.syntax.tokens import Span, Token

STRING = rb'"[^"\\\n]*+(?>(?:\\.[^"\\\n]*+)*)"'
RESULT_NAMES = rb"%[\w$.%,: \t-]++="

# Where broken text ends can only be guessed, from its braces and from how its lines begin.
_LANDMARK = re.compile(
    STRING + rb"|//[^\r\n]*|(?P<open>\{)|(?P<close>\})"
    + rb"|\n[ \t]*+(?P<op>(?=" + RESULT_NAMES + rb'\s*[A-Za-z"]|[A-Za-z_]\w*\.\w|"[\w.]+"\('
    + rb"|(?:return|call|module)\b|[#!][\w$-]+\s*=|\{-#))|\n[ \t]*+(?P<label>(?=\^))"
)  # fmt: skip
_INDENT = re.compile(rb"[ \t]*")


class _FunctionInFunctionError(Exception):
    """Its arguments are the depth of the outer one, and the offset of the inner."""


class RecoveringReader(Reader):
    """`parse("file", ...)` raises nothing, and gives the block of the ops that could be read."""

    def __init__(self, source: Source, allow_unregistered: bool, grammar: Grammar) -> None:
        super().__init__(source, allow_unregistered, grammar)
        self.repeats = None  # a copy would pass over the names in it
        self.mistakes: list[Diagnostic] = []
        self.damaged: set[int] = set()  # the offsets of the ops that hold a mistake
        self.last_region_end = 0  # which the value names keep up to date
        self._passed = self._retried = -1
        self._refusals: dict[bytes, str] = {}

    def dropped(self, offset: int, definition: type[Operation] | None) -> None:
        """A hook: the text from here to `position` has been passed over."""

    @property
    def position(self) -> int:
        """The end of what has been read or passed over."""
        return max(self._spans[0].previous_end, self._passed)

    def complain(self, error: DiagnosticError, offset: int) -> None:
        self.mistakes += error.diagnostics
        self.damaged.update(start for _, start in self.open_ops if start <= offset)

    def line_start(self, offset: int) -> int:
        return self.source.text.rfind(b"\n", 0, offset) + 1

    def open_op(self, word: bytes, offset: int) -> Token:
        if word in self._refusals:  # the search for a similar name is slow
            raise self.error_at(offset, self._refusals[word])
        try:
            token = super().open_op(word, offset)
        except DiagnosticError as error:
            self._refusals[word] = error.diagnostics[0].message
            raise
        new = self.open_ops[-1][0]
        if new.is_isolated and not new.is_symbol_table:
            line, indent = self.line_start(offset), self._indent(offset)
            for depth, (outer, start) in reversed([*enumerate(self.open_ops)]):
                if outer.is_symbol_table:
                    break
                if outer is new and start < line and indent <= self._indent(start):
                    self.open_ops.pop()
                    raise _FunctionInFunctionError(depth, offset)
        return token

    def _run_parser(self, rule: str, span: Span) -> Any:
        if rule != "file":
            return super()._run_parser(rule, span)
        self._parse = self.grammar.parser.begin(span, rule)
        while True:
            try:
                return self._parse.resume()
            except _FunctionInFunctionError as found:
                depth, resume = found.args
                self._close_regions(depth, span.token_start)
            except lark.UnexpectedToken as unexpected:
                resume = self._recover(syntax_error(unexpected, span), span)
            except DiagnosticError as error:
                resume = self._recover(error, span)
            if resume is None:
                return self.scopes[0].block or Block()
            span.start = resume

    def _recover(self, error: DiagnosticError, span: Span) -> int | None:
        """Gives the offset at which to go on, unless all has been read."""
        text, token = self.source.text, span.token_start
        is_first = token == self.line_start(token) + self._indent(token)
        place = error.diagnostics[0].location if error.diagnostics else None
        is_ahead = isinstance(place, SourcePosition) and place.offset >= span.previous_end
        if is_ahead and (is_first or text[span.previous_end - 1] in b"{}"):
            self._finish_op()  # which may be sound, and only followed by something that is not
        failed = self._back_up()
        if not failed and token == span.end and self.open_ops:
            self._close_regions(len(self.open_ops) - 1, token)
            return token
        if failed or token != self._retried:
            self.complain(error, token)
        if not failed and token == span.end:
            return None
        if not failed and token > span.start and (is_first or text[token] == ord("}")):
            self._retried = token  # the parser may merely have looked ahead at it
            return token
        definition, start = failed or (None, token)
        self._passed = max(self._next_statement(start, span.end), min(span.start + 1, span.end))
        self.dropped(start, definition)
        return self._passed

    def _finish_op(self) -> None:
        with suppress(DiagnosticError, lark.UnexpectedToken):
            self._parse.feed(Token("RESULTS", b""))

    def _back_up(self) -> tuple[type[Operation], int] | None:
        """To where an op may start. Gives the op that was being read, if there was one."""
        depth = self._parse.back_up_to("operation")
        while len(self.scopes) > depth:
            self.value_names.forget(self.scopes.pop())
        unfinished, self.next_arguments = self.open_ops[depth - 1 :], ()
        del self.open_ops[depth - 1 :]
        return next((each for each in unfinished if issubclass(each[0], Operation)), None)

    def _close_regions(self, depth: int, end: int) -> None:
        """Supplies the braces that are missing, until only `depth` regions are open."""
        definition, offset = self.open_ops[depth]
        self.complain(self.error_at(offset, f"expected '}}' to end this '{definition.name}'"), end)
        self._passed = end
        self._back_up()
        while len(self.open_ops) > depth:
            self._parse.feed(Token("RBRACE"))
            self._finish_op()
            if failed := self._back_up():
                self.dropped(failed[1], failed[0])

    def _next_statement(self, start: int, end: int) -> int:
        """The next op or label after the op at `start`, or else the `}` of their region."""
        indent, depth = self._indent(start), 0
        is_indented = not self.open_ops or indent > self._indent(self.open_ops[-1][1])
        for found in _LANDMARK.finditer(self.source.text, max(start, self.last_region_end), end):
            kind = found.lastgroup
            if kind == "open":
                depth += 1
            elif kind == "close":
                if self.open_ops and (not depth or self._indent(found.start()) < indent):
                    return found.start()
                depth = max(depth - 1, 0)
            elif kind and is_indented and self._indent(found.end()) > indent:
                depth = max(depth, 1)  # its body, whose brace may be missing
            elif kind and (not depth or (kind == "op" and self._indent(found.end()) <= indent)):
                return found.end()
        return end

    def _indent(self, offset: int) -> int:
        blanks = _INDENT.match(self.source.text, self.line_start(offset))
        assert blanks
        return len(blanks[0])
