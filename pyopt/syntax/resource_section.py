"""Prints the `{-# ... #-}` section in pieces, so that weights are never copied."""

from collections.abc import Collection, Iterable

from pyopt.ir.elements import ExternalResources, Resource
from pyopt.ir.spelling import name_or_quoted

Pieces = list[bytes | memoryview]


def resource_section(
    used: Collection[Resource], external: ExternalResources, limit: int | None
) -> Pieces:
    """Values longer than the limit are left out, and so are the groups that this empties."""
    if all(each.digits is None for each in used) and not any(external.values()):
        return []

    def group(entries: Iterable[tuple[str, Pieces]]) -> Pieces:
        kept = (each for each in entries if limit is None or sum(map(len, each[1])) <= limit)
        return _braces(kept, indent="    ")

    weights = group((r.name, [b'"0x', r.digits, b'"']) for r in used if r.digits is not None)
    groups = {"dialect_resources": [("builtin", weights)], "external_resources": []}
    for (section, owner), entries in external.items():
        groups[section].append((owner, group((key, [text]) for key, text in entries)))
    sections = [(section, _braces(owners, indent="  ")) for section, owners in groups.items()]
    return [b"\n{-#\n", *_lines(sections, indent="  "), b"\n#-}\n"]


def _braces(entries: Iterable[tuple[str, Pieces]], indent: str) -> Pieces:
    lines = _lines(entries, indent + "  ")
    return [b"{\n", *lines, f"\n{indent}}}".encode()] if lines else []


def _lines(entries: Iterable[tuple[str, Pieces]], indent: str) -> Pieces:
    pieces: Pieces = []
    for key, value in entries:
        if value:
            separator = ",\n" if pieces else ""
            pieces += f"{separator}{indent}{name_or_quoted(key)}: ".encode(), *value
    return pieces
