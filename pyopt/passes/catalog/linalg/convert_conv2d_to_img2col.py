from pyopt.ir import Diagnostic, Operation
from pyopt.ir.diagnostics import report
from pyopt.passes import Pass, option
from pyopt.rewrite import Decline, Pattern
from pyopt.rewrite.apply import apply_first
from pyopt.rewrite.observers import RewriteObserver, observing
from pyopt.transforms.img2col import convolution_to_img2col, is_2d_convolution


class ConvertConv2DToImg2Col(Pass, name="convert-conv2d-to-img2col"):
    """Rewrite each 2-D convolution as a gather of its windows and a matrix product.

    It takes every named 2-D convolution on tensors: any layout, strides and dilations, grouped,
    depthwise or quantized, with static or dynamic sizes. One that must stay gets a remark.
    """

    index_in_body: bool = option(
        False,
        "Gather with linalg.index and tensor.extract, which tile and fuse, not an indexing map. "
        "Dynamic image, window or channel sizes always do",
    )

    def run(self, root: Operation) -> None:
        rewrite = convolution_to_img2col.configured(index_in_body=self.index_in_body)
        with observing(_SayWhy()):
            for op in filter(is_2d_convolution, root.walk()):
                apply_first([rewrite], op)


class _SayWhy(RewriteObserver):
    def declined(self, pattern: Pattern, op: Operation, reason: Decline) -> None:
        report(Diagnostic("remark", op.location, f"not converted to img2col: {reason}"))
