"""Locations."""

from pyopt.ir import Attribute
from pyopt.ir.locations import (
    UNKNOWN_LOCATION,
    CallSiteLocation,
    FileLocation,
    LocationAttr,
    NameLocation,
    fuse_locations,
)
from pyopt.syntax.grammar import rule
from pyopt.syntax.reader import Reader
from pyopt.syntax.rules.numbers import integer_value
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.tokens import Token

Place = LocationAttr | Token
"""An alias stays a token until it is needed: after an op, it may be defined further down."""


@rule
def location_alias(reader: Reader, alias: Token) -> Place:
    return alias


@rule
def location_attribute(reader: Reader, place: Place) -> LocationAttr:
    if isinstance(place, LocationAttr):
        return place
    if not isinstance(found := reader.alias(place), LocationAttr):
        raise reader.error_at(place.offset, f"expected location attribute, but got{found}")
    return found


@rule
def unknown_location(reader: Reader) -> Place:
    return UNKNOWN_LOCATION


@rule
def name_location(reader: Reader, name: StringToken, child: Place | None) -> Place:
    inner = location_attribute(reader, child or UNKNOWN_LOCATION)
    return reader.within_limits(NameLocation(name.text, inner))


@rule
def file_location(
    reader: Reader,
    file: StringToken,
    line: Token,
    column: Token | None,
    end: tuple[Token | None, Token] | None,
) -> Place:
    start = integer_value(line.value), integer_value(column.value) if column else 0
    stop = end and (integer_value((end[0] or line).value), integer_value(end[1].value))
    return FileLocation(file.text, *start, stop)


@rule
def call_site_location(reader: Reader, callee: Place, caller: Place) -> Place:
    location = CallSiteLocation(*(location_attribute(reader, each) for each in (callee, caller)))
    return reader.within_limits(location)


@rule
def fused_location(reader: Reader, metadata: Attribute | None, places: list[Place] | None) -> Place:
    members = [location_attribute(reader, place) for place in places or ()]
    return reader.within_limits(fuse_locations(members, metadata))
