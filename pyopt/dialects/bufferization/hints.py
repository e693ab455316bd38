"""The attributes by which other ops, and the arguments of functions, guide bufferization."""

from pyopt.ir import AffineMap, Attribute, Effect, Operation
from pyopt.ir.attribute_kinds import BOOL, STRING
from pyopt.ir.attributes import StridedLayoutAttr
from pyopt.ir.dialect_attributes import ON_ARGUMENTS, ON_OPS

_ACCESSES = ("none", "read", "write", "read-write")


def _check_on_op(op: Operation, name: str, value: Attribute) -> None:
    if name != "bufferization.manual_deallocation":
        raise _unsupported(op, f'"{name}"', "an op")
    if not op.own_effects() & (Effect.ALLOCATE | Effect.FREE):
        raise op.error(
            f"attribute '{name}' can be used only on ops that have an allocation "
            "and/or free side effect"
        )


def _check_on_argument(function: Operation, name: str, value: Attribute) -> None:
    match name.removeprefix("bufferization."):
        case "writable" if not BOOL.accepts(value):
            fault = f"'{name}' is expected to be a boolean attribute"
        case "writable" if not function.regions[0].blocks:
            fault = f"'{name}' is invalid on external functions"
        case "access" if not STRING.accepts(value):
            fault = f"'{name}' is expected to be a string attribute"
        case "access" if STRING.unwrap(value) not in _ACCESSES:
            fault = f"invalid value for '{name}'"
        case "buffer_layout" if not isinstance(value, AffineMap | StridedLayoutAttr):
            fault = f"'{name}' is expected to be a memref layout attribute"
        case "writable" | "access" | "buffer_layout":
            return
        case _:
            raise _unsupported(function, name, "a region arg")
    raise function.error(fault, named=False)


def _unsupported(op: Operation, name: str, place: str) -> Exception:
    message = f"attribute '{name}' not supported as {place} attribute by the bufferization dialect"
    return op.error(message, named=False)


ON_OPS["bufferization"] = _check_on_op
ON_ARGUMENTS["bufferization"] = _check_on_argument
