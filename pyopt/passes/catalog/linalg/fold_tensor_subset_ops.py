from pyopt.passes.patterns import PatternPass


class FoldTensorSubsetOpsPass(PatternPass, name="fold-tensor-subset-ops"):
    """Merge insertions of insertions, and let vector transfers reach through slices."""

    patterns = "pyopt.transforms.subsets.slices:subset_folds"
