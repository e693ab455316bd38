"""The way to the spellings of older releases, whose code is loaded only when a file needs it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Protocol, cast

from pyopt.ir import Operation

RULE_PREFIX = "legacy_"
"""How the names of their grammar rules start."""

_UNPREFIXED = ("func", "module", "unrealized_conversion_cast")
_PREFIXES = (
    "arith.", "bufferization.to_", "builtin.", "linalg.", "math.", "memref.", "scf.", "std.",
    "tensor.",
)  # fmt: skip


class OldSpellings(Protocol):
    OLD_OPS: Mapping[str, type[Operation]]

    def find_old_op(self, name: str) -> type[Operation] | None:
        """What reads the op that once had this name."""

    def upgrade(self, root: Operation) -> bool:
        """Bring IR that does not verify up to date, and say whether anything in it was old."""


def may_name_an_op(name: str) -> bool:
    """Whether an unknown name in generic form is worth looking up. Most are other dialects'."""
    return name in _UNPREFIXED or name.startswith(_PREFIXES)


def load() -> OldSpellings:
    return cast(OldSpellings, import_module("pyopt.dialects.legacy"))
