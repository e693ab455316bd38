"""How the contents of tensors flow from op to op. None of this depends on what works in place."""

from collections import defaultdict
from collections.abc import Sequence

from pyopt.conversions.bufferize.model import (
    Access,
    Alias,
    is_tensor,
    operand_of,
    owner_of,
    tensor_uses,
    tensors_defined_by,
)
from pyopt.conversions.bufferize.program import Program
from pyopt.ir import Operation, Value
from pyopt.ir.values import Use

_MOST_DEFINITIONS = 32
"""A choice among more counts as a definition itself, or a chain of selects would be quadratic."""


class Facts:
    """What the models say of some ops, which are given in post-order."""

    def __init__(self, ops: Sequence[Operation], program: Program) -> None:
        self.ops = ops
        self.program = program
        self.accesses: dict[Use, Access] = {}
        self.sources: dict[Value, list[tuple[Use, Alias]]] = defaultdict(list)
        self._definitions: dict[Value, Sequence[Value]] = {}
        self._is_read: dict[Value, bool] = {}
        for op in ops:
            self._ask(op)
        for op in ops:  # in this order, no search goes deep
            for result in filter(is_tensor, op.results):
                self.definitions(result)

    def _ask(self, op: Operation) -> None:
        if not (uses := tensor_uses(op)):
            return
        if (model := self.program.model(op)) is None:
            aliases = [Alias(value, False, False) for value in tensors_defined_by(op)]
            self.accesses.update(dict.fromkeys(uses, Access(True, True, aliases)))
            return
        for use in uses:
            self.accesses[use] = access = model.access(use[1])
            for alias in access.aliases:
                self.sources[alias.value].append((use, alias))

    def reads(self, use: Use) -> bool:
        reads = self.accesses[use].reads
        return self.is_read(reads) if isinstance(reads, Value) else reads

    def writes(self, use: Use) -> bool:
        return self.accesses[use].writes

    def needs_contents(self, use: Use) -> bool:
        """Whether the op reads the operand, or hands it on to one that does."""
        return self.reads(use) or any(map(self.is_read, self._views(use)))

    def is_read(self, value: Value) -> bool:
        """Whether any op reads the value, or a view of it."""
        if value not in self._is_read:
            self._search_for_read(value)
        return self._is_read[value]

    def _search_for_read(self, start: Value) -> None:
        came_from: dict[Value, Value | None] = {start: None}
        pending = [start]
        while pending:
            value = pending.pop()
            uses = [use for use in value.use_set if use in self.accesses]
            if self._is_read.get(value) or any(map(self.reads, uses)):
                found: Value | None = value
                while found:
                    self._is_read[found], found = True, came_from[found]
                return
            for view in (view for use in uses for view in self._views(use)):
                if view not in came_from and self._is_read.get(view) is not False:
                    came_from[view] = value
                    pending.append(view)
        self._is_read.update(dict.fromkeys(came_from, False))

    def _views(self, use: Use) -> list[Value]:
        access = self.accesses[use]
        return [] if access.writes else [alias.value for alias in access.aliases]

    def definitions(self, value: Value) -> Sequence[Value]:
        """The values at which its contents may last have been written. Empty if it has none."""
        if value not in self._definitions:
            self._definitions[value] = (value,)  # which also ends a cycle in unreachable code
            if value.owner:
                self._definitions[value] = self._find_definitions(value, value.owner)
        return self._definitions[value]

    def _find_definitions(self, value: Value, op: Operation) -> Sequence[Value]:
        if not (sources := [use for use, _ in self.sources.get(value, ())]):
            model = self.program.model(op)
            return () if model and not model.defines_contents() else (value,)
        if any(map(self.writes, sources)):
            return (value,)
        found = dict.fromkeys(each for use in sources for each in self.definitions(operand_of(use)))
        is_inside = op.regions and any(op.contains(owner_of(each)) for each in found)
        return (value,) if is_inside or len(found) > _MOST_DEFINITIONS else tuple(found)

    def is_writable(self, value: Value) -> bool:
        model = self.program.model(owner_of(value))
        return bool(model and model.is_writable(value))
