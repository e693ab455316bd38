from pyopt.conversions.expansions.allocations import expand_realloc
from pyopt.conversions.partial import convert_into
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class ExpandReallocPass(Pass, name="expand-realloc"):
    """Turn memref.realloc into an allocation and a copy that happen only if it grows."""

    emit_deallocs: bool = option(True, "Free the old buffer after the copy")

    def run(self, root: Operation) -> None:
        rule = expand_realloc.configured(frees=self.emit_deallocs)
        convert_into(("arith", "memref", "scf"), root, [rule])
