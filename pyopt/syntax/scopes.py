"""The names of values and blocks while a file is read. Either may be used before it is defined."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pyopt.ir import Block, Region, Type, Value
from pyopt.syntax.tokens import Token

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader


class RegionScope:
    """A region that is being read."""

    def __init__(self) -> None:
        self.region = Region()
        self.block: Block | None = None  # where the next op goes
        self.has_named_arguments = False  # the op's own syntax named the entry block's arguments
        self.value_names: list[bytes] = []
        self.blocks: dict[str, Block] = {}
        self.labels: dict[str, int] = {}  # the offset of each block's definition
        self.undefined_blocks: dict[Block, int] = {}  # with the offset of the first mention


class ValueNames:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        # Keyed as the text spells them: `%a`, and `%a#1` for a group's later results.
        self._values: dict[bytes, tuple[Value, int]] = {}
        self._undefined: dict[Value, Token] = {}
        self.forgotten: Sequence[bytes] = ()  # the names of the region that ended last
        self.has_resolved_forward_use = False

    def use(self, ref: Token, type: Type) -> Value:
        known = self._values.get(ref.value) or self._use_unusual(ref, type)
        if known[0].type is not type:
            raise self._reader.error_at(
                ref.offset,
                f"use of value '{_group(ref.value)}' expects different type than prior uses: "
                f"'{type}' vs '{known[0].type}'",
            ).with_note(self._reader.location(known[1]), "prior use here")
        return known[0]

    def distinct(self, names: Sequence[bytes], like: Sequence[Value]) -> list[Value] | None:
        """The named values, if they have the types of these others, and no two are the same."""
        values: list[Value] = []
        for name in names:
            known = self._values.get(name.removesuffix(b"#0"))
            if not known or known[0].type is not like[len(values)].type or known[0] in values:
                return None
            values.append(known[0])
        return values

    def pass_over(self, names: Sequence[bytes]) -> bool:
        """For a region that is copied and not read: whether it could have defined these names."""
        self.forgotten = names
        return self._values.keys().isdisjoint(names)

    def first_mention(self, ref: Token) -> int | None:
        """The offset at which the name was defined, or used ahead of its definition."""
        known = self._values.get(ref.value.removesuffix(b"#0"))
        return known[1] if known else None

    def _use_unusual(self, ref: Token, type: Type) -> tuple[Value, int]:
        key = ref.value.removesuffix(b"#0")
        if key not in self._values:
            first = self._values.get(key.partition(b"#")[0])
            if first and first[0] not in self._undefined:
                raise self._reader.error_at(ref.offset, "reference to invalid result number")
            placeholder = Value(type)
            self._values[key] = placeholder, ref.offset
            self._undefined[placeholder] = ref
        return self._values[key]

    def define(self, scope: RegionScope, name: bytes, value: Value, offset: int) -> None:
        if name in self._values:
            self._resolve_forward_use(name, value, offset)
        self._values[name] = value, offset
        scope.value_names.append(name)

    def _resolve_forward_use(self, name: bytes, value: Value, offset: int) -> None:
        earlier, earlier_offset = self._values[name]
        earlier_place = self._reader.location(earlier_offset)
        if earlier not in self._undefined:
            message = f"redefinition of SSA value '{_group(name)}'"
            raise self._reader.error_at(offset, message).with_note(
                earlier_place, "previously defined here"
            )
        if earlier.type is not value.type:
            numbered = name.decode() if b"#" in name else f"{name.decode()}#0"
            raise self._reader.error_at(
                offset, f"definition of SSA value '{numbered}' has type '{value.type}'"
            ).with_note(earlier_place, f"previously used here with type '{earlier.type}'")
        earlier.replace_uses_with(value)
        del self._undefined[earlier]
        self.has_resolved_forward_use = True

    def forget(self, scope: RegionScope) -> None:
        self.forgotten = scope.value_names
        for name in scope.value_names:
            del self._values[name]

    def undefined(self) -> Mapping[Value, Token]:
        """A placeholder for each name that is used and not defined, with its first use."""
        return self._undefined


def _group(name: bytes) -> str:
    return name.partition(b"#")[0].decode()
