"""Words for a syntax error, from what the parser could have taken instead.

The words are upstream's, because users' tests match them. They name the one token that is missed
most, and often the construct that it would have continued.
"""

import re
from collections import deque
from typing import Any

import lark
from lark.parsers.lalr_analysis import Shift

from pyopt.ir import DiagnosticError
from pyopt.syntax.lexer import Span, accepts, state_after
from pyopt.syntax.names import unknown_custom_op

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
_FORM_PIECES = ("memref_conversion", "memref_global", "linalg_tiling", "tensor_low", "scf_space")
_OPTIONAL = {"DICTIONARY", "LBRACE", "COMMA"}

_RESULT_NAMES = re.compile(rb"%[\w$.-]+(?:\s*:\s*\d+|\s*,\s*%[\w$.-]+)*(?=\s*(\S?))")
_SHAPED_WORD = re.compile(rb"tensor|memref|vector")
_AFTER_RESULT_NAME = {
    b"=": "operation name in quotes",
    b":": "integer number of results",
    b",": "valid ssa identifier",
}

_SIZE_START = re.compile(rb"[\d?*\[]")
_COMPARISON = "'== affine-expr' or '>= affine-expr' at end of affine constraint"

# What the words above become inside particular rules of the grammar.
_IN_RULE = {
    ("generic_form", "'('"): "'(' to start operand list",
    ("generic_form", "')'"): "')' to end operand list",
    ("generic_form", "':'"): "':' followed by operation type",
    ("successors", "']'"): "',' or ']'",
    ("label", "':'"): "':' after block name",
    ("argument", "':'"): "':' and type for SSA operand",
    ("function_type", "'->'"): "'->' in function type",
    ("tensor_type", "'<'"): "'<' in tensor type",
    ("tensor_type", "'>'"): "'>' in tensor type",
    ("memref_type", "'<'"): "'<' in memref type",
    ("memref_type", "'>'"): "',' or '>' in memref type",
    ("vector_type", "'<'"): "'<' in vector type",
    ("vector_type", "'>'"): "'>' in vector type",
    ("complex_type", "'<'"): "'<' in complex type",
    ("complex_type", "'>'"): "'>' in complex type",
    ("tuple_type", "'<'"): "'<' in tuple type",
    ("tuple_type", "'>'"): "'>' in tuple type",
    ("attributes", "'{'"): "'{' in attribute dictionary",
    ("attributes", "'}'"): "'}' in attribute dictionary",
    ("named_attribute", "bare identifier"): "attribute name",
    ("array_attribute", "']'"): "',' or ']'",
    ("negative_number", "integer value"): "constant integer or floating point value",
    ("dense_array", "'<'"): "'<' after 'array'",
    ("dense_array", "':'"): "':' after dense array type",
    ("dense_array", "'>'"): "'>' to close an array attribute",
    ("dense_elements", "'<'"): "'<' after 'dense'",
    ("sparse_elements", "'<'"): "'<' after 'sparse'",
    ("strided_layout", "'<'"): "'<' after 'strided'",
    ("affine_variables", "'('"): "'(' in dimensional identifier list",
    ("affine_variables", "')'"): "')' in dimensional identifier list",
    ("affine_variables", "']'"): "']' in symbol list",
    ("affine_map", "'('"): "'(' in affine map range",
    ("affine_map", "')'"): "')' in affine map range",
    ("affine_set", "'('"): "'(' in integer set constraint list",
    ("affine_set", "')'"): "')' in integer set constraint list",
    ("location", "'('"): "'(' in location",
    ("location", "')'"): "')' in location",
    ("call_site_location", "'('"): "'(' in callsite location",
    ("call_site_location", "')'"): "')' in callsite location",
    ("call_site_location", "'at'"): "'at' in callsite location",
    ("name_location", "')'"): "')' after child location of NameLoc",
    ("fused_location", "']'"): "']' in fused location",
    ("affine_map", "'->'"): "'->' or ':'",
    ("affine_set", "':'"): "'->' or ':'",
    ("fused_location", "'['"): "'[' in fused location",
    ("range_end", "':'"): "either integer or `:` post `to` in FileLineColRange",
    ("range_end", "integer value"): "integer column number in FileLineColRange",
    ("strided_layout", "':'"): "':' after 'offset'",
    ("strided_layout", "'offset'"): "'offset' after comma",
    ("complex_literal", "','"): "',' between complex elements",
    ("complex_literal", "')'"): "')' after complex elements",
    ("distinct_attribute", "'['"): "'[' after 'distinct'",
    ("distinct_attribute", "integer value"): "distinct ID",
    ("distinct_attribute", "']'"): "']' to close distinct ID",
    ("distinct_attribute", "'<'"): "'<' after distinct ID",
    ("distinct_attribute", "'>'"): "'>' to close distinct attribute",
    ("mixed_list", "'['"): "'[' in dynamic index list",
    ("mixed_list", "']'"): "']' in dynamic index list",
    ("closed_attribute", "'<'"): "'<' in affine map",
    ("closed_attribute", "'>'"): "'>' in affine map",
    ("affine_at_least", "'>'"): _COMPARISON,
    ("affine_at_least", "'='"): _COMPARISON,
    ("affine_at_most", "'='"): _COMPARISON,
    ("affine_equal", "'='"): _COMPARISON,
}


