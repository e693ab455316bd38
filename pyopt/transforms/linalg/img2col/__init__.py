"""img2col: a convolution becomes a gather of its windows, and then a matrix product."""

from pyopt.transforms.linalg.img2col.rewrite import Img2Col, rewrite_as_img2col
from pyopt.transforms.linalg.img2col.sweep import INDEX_IN_BODY, convert_convolutions

__all__ = ["INDEX_IN_BODY", "Img2Col", "convert_convolutions", "rewrite_as_img2col"]
