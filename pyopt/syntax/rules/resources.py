"""The `{-# ... #-}` section: the weights of `dense_resource`, and other tools' entries."""

from binascii import a2b_hex
from typing import NamedTuple

from pyopt.ir.registry import DIALECTS
from pyopt.ir.spelling import quoted
from pyopt.syntax.grammar import rule
from pyopt.syntax.reader import Reader
from pyopt.syntax.rules.attributes import key
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.tokens import Token


class _Entry(NamedTuple):
    key: str
    offset: int
    value: object  # a string, a boolean, or a list of entries


@rule
def metadata_entry(reader: Reader, name: Token, value: object) -> _Entry:
    return _Entry(key(reader, name), name.offset, value)


@rule
def metadata_group(reader: Reader, name: Token, entries: list[_Entry] | None) -> _Entry:
    return metadata_entry(reader, name, entries or [])


@rule
def metadata(reader: Reader, sections: list[_Entry] | None) -> None:
    for section in sections or ():
        if section.key not in ("dialect_resources", "external_resources"):
            message = f"unknown key '{section.key}' in file metadata dictionary"
            raise reader.error_at(section.offset, message)
        for owner in _members(reader, section):
            _read_group(reader, section.key, owner)


def _members(reader: Reader, group: _Entry) -> list[_Entry]:
    if not isinstance(group.value, list):
        raise reader.error_at(group.offset, "expected '{'")
    return group.value


def _read_group(reader: Reader, section: str, owner: _Entry) -> None:
    """Only builtin's entries mean something here. The others pass through, as their users do."""
    entries = _members(reader, owner)
    if section == "dialect_resources":
        if owner.key == "builtin":
            for entry in entries:
                reader.resource(entry.key).digits = _blob_digits(reader, entry)
            return
        if owner.key not in DIALECTS:
            raise reader.error_at(owner.offset, f"dialect '{owner.key}' is unknown")
        if DIALECTS[owner.key].module:
            message = f"unexpected 'resource' section for dialect '{owner.key}'"
            raise reader.error_at(owner.offset, message)
    kept = reader.external_resources.setdefault((section, owner.key), [])
    kept += [(entry.key, _spelled(reader, entry)) for entry in entries]


def _spelled(reader: Reader, entry: _Entry) -> bytes:
    value = entry.value
    if isinstance(value, bool):
        return b"true" if value else b"false"
    if not isinstance(value, StringToken):
        raise reader.error_at(entry.offset, f"expected string value for key '{entry.key}'")
    if value.value[:2] == b"0x":
        return b'"0x' + _blob_digits(reader, entry) + b'"'
    return quoted(value.text).encode()


def _blob_digits(reader: Reader, entry: _Entry) -> bytes | memoryview:
    blob, wanted = entry.value, f"expected hex string blob for key '{entry.key}'"
    if not isinstance(blob, StringToken):
        raise reader.error_at(entry.offset, wanted)
    if (digits := blob.hex_digits()) is None:
        raise reader.error_at(blob.offset, wanted)
    if len(digits) < 8:
        raise reader.error_at(blob.offset, f"{wanted} to encode alignment in first 4 bytes")
    alignment = int.from_bytes(a2b_hex(digits[:8]), "little")
    if alignment & (alignment - 1):
        problem = f"to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
        raise reader.error_at(blob.offset, f"{wanted} {problem}")
    return digits
