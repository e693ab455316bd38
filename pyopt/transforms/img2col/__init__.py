"""img2col: a convolution becomes a gather of its windows, and then a matrix product."""

from pyopt.transforms.img2col.layout import is_2d_convolution
from pyopt.transforms.img2col.rewrite import Img2Col, convolution_to_img2col, rewrite_as_img2col

__all__ = ["Img2Col", "convolution_to_img2col", "is_2d_convolution", "rewrite_as_img2col"]
