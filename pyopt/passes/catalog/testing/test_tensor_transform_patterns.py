from pyopt.passes.patterns import ModalPass, Mode


class TestTensorTransforms(ModalPass, name="test-tensor-transform-patterns"):
    """Apply tensor patterns under the names that upstream's tests use."""

    test_fold_consecutive_insert_extract_slice = Mode(
        "pyopt.transforms.subsets.slices:consecutive", "Merge slices of slices"
    )
    test_drop_redundant_insert_slice_rank_expansion = Mode(
        "pyopt.transforms.subsets.slices:rank_expansions",
        "Drop insertions that only add a rank",
    )
    test_reassociative_reshape_folding = Mode(
        "pyopt.transforms.subsets.reshapes:patterns", "Let slices absorb reshapes"
    )
    test_expand_shape_bubbling = Mode(
        "pyopt.transforms.linalg.fusion.expansion:expand_before_collapse",
        "Expand before collapsing",
    )
