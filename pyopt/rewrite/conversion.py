"""Takes IR down a level in one forward sweep, while its types change. There is no rollback.

Converted and unconverted ops meet through casts, so the IR is whole after every step. The casts
that turn out to be unneeded go at the end; the others wait for a later conversion.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from pyopt.ir import Attribute, Block, Operation, Region, Type, Value
from pyopt.ir.symbols import symbols_in
from pyopt.rewrite.apply import apply_first
from pyopt.rewrite.builder import Listener
from pyopt.rewrite.casts import Casts
from pyopt.rewrite.folding import fold_assuming, has_folds, materialize, new_constants, try_fold
from pyopt.rewrite.patterns import Decline, Pattern, PatternSet, Replacement
from pyopt.rewrite.rewriter import Rewriter

TypeConverter = Callable[[Type], Type | None]
"""What a type becomes: itself if it is legal, and None if it cannot be converted."""

_FoldResults = Sequence[Value | Attribute]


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
        return self._sweep.casts.cast(value, type)

    def constant_of(self, value: Value) -> Attribute | None:
        """As `value.constant`, even if the constant op has been converted by now."""
        return self._sweep.constant_of(value)

    def symbols_in(self, table: Operation) -> dict[str, Operation | None]:
        """Its ops by name when this was first asked, and None for each name claimed since."""
        if table not in self._sweep.symbols:
            self._sweep.symbols[table] = {**symbols_in(table)}
        return self._sweep.symbols[table]

    def claim_symbol(self, table: Operation, name: str) -> bool:
        """Whether the name was free in the symbol table. If so, the caller must define it."""
        symbols = self.symbols_in(table)
        is_free = name not in symbols
        symbols.setdefault(name, None)
        return is_free

    def replace(self, op: Operation, replacement: Replacement) -> None:
        values = self.values_of(op, replacement)
        for result, value in zip(op.results, values, strict=True):
            self._redirect(result, [value])
        self.erase(op)

    def retype_arguments(self, block: Block) -> None:
        """Give a block's arguments their converted types. Their uses keep the old ones."""
        types = [self.type(argument.type) for argument in block.arguments]
        if tuple(types) != block.argument_types:
            self.spread_arguments(block, [[type] for type in types])

    def spread_arguments(self, block: Block, types: Sequence[Sequence[Type]]) -> None:
        """As `retype_arguments`, but each may become several, which `assemble` puts together."""
        old, block.arguments = block.arguments, []
        for argument, parts in zip(old, types, strict=True):
            self._redirect(argument, [block.add_argument(t, argument.location) for t in parts])

    def assemble(self, parts: Sequence[Value], original: Type) -> Value | None:
        """The converted value of a spread argument, if more than a cast is needed for that."""
        return None

    def _redirect(self, old: Value, parts: Sequence[Value]) -> None:
        sweep = self._sweep
        if old.use_set:
            sweep.replacements[old] = new = sweep.casts.stand_in(parts, old.type)
            if constant := old.constant:
                sweep.constants[new] = constant
            old.replace_uses_with(new)


def convert(
    root: Operation,
    patterns: Iterable[Pattern],
    types: TypeConverter = lambda type: type,
    *,
    is_legal: Callable[[Operation], bool] = lambda op: False,
    must_go: Callable[[Operation], bool] = lambda op: False,
    fold: bool = False,
    converter: type[Converter] = Converter,
) -> None:
    """Rewrite each op inside `root`, and those that this creates, unless it `is_legal`.

    Patterns get a `converter`. An op that no pattern takes stays, or if it `must_go` is an error.
    With `fold`, an op that folds in the IR as it was at the start needs no pattern.
    """
    candidates = patterns if isinstance(patterns, PatternSet) else PatternSet(patterns)
    sweep, ops = _Sweep(types), _definitions_first(root, [])
    pending, scheduled = ops[::-1], set(ops)
    folds = {op: _fold(op) for op in ops if not is_legal(op)} if fold else {}

    def replace_folded(op: Operation) -> bool:
        if not (items := folds.get(op)) or not (values := materialize(sweep.current(items), op)):
            return False
        constants = new_constants(values)
        if not all(is_legal(each) or candidates.matching(type(each)) for each in constants):
            return False
        converter.at(op, sweep).replace_folded(op, values)
        return True

    while pending:
        if (op := pending.pop()).block is None or is_legal(op):
            continue
        if (parent := op.parent) and parent.has_fixed_body:
            continue
        if replace_folded(op) or apply_first(candidates.matching(type(op)), op, sweep, converter):
            new = [each for each in sweep.take_created() if not is_legal(each)]
            new = [each for each in new if each not in scheduled]
            scheduled.update(new)
            pending += reversed(new)
            if fold:
                for each in new:
                    folds[each] = fold_assuming(each, list(map(sweep.constant_of, each.operands)))
        elif must_go(op):
            message = f"failed to legalize operation '{op.name}' that was explicitly marked illegal"
            raise op.error(message, named=False)
    for cast, original in sweep.casts.settle():
        if whole := converter.at(cast, sweep).assemble(cast.operands, original):
            cast.set_operands([whole])
            if whole.type is cast.result.type:
                cast.result.replace_uses_with(whole)
                cast.erase()


class _Sweep(Listener):
    def __init__(self, types: TypeConverter) -> None:
        self.types = types
        self.casts = Casts()
        self.serial = count()  # for names that must be new
        self.created: list[Operation] = []  # by the latest pattern
        self.replacements: dict[Value, Value] = {}
        self.constants: dict[Value, Attribute] = {}  # those of the replacements that were constants
        self.symbols: dict[Operation, dict[str, Operation | None]] = {}

    def inserted(self, op: Operation) -> None:
        self.created.append(op)

    def take_created(self) -> list[Operation]:
        """With the ops inside them."""
        created, self.created = self.created, []
        return [inner for op in created for inner in (op.walk() if op.regions else (op,))]

    def constant_of(self, value: Value) -> Attribute | None:
        return self.constants.get(value) or value.constant

    def current(self, items: _FoldResults) -> _FoldResults:
        """The items, where each value that has been replaced since is its latest replacement."""

        def latest(item: Value | Attribute) -> Value | Attribute:
            while isinstance(item, Value) and item in self.replacements:
                item = self.replacements[item]
            return item

        return list(map(latest, items))


def _fold(op: Operation) -> _FoldResults | None:
    """As `fold_fully`, but an op without operands, such as a constant, is left to the patterns."""
    while op.constant_value is None and has_folds(type(op)) and (folded := try_fold(op)):
        _, items = folded
        if items:
            return items
    return None


def _definitions_first(parent: Operation, ops: list[Operation]) -> list[Operation]:
    """Adds the ops inside `parent`, each before those that it holds or dominates."""
    for region in parent.regions:
        for block in _depth_first(region):
            for op in block:
                ops.append(op)
                if op.regions:
                    _definitions_first(op, ops)
    return ops


def _depth_first(region: Region) -> Iterable[Block]:
    """The blocks that cannot be reached come last."""
    seen: dict[Block, None] = {}
    pending = region.blocks[::-1]
    while pending:
        if (block := pending.pop()) not in seen:
            seen[block] = None
            pending += reversed(block.successors)
    return seen
