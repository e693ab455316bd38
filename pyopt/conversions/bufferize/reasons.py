"""Conflicts in words, for `--explain` and for errors."""

from pyopt.conversions.bufferize.conflicts import Conflict, Overwrite, Race, ReadOnly
from pyopt.conversions.bufferize.model import operand_of, owner_of
from pyopt.ir import Diagnostic, DiagnosticError, Value
from pyopt.ir.values import Use


def explained(use: Use, cause: Conflict | str, *, keeps_contents: bool) -> Diagnostic:
    """Why an operand gets a buffer of its own."""
    op, position = use
    fate = "is copied" if keeps_contents else "gets a new buffer"
    reason, notes = (cause, ()) if isinstance(cause, str) else _describe(use, cause)
    subject = f"operand #{position} of '{op.name}' ({operand_of(use).type})"
    return Diagnostic("remark", op.location, f"{subject} {fate}: {reason}", notes)


def unavoidable(use: Use, conflict: Conflict) -> DiagnosticError:
    """The error for a conflict at an operand for which a copy would not do."""
    is_read_only = isinstance(conflict, ReadOnly)
    fault = "would write to read-only buffer" if is_read_only else "cannot avoid RaW conflict"
    error = use[0].error(f"not bufferizable under the given constraints: {fault}")
    for note in _describe(use, conflict)[1]:
        error.with_note(note.location, note.message)
    return error


def _describe(use: Use, conflict: Conflict) -> tuple[str, tuple[Diagnostic, ...]]:
    write = _at(conflict.write, "would overwrite the buffer")
    notes = () if conflict.write == use else (write,)
    match conflict:
        case Overwrite(read=read):
            return "a write would spoil a later read", (*notes, _at(read, "needs the old contents"))
        case ReadOnly(values=[value, *_]):
            message = f"the buffer is that of {_named(value)}"
            return "its buffer is read-only", (*notes, Diagnostic("note", value.location, message))
    assert isinstance(conflict, Race)
    message = f"the buffer comes from outside this '{conflict.loop.name}'"
    note = Diagnostic("note", conflict.loop.location, message)
    return "iterations that run at once would share its buffer", (*notes, note)


def _at(use: Use, deed: str) -> Diagnostic:
    op, position = use
    return Diagnostic("note", op.location, f"'{op.name}' {deed}, through operand #{position}")


def _named(value: Value) -> str:
    kind = "result" if value.owner else "argument"
    return f"{kind} #{value.index} of '{owner_of(value).name}'"
