"""What the name of an op refers to, or why it is refused."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt.ir import DiagnosticError, Operation
from pyopt.ir.late import OLD_SPELLINGS
from pyopt.ir.opaque import opaque_op
from pyopt.ir.registry import DIALECTS, all_ops, find_op
from pyopt.ir.upstream import upstream_has
from pyopt.syntax import old_spellings
from pyopt.syntax.custom import CustomOp
from pyopt.syntax.dialect_symbols import USE_THE_FLAG

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

_DEFAULT_DIALECTS = ("builtin", "func")


def op_named(name: str) -> type[Operation] | None:
    """What reads the op that has, or once had, this full name."""
    definition = find_op(name)
    if definition is None and old_spellings.may_name_an_op(name):
        return OLD_SPELLINGS.load().find_old_op(name)
    return definition


def custom_op(reader: Reader, name: str, offset: int) -> type[CustomOp]:
    spellings = [name] if "." in name else [f"{dialect}.{name}" for dialect in _DEFAULT_DIALECTS]
    definition = next(filter(None, map(find_op, spellings)), None)
    definition = definition or OLD_SPELLINGS.load().find_old_op(name)
    if definition is None:
        raise unknown_custom_op(reader, name, offset)
    if not (issubclass(definition, CustomOp) and definition.has_form):
        raise reader.error_at(offset, f"custom op '{name}' has no custom assembly form")
    return definition


def unknown_custom_op(reader: Reader, name: str, offset: int) -> DiagnosticError:
    prefix, dot, _ = name.partition(".")
    if prefix == "transform" and upstream_has("transform-ops", name):
        message = f"mlir-opt has the op '{name}', but it is not implemented in pyopt"
        return reader.error_at(offset, message)
    dialect = DIALECTS.get(prefix)
    has_dialect = dialect is not None
    if not dot:
        around = reader.open_ops[: len(reader.scopes) - 1]  # the op before may still be open
        enclosing = (getattr(op, "default_dialect", "") for op, _ in reversed(around))
        default = next(enclosing, _DEFAULT_DIALECTS[0])
        has_dialect = bool(default)
        subject = f"custom op '{name}' is unknown" if has_dialect else _no_dialect("", name)
        message = f"{subject} (tried '{default}.{name}' as well)"
    elif dialect is None:
        message = _no_dialect(prefix, name)
    elif dialect.complete or prefix == "transform":
        message = f"custom op '{name}' is unknown"
    else:
        message = (
            f"custom op '{name}' is outside pyopt's subset, but passes through in generic form: "
            "print the file with `mlir-opt --mlir-print-op-generic`"
        )
    error = reader.error_at(offset, message)
    if not has_dialect:
        error.with_note(
            reader.location(offset), f"Available dialects: {', '.join(sorted(DIALECTS))}"
        )
    return _with_suggestion(error, name)


def _no_dialect(prefix: str, name: str) -> str:
    return f"Dialect `{prefix}' not found for custom op '{name}' "


def generic_op(reader: Reader, name: str, offset: int) -> type[Operation]:
    if not name:
        raise reader.error_at(offset, "empty operation name is invalid")
    if "\0" in name:
        raise reader.error_at(offset, "null character not allowed in operation name")
    if definition := op_named(name):
        return definition
    prefix, _, rest = name.partition(".")
    if rest and prefix in DIALECTS and DIALECTS[prefix].complete:
        message = (
            f"unregistered operation '{name}' found in dialect ('{prefix}') "
            "that does not allow unknown operations"
        )
        raise _with_suggestion(reader.error_at(offset, message), name)
    if prefix not in DIALECTS and not reader.allow_unregistered:
        raise reader.error_at(
            offset + len(name) + 2,
            "operation being parsed with an unregistered dialect. "
            f"If this is intended, please {USE_THE_FLAG} tool used",
        )
    return opaque_op(name)


def _with_suggestion(error: DiagnosticError, name: str) -> DiagnosticError:
    from difflib import get_close_matches

    for close in get_close_matches(name, all_ops(), n=1, cutoff=0.85):
        error.with_note(error.diagnostics[0].location, f"did you mean '{close}'?")
    return error
