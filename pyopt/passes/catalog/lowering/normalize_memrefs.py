from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.memref.normalizing import normalize_memrefs


class NormalizeMemRefs(Pass, name="normalize-memrefs"):
    """Give buffers the row-major layout, and apply their old one to the subscripts instead."""

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        normalize_memrefs(root)
