"""img2col: a convolution becomes a gather of its windows, and then a matrix product."""
