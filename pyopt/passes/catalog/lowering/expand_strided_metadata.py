from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.views.metadata import patterns


class ExpandStridedMetadataPass(Pass, name="expand-strided-metadata"):
    """Turn subviews and reshapes of memrefs into arithmetic on offsets and strides."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, patterns)
