from pyopt.passes.patterns import PatternPass


class FoldMemRefAliasOpsPass(PatternPass, name="fold-memref-alias-ops"):
    """Let loads and stores reach through subviews and reshapes to the buffer beneath."""

    patterns = "pyopt.transforms.memref.accesses:patterns"
