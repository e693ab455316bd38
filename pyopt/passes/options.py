"""A pass's options as text: `max-iterations=1 top-down=false sizes={2,3}`."""

import re
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pyopt.ir import DiagnosticError
from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.ir.upstream import upstream_has
from pyopt.passes.base import Pass, find_pass

_CLOSERS = {"{": "}", "(": ")", "[": "]", '"': '"', "'": "'"}
_OCTAL = re.compile(r"\b0(?=\d)")
_BOOLEANS = {
    **dict.fromkeys(["", "1", "true", "True", "TRUE"], True),
    **dict.fromkeys(["0", "false", "False", "FALSE"], False),
}


def make_pass(name: str, text: str = "") -> Pass:
    """The pass of this name, with the options that the text gives."""
    if (definition := find_pass(name)) is None:
        raise _error(unknown_pass(name))
    options: dict[str, Any] = {}
    for word in filter(None, _split(text, " \t\r\n")):
        key, _, value = word.partition("=")
        if key not in definition.options:
            known = ", ".join(sorted(definition.options)) or "no options"
            error = _error(f"<Pass-Options-Parser>: no such option {key}")
            raise error.with_note(UNKNOWN_LOCATION, f"{name} takes {known}")
        kind, value = definition.options[key].type, _unwrap(value)
        try:
            if get_origin(kind) is tuple:
                items = _split(value, ",") if value else ()
                values = (parse_value(_unwrap(item), get_args(kind)[0]) for item in items)
                options[key] = (*options.get(key, ()), *values)
            else:
                options[key] = parse_value(value, kind)
        except ValueError as problem:
            raise _error(f"for the --{key} option: {problem}") from None
    return definition(**options)


def unknown_pass(name: str) -> str:
    message = f"'{name}' does not refer to a registered pass or pass pipeline"
    return ": ".join(filter(None, [message, not_implemented(name)]))


def not_implemented(name: str) -> str:
    """What to say of an unknown pass that mlir-opt has. Empty for any other name."""
    if not upstream_has("passes", name):
        return ""
    return "mlir-opt has this pass, but it is not implemented in pyopt"


def parse_value(text: str, kind: Any) -> Any:
    """One value as LLVM's tools read it. Raises `ValueError` with words for the user."""
    if kind is bool:
        if text not in _BOOLEANS:
            raise ValueError(f"'{text}' is invalid value for boolean argument! Try 0 or 1")
        return _BOOLEANS[text]
    if get_origin(kind) is Literal:
        if text not in get_args(kind):
            raise ValueError(f"Cannot find option named '{text}'! Try {describe_type(kind)}")
        return text
    try:
        if kind is int:
            return int(_OCTAL.sub("0o", text), 0)
        return float(text) if kind is float else text
    except ValueError:
        noun = "integer" if kind is int else "floating point"
        raise ValueError(f"'{text}' value invalid for {noun} argument!") from None


def describe_type(kind: Any) -> str:
    """For help texts: `<int>`, `<int>,...` or `fast|slow`."""
    if get_origin(kind) is tuple:
        return f"{describe_type(get_args(kind)[0])},..."
    if get_origin(kind) is Literal:
        return "|".join(filter(None, get_args(kind)))
    return f"<{kind.__name__}>" if kind in (bool, int, float) else "<string>"


def spell_pass(step: Pass, with_defaults: bool = True) -> str:
    """`name{options}`. An empty list leaves only its space, as upstream's."""
    values = {key: getattr(step, key.replace("-", "_")) for key in sorted(step.options)}
    omitted = {key: None if with_defaults else each.default for key, each in step.options.items()}
    given = {key: value for key, value in values.items() if value not in (None, omitted[key])}
    words = ["" if value == () else f"{key}={spell_value(value)}" for key, value in given.items()]
    return f"{step.name}{{{' '.join(words)}}}" if words else step.name


def spell_value(value: object) -> str:
    if isinstance(value, tuple):
        return f"{{{','.join(map(spell_value, value))}}}"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"{{{text}}}" if " " in text else text


def end_of_group(text: str, start: int) -> int | None:
    """The offset after the bracket or quote that closes the one at `start`, if any does."""
    awaited: list[str] = []
    for position in range(start, len(text)):
        character = text[position]
        if awaited and character == awaited[-1]:
            awaited.pop()
            if not awaited:
                return position + 1
        elif character in _CLOSERS and not (awaited and awaited[-1] in "'\""):
            awaited.append(_CLOSERS[character])
    return None


def _split(text: str, separators: str) -> Iterator[str]:
    """Separators inside brackets or quotes do not count."""
    start = position = 0
    while position < len(text):
        if text[position] in _CLOSERS:
            position = end_of_group(text, position) or len(text)
            continue
        if text[position] in separators:
            yield text[start:position]
            start = position + 1
        position += 1
    yield text[start:]


def _unwrap(text: str) -> str:
    text = text.strip()
    is_wrapped = text.startswith(("{", '"', "'")) and end_of_group(text, 0) == len(text)
    return text[1:-1].strip() if is_wrapped else text


def _error(message: str) -> DiagnosticError:
    return error_at(UNKNOWN_LOCATION, message)
