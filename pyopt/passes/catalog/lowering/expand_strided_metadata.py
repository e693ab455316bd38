from pyopt.passes.patterns import PatternPass


class ExpandStridedMetadataPass(PatternPass, name="expand-strided-metadata"):
    """Turn subviews and reshapes of memrefs into arithmetic on offsets and strides."""

    patterns = "pyopt.transforms.memref.metadata:patterns"
