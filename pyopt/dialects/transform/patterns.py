"""The sets of patterns that `transform.apply_patterns` can hold."""

from pyopt.dialects.transform.base import PatternDescriptor

_PREFIX = "transform.apply_patterns"


class CanonicalizationPatterns(PatternDescriptor, name=f"{_PREFIX}.canonicalization"):
    """The patterns of `--canonicalize`."""

    patterns = "pyopt.dialects:canonical_patterns"
