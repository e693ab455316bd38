from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.transforms.linalg.img2col.sweep import INDEX_IN_BODY, convert_convolutions


class ConvertConvToImg2Col(Pass, name="convert-conv-to-img2col"):
    """Rewrite each convolution of any rank as a gather of its windows and a matrix product.

    It is `--convert-conv2d-to-img2col` for 1-D and 3-D convolutions as well.
    """

    index_in_body: bool = option(False, INDEX_IN_BODY)

    def run(self, root: Operation) -> None:
        convert_convolutions(root, self.index_in_body, only_2d=False)
