"""A discardable attribute named `dialect.name` is that dialect's, which may refuse it."""

from collections.abc import Callable, Mapping

from pyopt.ir.attributes import Attribute
from pyopt.ir.operation import Operation
from pyopt.ir.registry import load_dialect

Check = Callable[[Operation, str, Attribute], None]

ON_OPS: dict[str, Check] = {}
ON_ARGUMENTS: dict[str, Check] = {}
"""By dialect, the checks of attributes on ops and on the arguments of functions."""


def check_dialect_attributes(
    op: Operation, attributes: Mapping[str, Attribute], checks: Mapping[str, Check] = ON_OPS
) -> None:
    for name, value in attributes.items():
        dialect, dot, _ = name.partition(".")
        if dot and load_dialect(dialect) and dialect in checks:
            checks[dialect](op, name, value)
