"""img2col on every convolution inside an op."""

from pyopt.dialects import linalg
from pyopt.ir import Diagnostic, Operation
from pyopt.ir.diagnostics import report
from pyopt.rewrite import Decline, Pattern
from pyopt.rewrite.apply import apply_first
from pyopt.rewrite.observers import RewriteObserver, observing
from pyopt.transforms.linalg.img2col.layout import is_2d_convolution
from pyopt.transforms.linalg.img2col.rewrite import convolution_to_img2col

INDEX_IN_BODY = (
    "Gather with linalg.index and tensor.extract, which tile and fuse, not an indexing map. "
    "Dynamic image, window or channel sizes always do"
)


def convert_convolutions(root: Operation, index_in_body: bool, only_2d: bool) -> None:
    """A convolution that the pass is meant for, but cannot convert, gets a remark."""
    rewrite = convolution_to_img2col.configured(index_in_body=index_in_body, only_2d=only_2d)
    with observing(_RemarkOnDecline(only_2d)):
        for op in root.walk(linalg.Convolution):
            apply_first([rewrite], op)


class _RemarkOnDecline(RewriteObserver):
    def __init__(self, only_2d: bool) -> None:
        self.only_2d = only_2d

    def declined(self, pattern: Pattern, op: Operation, reason: Decline) -> None:
        if is_2d_convolution(op) or not self.only_2d:
            report(Diagnostic("remark", op.location, f"not converted to img2col: {reason}"))