def syntax_error(error: lark.UnexpectedToken, span: Span) -> DiagnosticError:
    state: Any = error.state
    reader, text, found = span.reader, span.reader.source.text, error.token
    expected = {terminal for terminal in error.expected if accepts(state, terminal)}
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
    literals = {token.type: f"'{token.value}'" for token in state.lexer.lexer.literals.values()}
    terminals = [name for name in _EXPECTATIONS if name in expected][:1]
    terminals = terminals or sorted((expected - _OPTIONAL or expected) & literals.keys())
    wanted = " or ".join(_EXPECTATIONS.get(name) or literals[name] for name in terminals)
    if len(terminals) == 1:
        rule = _rule_continued(state, terminals[0])
        is_word = terminals[0] == "SYMBOL" or wanted.strip("'").isidentifier()
        if (
            is_word
            and reader.open_ops
            and (rule.endswith(("form", "_head", *_FORM_PIECES)) or rule.startswith("part_"))
        ):
            name = reader.open_ops[-1][0].name
            return reader.error_at(span.token_start, f"custom op '{name}' expected {wanted}")
        wanted = _IN_RULE.get((rule, wanted), wanted)
    return reader.error_at(offset, f"expected {wanted or 'end of input'}")


def _special_message(state: Any, expected: set[str], span: Span) -> str | None:
    """For the places where upstream looks at the tokens on both sides, or names no token."""
    text, start = span.reader.source.text, span.token_start
    before, after = text[span.previous_end - 1 : span.previous_end], text[start : start + 1]
    if state.value_stack and getattr(state.value_stack[-1], "type", "") == "SHAPE":
        return "expected 'x' in dimension list" if _SIZE_START.match(after) else None
    if "DEFINITION" in expected and after == b"#":
        return "expected '=' in attribute alias definition"
    if "QMARK" in expected:
        return "expected a 64-bit signed integer or '?'"
    if "NAME" not in expected or _rule_continued(state, "NAME") != "affine_variable":
        return None
    if after == b"%":
        return "unexpected ssa identifier"
    if before not in (b"(", b",", b"="):
        return "missing right operand of binary operator"
    if after in (b"+", b"*"):
        return "missing left operand of binary operator"
    return (
        "no expression inside parentheses"
        if before + after == b"()"
        else "expected affine expression"
    )


def _rule_continued(parser_state: Any, terminal: str) -> str:
    """The rule that the terminal would be part of: the nearest reduction that reaches over it."""
    table = parser_state.parse_conf.states
    pending, seen = deque([(state_after(parser_state, terminal), 1)]), set()
    while pending:
        state, symbols = pending.popleft()
        for action, target in table[state].values():
            if action is not Shift and len(target.expansion) >= symbols:
                return str(target.name)
            if action is Shift and target not in seen:
                seen.add(target)
                pending.append((target, symbols + 1))
    return ""
