"""Words for a syntax error, from what the parser could have taken instead.

The words are upstream's, because users' tests match them. They name the one token that is missed
most, and often the construct that it would have continued, as the grammar has it (see `wording`).
"""

import re

import lark

from pyopt.ir import DiagnosticError
from pyopt.syntax.lark_internals import ParserState
from pyopt.syntax.op_lookup import unknown_custom_op
from pyopt.syntax.tokens import Span, Token
from pyopt.syntax.wording import is_part_of_a_form, wording_in

# Of the terminals that would have fitted, the first one here is reported.
_EXPECTATIONS = {
    "RESULTS": "operation name in quotes",
    "MAP": "attribute value",
    "CALLSITE": "location instance",
    "NUMBERS": "element literal of primitive type",
    "TYPE": "non-function type",
    "RPAR": "')'",
    "RSQB": "']'",
    "RBRACE": "'}'",
    "VALUE": "SSA operand",
    "AT": "'at'",
    "COLON": "':'",
    "SYMBOL": "valid '@'-identifier for symbol name",
    "BLOCK": "block name",
    "_REGION_OPEN": "'{' to begin a region",
    "SHAPE": "'<'",
    "MORETHAN": "'>'",
    "INTEGER": "integer value",
    "NAME": "bare identifier",
    "STRING": "string",
}
_OPTIONAL = {"DICTIONARY", "LBRACE", "COMMA"}

_RESULT_NAMES = re.compile(rb"%[\w$.-]+(?:\s*:\s*\d+|\s*,\s*%[\w$.-]+)*(?=\s*(\S?))")
_SHAPED_WORD = re.compile(rb"tensor|memref|vector")
_AFTER_RESULT_NAME = {
    b"=": "operation name in quotes",
    b":": "integer number of results",
    b",": "valid ssa identifier",
}

_SIZE_START = re.compile(rb"[\d?*\[]")


def syntax_error(error: lark.UnexpectedToken, span: Span) -> DiagnosticError:
    state = ParserState.at(error)
    reader, text, found = span.reader, span.reader.source.text, error.token
    expected = {terminal for terminal in error.expected if state.accepts(terminal)}
    if "RESULTS" in expected and found.type == "VALUE":
        results = _RESULT_NAMES.match(text, span.token_start, span.end)
        assert results
        wanted = _AFTER_RESULT_NAME.get(results[1], "'=' after SSA name")
        return reader.error_at(results.end(), f"expected {wanted}")
    if "RESULTS" in expected and (word := _SHAPED_WORD.match(text, span.token_start, span.end)):
        return unknown_custom_op(reader, word[0].decode(), word.start())
    if "NAME" in expected:
        expected.discard("RBRACE")  # an entry is missed more than the end of the dictionary

    # An error belongs to the end of the last good token, if there is one.
    offset = span.token_start if span.previous_end == span.start else span.previous_end
    if message := _special_message(state, expected, span):
        return reader.error_at(offset, message)
    literals = {token.type: f"'{token.value}'" for token in state.literals.values()}
    terminals = [name for name in _EXPECTATIONS if name in expected][:1]
    terminals = terminals or sorted((expected - _OPTIONAL or expected) & literals.keys())
    wanted = " or ".join(_EXPECTATIONS.get(name) or literals[name] for name in terminals)
    if len(terminals) == 1:
        rule = state.rule_continued(terminals[0])
        is_word = terminals[0] == "SYMBOL" or wanted.strip("'").isidentifier()
        if is_word and reader.open_ops and is_part_of_a_form(rule):
            return reader.error(f"expected {wanted}", Token("", offset=span.token_start))
        wanted = wording_in(rule, wanted)
    return reader.error_at(offset, f"expected {wanted or 'end of input'}")


def _special_message(state: ParserState, expected: set[str], span: Span) -> str | None:
    """For the places where upstream looks at the tokens on both sides, or names no token."""
    text, start = span.reader.source.text, span.token_start
    before, after = text[span.previous_end - 1 : span.previous_end], text[start : start + 1]
    if state.last_terminal == "SHAPE":
        return "expected 'x' in dimension list" if _SIZE_START.match(after) else None
    if "DEFINITION" in expected and after == b"#":
        return "expected '=' in attribute alias definition"
    if "QMARK" in expected:
        return "expected a 64-bit signed integer or '?'"
    if "NAME" not in expected or state.rule_continued("NAME") != "affine_variable":
        return None
    if after == b"%":
        return "unexpected ssa identifier"
    if before not in (b"(", b",", b"="):
        return "missing right operand of binary operator"
    if after in (b"+", b"*"):
        return "missing left operand of binary operator"
    if before + after == b"()":
        return "no expression inside parentheses"
    return "expected affine expression"
