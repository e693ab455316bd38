from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.linalg.tiling.bubble_up import bubble_up_slice


class BubbleUpExtractSlice(Pass, name="linalg-bubble-up-extract-slice"):
    """Turn a slice of a linalg op's result into that op on slices of its operands."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, [bubble_up_slice])
