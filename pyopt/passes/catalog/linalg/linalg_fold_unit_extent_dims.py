from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.transforms.linalg.unit_dims.sweep import fold_unit_extent_dims


class LinalgFoldUnitExtentDimsPass(Pass, name="linalg-fold-unit-extent-dims"):
    """Remove dimensions of size 1 from linalg.generic, tensor.pad and slices."""

    use_rank_reducing_slices: bool = option(False, "Change ranks with slices, not with reshapes")

    def run(self, root: Operation) -> None:
        fold_unit_extent_dims(root, self.use_rank_reducing_slices)
