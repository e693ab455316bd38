from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.transforms.tiling import bubble_up_slice


class TestLinalgTransforms(Pass, name="test-linalg-transform-patterns"):
    """Apply linalg patterns under the names that upstream's tests use."""

    anchor = "func.func"

    test_bubble_up_extract_slice_op_pattern: bool = option(
        False, "Bubble up the slices that have unit strides and keep every dimension"
    )

    def run(self, root: Operation) -> None:
        if self.test_bubble_up_extract_slice_op_pattern:
            apply_greedily(root, [bubble_up_slice.configured(plain_only=True)])
