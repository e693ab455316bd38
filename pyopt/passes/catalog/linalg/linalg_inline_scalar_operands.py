from pyopt.passes.patterns import PatternPass


class LinalgInlineScalarOperandsPass(PatternPass, name="linalg-inline-scalar-operands"):
    """Let the body of a linalg.generic read the inputs whose indices are constant."""

    patterns = "pyopt.transforms.linalg.inputs:inline_scalars"
