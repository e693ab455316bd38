"""`!dialect.name<...>` and `#dialect.name<...>`: read by their definition, or passed through."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from pyopt.ir import Attribute, Type
from pyopt.ir.attributes import OpaqueAttr
from pyopt.ir.enums import Enumeration
from pyopt.ir.limits import MAX_ATTRIBUTE_SIZE
from pyopt.ir.registry import DIALECTS, declares_symbols, find_symbol
from pyopt.ir.spelling import quoted
from pyopt.ir.types import OpaqueType
from pyopt.syntax.tokens import Token

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

USE_THE_FLAG = "use -allow-unregistered-dialect with the MLIR"

_SYMBOL = re.compile(r"[#!]([^.<]*)(?:\.(.*)|<(.*)>)", re.DOTALL)
_MNEMONIC = re.compile(r"\s*[\w$.]*", re.ASCII)
_ALIAS_OR_STRING = re.compile(r'"(?:[^"\\]|\\.)*"|([#!][A-Za-z_$][\w$-]*)(?![\w$.<-])', re.ASCII)


class _Written(NamedTuple):
    sigil: str
    dialect: str
    body: str  # from the mnemonic on
    mnemonic: str
    start: int  # the offset of the body

    @property
    def name(self) -> str:
        return f"{self.dialect}.{self.mnemonic.strip()}"


def dialect_type(reader: Reader, token: Token) -> Type:
    if token.value not in reader.symbols:
        written = _split(reader, token)
        found = _defined(reader, written) or OpaqueType(*_opaque(reader, written))
        reader.symbols[token.value] = found
    type: Type = reader.symbols[token.value]
    return type


def dialect_attribute(reader: Reader, token: Token, type: Type | None) -> Attribute:
    if token.value not in reader.symbols:
        written = _split(reader, token)
        if not (found := _defined(reader, written) or _enumerated(reader, written)):
            return OpaqueAttr(*_opaque(reader, written, type), type)
        reader.symbols[token.value] = found
    attribute: Attribute = reader.symbols[token.value]
    return attribute


def _split(reader: Reader, token: Token) -> _Written:
    match = _SYMBOL.fullmatch(token.value)
    if not match or not match[1].isidentifier():
        raise reader.error_at(token.offset, f"invalid dialect namespace in '{token.value[:80]}'")
    body = match[2] or match[3] or ""
    mnemonic = _MNEMONIC.match(body)
    assert mnemonic
    return _Written(token.value[0], match[1], body, mnemonic[0], token.offset + len(match[1]) + 2)


def _defined(reader: Reader, written: _Written) -> Any:
    if (definition := find_symbol(written.sigil + written.name)) is None:
        return None
    end = written.start + len(written.body.encode(errors="surrogateescape"))
    return reader.parse_fields(
        definition, written.start, written.start + len(written.mnemonic), end
    )


def _enumerated(reader: Reader, written: _Written) -> Attribute | None:
    if not (enumeration := Enumeration.known.get(written.name)):
        return None
    cases = written.body.partition("<")[2] or written.body.removeprefix(written.mnemonic)
    try:
        return enumeration(*(case.strip() for case in cases.removesuffix(">").split(",")))
    except ValueError as error:
        raise reader.error_at(written.start + len(written.body) - len(cases), str(error)) from None


def _opaque(reader: Reader, written: _Written, type: Type | None = None) -> tuple[str, str]:
    """The dialect and the body of a symbol without a definition, if such a one is allowed."""
    sigil, name, body, mnemonic, start = written
    dialect = DIALECTS.get(name)
    if dialect and dialect.complete and (dialect.module or declares_symbols(sigil + name)):
        if sigil == "#":
            raise reader.error_at(start, f"unknown attribute `{mnemonic}` in dialect `{name}`")
        if declares_symbols(sigil + name):
            raise reader.error_at(start, f"unknown type `{mnemonic}` in dialect `{name}`")
        raise reader.error_at(start, f"dialect '{name}' provides no type parsing hook")
    if not dialect and not reader.allow_unregistered:
        text = f"{sigil}{quoted(name)}<{quoted(body)}>"
        described = f"`{text}` type" if sigil == "!" else f"{text} : '{type or 'none'}' attribute"
        raise reader.error_at(
            start,
            f"{described} created with unregistered dialect. If this is intended, please call "
            f"allowUnregisteredDialects() on the MLIRContext, or {USE_THE_FLAG} opt tool used",
        )
    return name, _without_aliases(reader, written)


def _without_aliases(reader: Reader, written: _Written) -> str:
    """The printer makes up its own aliases, so the file's would dangle or mean something else."""
    size = 0

    def expanded(match: re.Match[str]) -> str:
        nonlocal size
        text = str(reader.aliases.get(match[1], match[0]))
        if match[1] and (size := size + len(text)) > MAX_ATTRIBUTE_SIZE:
            message = f"type or attribute has more than {MAX_ATTRIBUTE_SIZE} parts"
            raise reader.error_at(written.start, message)
        return text

    return _ALIAS_OR_STRING.sub(expanded, written.body.replace("\r\n", "\n"))
