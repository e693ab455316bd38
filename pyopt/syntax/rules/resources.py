"""The `{-# ... #-}` section: the weights of `dense_resource`, and other tools' entries."""

from binascii import a2b_hex
from typing import Any

from pyopt.ir.registry import DIALECTS
from pyopt.ir.spelling import quoted
from pyopt.syntax.grammar import rule
from pyopt.syntax.reader import Reader
from pyopt.syntax.scanning import StringToken


@rule
def metadata_group(reader: Reader, name: str, entries: list[Any] | None) -> list[Any]:
    return [name, entries or []]


@rule
def metadata(reader: Reader, sections: list[Any] | None) -> None:
    for section, groups in sections or ():
        if section not in ("dialect_resources", "external_resources"):
            raise reader.error_here(f"unknown key '{section}' in file metadata dictionary")
        for owner, entries in _group(reader, groups):
            if section == "dialect_resources":
                _dialect_resources(reader, owner, _group(reader, entries))
            else:
                kept = [
                    (key, _spelled(reader, key, value)) for key, value in _group(reader, entries)
                ]
                reader.external_resources.setdefault(owner, []).extend(kept)


def _group(reader: Reader, found: object) -> list[Any]:
    if not isinstance(found, list):
        raise reader.error_here("expected '{'")
    return found


def _dialect_resources(reader: Reader, dialect: str, entries: list[Any]) -> None:
    if dialect not in DIALECTS:
        raise reader.error_here(f"dialect '{dialect}' is unknown")
    if dialect != "builtin":
        raise reader.error_here(f"unexpected 'resource' section for dialect '{dialect}'")
    for name, blob in entries:
        reader.resource(name).digits = _blob_digits(reader, name, blob)


def _spelled(reader: Reader, key: str, value: object) -> bytes:
    if isinstance(value, bool):
        return b"true" if value else b"false"
    if not isinstance(value, StringToken):
        raise reader.error_here(f"expected string value for key '{key}'")
    if value.value[:2] == b"0x":
        return b'"0x' + _blob_digits(reader, key, value) + b'"'
    return quoted(value.text).encode()


def _blob_digits(reader: Reader, name: str, blob: object) -> bytes | memoryview:
    wanted = f"expected hex string blob for key '{name}'"
    if not isinstance(blob, StringToken):
        raise reader.error_here(wanted)
    if (digits := blob.hex_digits()) is None:
        raise reader.error_at(blob.offset, wanted)
    if len(digits) < 8:
        raise reader.error_at(blob.offset, f"{wanted} to encode alignment in first 4 bytes")
    alignment = int.from_bytes(a2b_hex(digits[:8]), "little")
    if alignment & (alignment - 1):
        problem = f"to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
        raise reader.error_at(blob.offset, f"{wanted} {problem}")
    return digits
