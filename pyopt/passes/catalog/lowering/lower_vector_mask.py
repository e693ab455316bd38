from pyopt.passes.patterns import PatternPass


class LowerVectorMaskPass(PatternPass, name="lower-vector-mask"):
    """Hand the mask of each vector.mask to the transfer or gather inside it."""

    anchor = "func.func"
    patterns = "pyopt.conversions.vector.masked_ops:patterns"
