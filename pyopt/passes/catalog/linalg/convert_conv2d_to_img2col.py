from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.transforms.linalg.img2col.sweep import INDEX_IN_BODY, convert_convolutions


class ConvertConv2DToImg2Col(Pass, name="convert-conv2d-to-img2col"):
    """Rewrite each 2-D convolution as a gather of its windows and a matrix product.

    It takes every named 2-D convolution on tensors: any layout, strides and dilations, grouped,
    depthwise or quantized, with static or dynamic sizes. One that must stay gets a remark.
    """

    index_in_body: bool = option(False, INDEX_IN_BODY)

    def run(self, root: Operation) -> None:
        convert_convolutions(root, self.index_in_body, only_2d=True)
