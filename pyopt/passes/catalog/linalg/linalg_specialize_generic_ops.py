from pyopt.passes.patterns import PatternPass


class LinalgSpecializeGenericOpsPass(PatternPass, name="linalg-specialize-generic-ops"):
    """Turn each linalg.generic that spells out a named op into that op."""

    patterns = "pyopt.transforms.linalg.named_ops.specialize:patterns"
