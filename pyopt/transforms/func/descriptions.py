"""The description that a kernel carries, from which `--profile` makes its row."""

import math
from collections.abc import Iterable

from pyopt.dialects import linalg
from pyopt.ir import DYNAMIC, Attribute, Operation, Value
from pyopt.ir.attributes import IntegerAttr, StringAttr
from pyopt.ir.diagnostics import place_of
from pyopt.ir.elements import element_bytes
from pyopt.ir.types import (
    ComplexType,
    NumberType,
    RankedType,
    i64,
)


def describe(ops: Iterable[Operation], operands: Iterable[Value]) -> dict[str, Attribute]:
    """What the ops are and where, and, if their sizes are static, their work and their traffic."""
    ops = [op for op in ops if op.regions or op.name == "tensor.concat"]
    nests = [op for op in ops if isinstance(op, linalg.StructuredOp)]
    main = max(ops, key=lambda op: op.num_loops if isinstance(op, linalg.StructuredOp) else -1)
    names = dict.fromkeys(name for op in ops for name in _names(op))
    description: dict[str, Attribute] = {
        "ops": StringAttr(", ".join(names) or "copy"),
        "place": StringAttr(place_of(main.location)),
    }
    types = [each.type for each in operands if isinstance(each.type, RankedType)]
    sizes = [size for op in nests for size in op.static_loop_sizes]
    is_static = DYNAMIC not in sizes and all(type.is_static for type in types)
    are_numbers = all(isinstance(type.element, NumberType | ComplexType) for type in types)
    if nests and is_static and are_numbers:
        counts = {
            "flops": sum(math.prod(op.static_loop_sizes) * len(_arithmetic(op)) for op in nests),
            "bytes": sum(type.size * element_bytes(type.element) for type in types),
        }
        description |= {key: IntegerAttr.of(min(n, 1 << 62), i64) for key, n in counts.items()}
    return description


def _arithmetic(op: linalg.StructuredOp) -> list[Operation]:
    return [each for each in op.body if each.dialect in ("arith", "math") and each.operands]


def _names(op: Operation) -> list[str]:
    """A generic op goes by the named op that it stands for, or else by what its body does."""
    if not isinstance(op, linalg.Generic):
        return [op.name.partition(".")[2]]
    return [op.doc] if op.doc else [each.name.partition(".")[2] for each in _arithmetic(op)]
