"""Where an op came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import ClassVar, Final

from pyopt.ir.attributes import Attribute
from pyopt.ir.source import Source
from pyopt.ir.spelling import Speller, quoted


class LocationAttr(Attribute):
    alias_prefix: ClassVar[str] = "#loc"

    def resolve(self) -> LocationAttr:
        return self

    def spell(self, p: Speller) -> str:
        return f"loc({self._spell_body(p)})"

    def _spell_body(self, p: Speller) -> str:
        raise NotImplementedError


class SourcePosition:
    """A place in the input. Few are ever shown, so line and column wait for `resolve`."""

    __slots__ = ("offset", "source")

    def __init__(self, source: Source, offset: int) -> None:
        self.source = source
        self.offset = offset

    def resolve(self) -> FileLocation:
        return FileLocation(self.source.name, *self.source.position(self.offset))


Location = LocationAttr | SourcePosition


class UnknownLocation(LocationAttr):
    def _spell_body(self, p: Speller) -> str:
        return "unknown"


UNKNOWN_LOCATION: Final = UnknownLocation()


class FileLocation(LocationAttr):
    file: str
    line: int
    column: int
    end: tuple[int, int] | None = None  # line and column, for a range

    def _spell_body(self, p: Speller) -> str:
        start = f"{quoted(self.file)}:{self.line}:{self.column}"
        if self.end is None or self.end == (self.line, self.column):
            return start
        line, column = self.end
        return f"{start} to {'' if line == self.line else line}:{column}"


class NameLocation(LocationAttr):
    name: str
    child: LocationAttr = UNKNOWN_LOCATION

    def parts(self) -> Iterator[Attribute]:
        if self.child is not UNKNOWN_LOCATION:
            yield self.child

    def _spell_body(self, p: Speller) -> str:
        child = "" if self.child is UNKNOWN_LOCATION else f"({spell_nested(p, self.child)})"
        return quoted(self.name) + child


class CallSiteLocation(LocationAttr):
    callee: LocationAttr
    caller: LocationAttr

    def _spell_body(self, p: Speller) -> str:
        return f"callsite({spell_nested(p, self.callee)} at {spell_nested(p, self.caller)})"


class FusedLocation(LocationAttr):
    members: tuple[LocationAttr, ...]
    metadata: Attribute | None = None

    def _spell_body(self, p: Speller) -> str:
        metadata = "" if self.metadata is None else f"<{p[self.metadata]}>"
        return f"fused{metadata}[{', '.join(spell_nested(p, each) for each in self.members)}]"


def fuse_locations(
    locations: Iterable[Location], metadata: Attribute | None = None
) -> LocationAttr:
    """One location for all of these, without repeats or unknown ones."""
    members: dict[LocationAttr, None] = {}
    for location in (each.resolve() for each in locations):
        if isinstance(location, FusedLocation) and location.metadata is metadata:
            members.update(dict.fromkeys(location.members))
        elif location is not UNKNOWN_LOCATION:
            members[location] = None
    if metadata is None and len(members) <= 1:
        return next(iter(members), UNKNOWN_LOCATION)
    return FusedLocation(tuple(members) or (UNKNOWN_LOCATION,), metadata)


def file_location(location: Location) -> FileLocation | None:
    """The first place in a file that the location mentions."""
    match location.resolve():
        case FileLocation() as found:
            return found
        case NameLocation(child=inner) | CallSiteLocation(callee=inner):
            return file_location(inner)
        case FusedLocation(members=members):
            return next(filter(None, map(file_location, members)), None)
    return None


def spell_nested(p: Speller, location: LocationAttr) -> str:
    """A location inside `loc(...)`: its alias, or its text without another `loc(...)`."""
    text = p[location]
    return text if text.startswith("#") else text[len("loc(") : -1]
