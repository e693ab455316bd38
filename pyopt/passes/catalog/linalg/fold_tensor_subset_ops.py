from pyopt.passes.patterns import PatternPass


class FoldTensorSubsetOpsPass(PatternPass, name="fold-tensor-subset-ops"):
    """Merge an insertion into a tensor with the insertion of that tensor."""

    patterns = "pyopt.transforms.subsets.slices:subset_folds"
