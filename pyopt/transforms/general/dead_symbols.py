"""Removes the symbols that nothing visible refers to, directly or through others."""

from collections.abc import Iterator

from pyopt.analysis.graphs import reachable
from pyopt.analysis.symbols import Symbols
from pyopt.ir import Operation
from pyopt.ir.blocks import children_of
from pyopt.ir.symbols import is_private, is_public, is_symbol


def erase_dead_symbols(table: Operation) -> None:
    symbols = Symbols(table)
    is_hidden = table.parent is None or not is_symbol(table) or is_private(table)

    def needs(op: Operation) -> list[Operation]:
        return [*symbols.used_by(op), *(() if op.is_symbol_table else children_of(op))]

    live = set(reachable(_roots(table, is_hidden), needs))
    for op in table.walk()[1:]:
        if op.parent and op.parent.is_symbol_table and is_symbol(op) and op not in live:
            op.discard()


def _roots(table: Operation, is_hidden: bool) -> Iterator[Operation]:
    """The ops that stay whether they are used or not. A hidden table cannot be seen into."""
    for op in table.regions[0].entry:
        if not is_symbol(op) or is_public(op) or op.is_used or not (is_hidden or is_private(op)):
            yield op
        if op.is_symbol_table:
            yield from _roots(op, is_hidden or not is_symbol(op) or is_private(op))
