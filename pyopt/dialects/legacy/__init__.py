"""The spellings of older releases. This is not a dialect: nothing of it outlasts reading a file.

An op that only changed its name is read as today's op (`renames`). Any other is read as an `OldOp`,
or as today's op in its old shape. Neither verifies, and `upgrade` then replaces it.
"""

from pyopt.dialects.legacy import linalg_ops, loop_ops, reshapes, rules, standard_ops, tensor_ops  # noqa: F401 - importing them registers them
from pyopt.dialects.legacy.attributes import upgrade_attributes
from pyopt.dialects.legacy.old_op import OLD_OPS as OLD_OPS
from pyopt.dialects.legacy.old_op import OldOp, upgrades
from pyopt.dialects.legacy.renames import RENAMES
from pyopt.ir import Operation
from pyopt.ir.field_checks import check_counts, check_properties_and_types
from pyopt.ir.registry import find_op
from pyopt.rewrite.apply import apply_first


def find_old_op(name: str) -> type[Operation] | None:
    name = name if "." in name else f"std.{name}"
    return find_op(RENAMES[name]) if name in RENAMES else OLD_OPS.get(name)


def upgrade(root: Operation) -> bool:
    """An op may need several rounds: its replacement can be old in another way."""
    changed = False
    while _upgrade_once(root):
        changed = True
    return changed


def _upgrade_once(root: Operation) -> bool:
    changed = False
    for op in root.walk_post_order():
        if op.is_registered:
            changed |= upgrade_attributes(op)
        if isinstance(op, OldOp):
            check_counts(op)
            check_properties_and_types(op)
        if op.block is not None:
            changed |= apply_first(upgrades.matching(type(op)), op) is not None
    return changed
