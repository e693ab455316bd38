from pyopt.passes import option
from pyopt.passes.patterns import PatternPass


class LinalgMorphOpsPass(PatternPass, name="linalg-morph-ops"):
    """Convert between named ops, linalg.elementwise and linalg.generic."""

    patterns = "pyopt.transforms.linalg.named_ops.forms:conversions"

    named_to_category: bool = option(False, "From linalg.add and its kin to linalg.elementwise")
    category_to_generic: bool = option(
        False, "From linalg.elementwise, and any named op, to generic"
    )
    named_to_generic: bool = option(False, "From any named op to linalg.generic")
    generic_to_named: bool = option(False, "From linalg.generic to the named op that it spells out")
