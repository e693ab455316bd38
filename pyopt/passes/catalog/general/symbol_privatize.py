from pyopt.ir import Operation
from pyopt.ir.blocks import children_of
from pyopt.ir.symbols import is_symbol, make_private, symbol_name
from pyopt.passes import Pass, option


class SymbolPrivatize(Pass, name="symbol-privatize"):
    """Make the functions and globals private."""

    exclude: tuple[str, ...] = option((), "Names of the symbols to leave as they are")

    def run(self, root: Operation) -> None:
        for op in children_of(root):
            if is_symbol(op) and symbol_name(op) not in self.exclude:
                make_private(op)
