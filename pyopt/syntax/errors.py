"""Words for a syntax error, from what the parser could have taken instead."""

from typing import Any

import lark

from pyopt.ir import DiagnosticError
from pyopt.syntax.lexer import Span, accepts

# The first terminal here that would have fitted says what was expected.
_EXPECTATIONS = {
    "RESULTS": "operation name in quotes",
    "MAP": "attribute value",
    "NUMBERS": "element literal of primitive type",
    "RPAR": "')'",
    "RSQB": "']'",
    "VALUE": "SSA operand",
    "TYPE": "non-function type",
    "COLON": "':'",
    "SYMBOL": "valid '@'-identifier for symbol name",
    "BLOCK": "block name",
    "_REGION_OPEN": "'{' to begin a region",
    "SHAPE": "'<'",
    "INTEGER": "integer value",
    "NAME": "bare identifier",
    "STRING": "string",
}
_OPTIONAL = {"DICTIONARY", "LBRACE", "COMMA"}


def syntax_error(error: lark.UnexpectedToken, span: Span) -> DiagnosticError:
    state: Any = error.state
    expected = {terminal for terminal in error.expected if accepts(state, terminal)}
    literals = {token.type: f"'{token.value}'" for token in state.lexer.lexer.literals.values()}
    wanted = next((text for name, text in _EXPECTATIONS.items() if name in expected), None)
    if wanted is None:
        names = (expected - _OPTIONAL or expected) & literals.keys()
        wanted = " or ".join(sorted(literals[name] for name in names)) or "end of input"
    return span.reader.error_at(span.previous_end, f"expected {wanted}")
