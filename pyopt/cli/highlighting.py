"""Colours for IR. One regular expression keeps up with a whole model, where rich's Text cannot."""

import re

from rich.style import Style

_TOKENS = {
    "comment": (r"//.*", "dim"),
    "operation": (r'"\w+\.[\w.]+"(?=\()', "bold"),
    "string": (r'"[^"\\\n]*+(?>(?:\\.[^"\\\n]*+)*)"', "green"),
    "value": (r"%[\w$.-]+(?:#\d+)?", "cyan"),
    "label": (r"[@^][\w$.]+", "bold magenta"),
    "alias": (r"[#!][\w$.]+", "magenta"),
    "type": (
        r"(?:tensor|memref|vector|complex)<[^<>\n]*+(?:<[^<>\n]*+>[^<>\n]*+)?>"
        r"|(?:[su]?i\d+|[bt]?f\d\w*|index)\b",
        "yellow",
    ),
    "name": (r"[a-z_]\w*\.[\w.]+|(?:module|return|call)\b", "bold"),
    "word": (r"[A-Za-z_][\w$.]*", "none"),
    "number": (r"0x[\dA-Fa-f]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?", "blue"),
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{regex})" for kind, (regex, _) in _TOKENS.items()))
_STYLES: dict[str | None, Style] = {kind: Style.parse(name) for kind, (_, name) in _TOKENS.items()}


def highlight(text: str) -> str:
    return _TOKEN.sub(lambda token: _STYLES[token.lastgroup].render(token[0]), text)
