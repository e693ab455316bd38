from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.general.dead_symbols import erase_dead_symbols


class SymbolDCE(Pass, name="symbol-dce"):
    """Erase the private functions and globals that nothing visible refers to."""

    def run(self, root: Operation) -> None:
        if not root.is_symbol_table:
            raise root.error(
                " was scheduled to run under SymbolDCE, but does not define a symbol table"
            )
        erase_dead_symbols(root)
