from pyopt.conversions.deallocate.clones import expand_realloc
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import apply_once


class ExpandReallocPass(Pass, name="expand-realloc"):
    """Turn memref.realloc into an allocation and a copy that happen only if it grows."""

    emit_deallocs: bool = option(True, "Free the old buffer after the copy")

    def run(self, root: Operation) -> None:
        apply_once(root, [expand_realloc.configured(frees=self.emit_deallocs)])
