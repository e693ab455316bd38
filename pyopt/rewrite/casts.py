"""The casts at the seams of a conversion, between values of old types and of new ones."""

from collections.abc import Sequence

from pyopt.ir import Operation, Type, Value
from pyopt.ir.registry import find_op

CAST = "builtin.unrealized_conversion_cast"


class Casts:
    """Those that one conversion makes. Each sits right after its operand, the newest first."""

    def __init__(self) -> None:
        self._originals: dict[Operation, Type] = {}  # the type that the value once had
        self._stand_ins: dict[Operation, None] = {}
        self._wholes: dict[tuple[Value, ...], Value] = {}  # of arguments that have been spread
        self._known: dict[tuple[object, ...], Value] = {}

    def _origin(self, value: Value) -> Sequence[Value]:
        """The value itself, unless one of these casts gives it."""
        return value.owner.operands if value.owner in self._originals else (value,)

    def cast(self, value: Value, type: Type) -> Value:
        """The value as this type, for a converted op to use: a target materialization."""
        if value.type is type:
            return value
        converted = self._make(parts := self._origin(value), type, value.type)
        if converted not in parts and value.owner in self._originals:
            self._wholes[tuple(parts)] = converted
        return converted

    def stand_in(self, parts: Sequence[Value], type: Type) -> Value:
        """The parts as the one value that unconverted ops still use: a source materialization."""
        if len(parts) == 1:
            if parts[0].type is type:
                return parts[0]
            if parts[0].owner in self._stand_ins:
                parts = self._origin(parts[0])
        value = self._make(parts, type, type)
        if value.owner in self._originals:
            self._stand_ins[value.owner] = None
        return value

    def settle(self) -> list[tuple[Operation, Type]]:
        """Removes the needless casts. Gives the rest, each with its value's original type."""
        for cast in self._stand_ins:  # parts are put together only once
            if (whole := self._wholes.get(tuple(cast.operands))) and whole is not cast.result:
                cast.set_operands([whole])
        reconcile_casts([cast for cast in self._originals if cast.block])
        for cast in self._stand_ins:  # upstream makes these last
            if cast.block:
                _place(cast)
        return [(cast, type) for cast, type in self._originals.items() if cast.block]

    def _make(self, parts: Sequence[Value], type: Type, original: Type) -> Value:
        if len(parts) == 1 and parts[0].type is type:
            return parts[0]
        if (key := (*parts, type)) not in self._known:
            definition = find_op(CAST)
            assert definition
            cast = definition(parts, [type], location=parts[0].location)
            _place(cast)
            self._originals[cast] = original
            self._known[key] = cast.results[0]
        return self._known[key]


def _place(cast: Operation) -> None:
    value = cast.operands[-1]
    assert value.block
    value.block.insert(cast, value.owner.next if value.owner else value.block.first)


def reconcile_casts(casts: Sequence[Operation]) -> None:
    """Of these casts, bypass those that undo earlier ones, and erase those left unused."""
    for cast in casts:
        source: Operation | None = cast
        seen = set()
        while source is not None and source not in seen:
            if source.operand_types == cast.result_types and source.operands[:1] != [*cast.results]:
                for result, value in zip(cast.results, source.operands, strict=True):
                    result.replace_uses_with(value)
                break
            seen.add(source)
            source = _cast_before(source)
    own, pending = set(casts), list(casts)
    while pending:
        if (cast := pending.pop()).block and not cast.is_used:
            pending += [each.owner for each in cast.operands if each.owner in own and each.owner]
            cast.erase()


def _cast_before(cast: Operation) -> Operation | None:
    """The cast whose results are exactly this one's operands."""
    earlier = cast.operands[0].owner if cast.operands else None
    is_whole = earlier and earlier.name == CAST and list(earlier.results) == cast.operands
    return earlier if is_whole else None
