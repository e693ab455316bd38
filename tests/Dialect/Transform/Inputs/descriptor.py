"""An op for `transform.apply_patterns`, as docs/tiling.md describes it."""

from pyopt.dialects import transform


class FoldSubsets(transform.PatternDescriptor, name="demo.fold_subsets"):
    patterns = "pyopt.transforms.subsets.slices:subset_folds"
