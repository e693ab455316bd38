from pyopt.conversions.library_names import rename_library_symbols
from pyopt.dialects import builtin
from pyopt.ir import Operation
from pyopt.passes import Pass


class RenameLibrarySymbols(Pass, name="rename-library-symbols"):
    """Rename each function and global that the module defines under a name of the C library.

    `@exp` becomes `@exp_`, so that `math.exp` cannot reach it, and LLVM does not take it for C's.
    `pyopt-run --entry` and the function's C interface still go by the old name.
    """

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        for module in root.walk(builtin.Module):
            rename_library_symbols(module)
