"""Which ops refer to which symbols, and which of those references are calls."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pyopt.ir import Operation
from pyopt.ir.attributes import SymbolRefAttr
from pyopt.ir.interfaces import CallableLike, CallLike
from pyopt.ir.symbols import is_private, nearest_symbol_table, symbols_in


class Symbols:
    """Looks names up in the symbol tables within `root`. Those around it count as unknown."""

    def __init__(self, root: Operation) -> None:
        self._tables = {op: symbols_in(op) for op in root.walk() if op.is_symbol_table}
        self._references: dict[Any, list[SymbolRefAttr]] = {}

    def used_by(self, op: Operation) -> Iterator[Operation]:
        """The symbols in the op's own attributes, once for each mention. `@a::@b` mentions both."""
        for attribute in (*op.properties.values(), *op.attributes.values()):
            for reference in self._references_in(attribute):
                found = nearest_symbol_table(op)
                for name in (reference.root, *reference.nested):
                    if found := self._lookup(found, name):
                        yield found

    def callee(self, call: CallLike) -> CallableLike | None:
        """What the op calls, if that is known and has a body."""
        found = self._lookup(nearest_symbol_table(call), call.callee_name)
        return found if isinstance(found, CallableLike) and found.callable_region else None

    def _lookup(self, table: Operation | None, name: str | None) -> Operation | None:
        return self._tables[table].get(name) if name and table in self._tables and table else None

    def _references_in(self, attribute: Any) -> list[SymbolRefAttr]:
        if attribute not in self._references:
            inner = [each for part in attribute.parts() for each in self._references_in(part)]
            is_one = isinstance(attribute, SymbolRefAttr)
            self._references[attribute] = [attribute] if is_one else list(dict.fromkeys(inner))
        return self._references[attribute]


class CallGraph:
    """The direct calls within `root`."""

    def __init__(self, root: Operation) -> None:
        self.calls: dict[CallableLike, list[CallLike]] = defaultdict(list)  # by their callee
        self._root = root
        self._mentioned: set[Operation] = set()
        symbols = Symbols(root)
        for op in root.walk():
            used = list(symbols.used_by(op))
            if isinstance(op, CallLike) and (callee := symbols.callee(op)):
                self.calls[callee].append(op)
                if callee in used:
                    used.remove(callee)
            self._mentioned.update(used)

    def is_address_taken(self, callee: CallableLike) -> bool:
        """Whether it is mentioned other than in a call."""
        return callee in self._mentioned

    def has_unknown_callers(self, callee: CallableLike) -> bool:
        return callee is self._root or callee in self._mentioned or not is_private(callee)
