"""Colours for IR. One regular expression keeps up with a whole model, where rich's Text cannot."""

import re
from functools import cache
from html import escape
from typing import NamedTuple

_NOTEBOOK_LINES = 2000


class _Kind(NamedTuple):
    regex: str  # which JavaScript reads too
    terminal: str  # one of rich's styles
    css: str


def _colour(light: str, dark: str) -> str:
    return f"color: light-dark({light}, {dark})"


_KINDS = {
    "comment": _Kind(r"//.*", "dim", "opacity: 0.7"),
    "operation": _Kind(r'"\w+\.[\w.]+"(?=\()', "bold", "font-weight: bold"),
    "string": _Kind(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"', "green", _colour("#116329", "#7ee787")),
    "value": _Kind(r"%[\w$.-]+(?:#\d+)?", "cyan", _colour("#05687a", "#6cd5e5")),
    "label": _Kind(r"[@^][\w$.]+", "bold magenta", _colour("#a0237a", "#ff9bce")),
    "alias": _Kind(r"[#!][\w$.]+", "magenta", _colour("#6f3ec4", "#d2a8ff")),
    "type": _Kind(
        r"(?:tensor|memref|vector|complex)<[^<>\n]*(?:<[^<>\n]*>[^<>\n]*)?>"
        r"|(?:[su]?i\d+|[bt]?f\d\w*|index)\b",
        "yellow",
        _colour("#8a4600", "#ffb77a"),
    ),
    "name": _Kind(r"[a-z_]\w*\.[\w.]+|(?:module|return|call)\b", "bold", "font-weight: bold"),
    "word": _Kind(r"[A-Za-z_][\w$.]*", "none", ""),
    "number": _Kind(
        r"0x[\dA-Fa-f]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?", "blue", _colour("#0550ae", "#8cc4ff")
    ),
}
TOKEN = re.compile("|".join(f"(?P<{name}>{kind.regex})" for name, kind in _KINDS.items()))
CSS = "".join(f".mlir-{name} {{ {kind.css} }}\n" for name, kind in _KINDS.items() if kind.css)


def for_terminal(text: str) -> str:
    from rich.style import Style

    style = cache(lambda name: Style.parse(_KINDS[name].terminal))
    return TOKEN.sub(lambda token: style(token.lastgroup).render(token[0]), text)


def for_notebook(text: str) -> str:
    """HTML whose styles are inline, since a notebook may drop a style sheet."""
    if more := text.splitlines()[_NOTEBOOK_LINES:]:
        text = "\n".join([*text.splitlines()[:_NOTEBOOK_LINES], f"// ... {len(more)} more lines"])
    pieces, done = [], 0
    for token in TOKEN.finditer(text):
        if css := _KINDS[str(token.lastgroup)].css:
            before = escape(text[done : token.start()])
            pieces.append(f'{before}<span style="{css}">{escape(token[0])}</span>')
            done = token.end()
    body = "".join(pieces) + escape(text[done:])
    return f'<pre style="max-height: 40em; overflow: auto">{body}</pre>'
