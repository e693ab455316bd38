from pyopt.passes.patterns import ModalPass, Mode


class TestLinalgTransforms(ModalPass, name="test-linalg-transform-patterns"):
    """Apply linalg patterns under the names that upstream's tests use."""

    anchor = "func.func"

    test_bubble_up_extract_slice_op_pattern = Mode(
        "pyopt.transforms.tiling:bubble_up_slice",
        "Bubble up the slices that have unit strides and keep every dimension",
        plain_only=True,
    )
