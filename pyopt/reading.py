"""The library's way in from text."""

from pyopt.dialects.builtin import Module
from pyopt.ir.source import Source
from pyopt.syntax.parser import parse_source


def parse(text: str | bytes, name: str = "<string>", *, allow_unregistered: bool = False) -> Module:
    """The verified module that the text holds. Locations call the text `name`.

    Raises `DiagnosticError` if it is malformed or invalid.
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"parse takes the text itself, as str or bytes, not {type(text).__name__}")
    data = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    module = parse_source(Source(data, name), allow_unregistered=allow_unregistered)
    assert isinstance(module, Module)
    return module
