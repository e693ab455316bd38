from pyopt.cpu.graph.layouts import choose_layouts
from pyopt.ir import Operation
from pyopt.passes import Pass


class LinalgWalkAlongRows(Pass, name="linalg-walk-along-rows"):
    """Choose the layouts of all tensors, so that innermost loops can walk along memory.

    Channels go innermost, and transposes, broadcasts and reshapes disappear into indexing maps.
    """

    def run(self, root: Operation) -> None:
        choose_layouts(root)
