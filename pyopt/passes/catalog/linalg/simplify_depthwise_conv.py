from pyopt.passes.patterns import PatternPass


class SimplifyDepthwiseConvPass(PatternPass, name="simplify-depthwise-conv"):
    """Drop a channel multiplier of 1 from depthwise convolutions."""

    patterns = "pyopt.transforms.linalg.named_ops.windows:drop_unit_multiplier"
