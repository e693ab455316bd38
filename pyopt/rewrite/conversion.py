"""Takes IR down a level in one forward sweep, while its types change. There is no rollback.

Converted and unconverted ops meet through casts, so the IR is whole after every step. The casts
that turn out to be unneeded go at the end; the others wait for a later conversion.
"""

from collections.abc import Callable, Iterable, Sequence

from pyopt.ir import Block, Operation, Type, Value
from pyopt.ir.registry import find_op
from pyopt.rewrite.apply import apply_first
from pyopt.rewrite.builder import Listener
from pyopt.rewrite.patterns import Decline, Pattern, PatternSet, Replacement
from pyopt.rewrite.rewriter import Rewriter

TypeConverter = Callable[[Type], Type | None]
"""What a type becomes: itself if it is legal, and None if it cannot be converted."""

CAST = "builtin.unrealized_conversion_cast"


def convert(
    root: Operation,
    patterns: Iterable[Pattern],
    types: TypeConverter = lambda type: type,
    *,
    is_legal: Callable[[Operation], bool] = lambda op: False,
    must_go: Callable[[Operation], bool] = lambda op: False,
) -> None:
    """Rewrite each op inside `root`, and those that this creates, unless it `is_legal`.

    Patterns get a `Converter`. An op that no pattern takes stays, or if it `must_go` is an error.
    """
    candidates = patterns if isinstance(patterns, PatternSet) else PatternSet(patterns)
    sweep = _Sweep(types)
    pending = root.walk()[:0:-1]
    while pending:
        if (op := pending.pop()).block is None or op in sweep.casts or is_legal(op):
            continue
        if apply_first(candidates.matching(type(op)), op, sweep, Converter):
            pending += reversed([inner for new in sweep.created for inner in new.walk()])
        elif must_go(op):
            message = f"failed to legalize operation '{op.name}' that was explicitly marked illegal"
            raise op.error(message, named=False)
        sweep.created.clear()
    reconcile_casts([cast for cast in sweep.casts if cast.block])


class Converter(Rewriter):
    """A rewriter whose replacements may have other types."""

    @property
    def _sweep(self) -> "_Sweep":
        assert isinstance(self.listener, _Sweep)
        return self.listener

    def type(self, type: Type) -> Type:
        """The converted type. Declines if there is none, so ask before the first edit."""
        if (converted := self._sweep.types(type)) is None:
            raise Decline(f"the type {type} cannot be converted")
        return converted

    def value(self, value: Value) -> Value:
        """The value in its converted type."""
        return self.cast(value, self.type(value.type))

    def values(self, values: Sequence[Value]) -> list[Value]:
        types = [self.type(value.type) for value in values]
        return list(map(self.cast, values, types))

    def cast(self, value: Value, type: Type) -> Value:
        """The value under any type, through a cast just after its definition if need be."""
        return self._sweep.cast(value, type)

    def replace(self, op: Operation, replacement: Replacement) -> None:
        values = self.values_of(op, replacement)
        super().replace(op, list(map(self.cast, values, op.result_types)))

    def retype_arguments(self, block: Block, types: Sequence[Type] | None = None) -> None:
        """Give a block's arguments these types, or their converted ones. Uses keep the old."""
        types = types or [self.type(argument.type) for argument in block.arguments]
        for argument, type in zip(block.arguments, types, strict=True):
            if (old := argument.type) is not type:
                uses, argument.type = argument.uses, type
                for user, position in reversed(uses):
                    user.set_operand(position, self.cast(argument, old))


class _Sweep(Listener):
    def __init__(self, types: TypeConverter) -> None:
        self.types = types
        self.created: list[Operation] = []
        self.casts: dict[Operation, None] = {}
        self._known: dict[tuple[Value, Type], Value] = {}

    def inserted(self, op: Operation) -> None:
        self.created.append(op)

    def cast(self, value: Value, type: Type) -> Value:
        if value.type is type:
            return value
        if (owner := value.owner) in self.casts and owner.operands[0].type is type:
            return owner.operands[0]
        if (value, type) not in self._known:
            definition, block = find_op(CAST), value.block
            assert definition
            assert block
            cast = definition([value], [type], location=value.location)
            block.insert(cast, owner.next if owner else block.first)
            self.casts[cast] = None
            self._known[value, type] = cast.result
        return self._known[value, type]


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
