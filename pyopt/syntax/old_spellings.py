"""How to tell the spellings of older releases, whose code is loaded only when a file needs it."""

RULE_PREFIX = "legacy_"
"""How the names of their grammar rules start."""

_UNPREFIXED = ("func", "module", "unrealized_conversion_cast")
_PREFIXES = (
    "arith.", "bufferization.to_", "builtin.", "linalg.", "math.", "memref.", "scf.", "std.",
    "tensor.",
)  # fmt: skip


def may_name_an_op(name: str) -> bool:
    """Whether an unknown name in generic form is worth looking up. Most are other dialects'."""
    return name in _UNPREFIXED or name.startswith(_PREFIXES)
