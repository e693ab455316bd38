"""Why a run stops: the program is at fault, or the interpreter cannot run it."""

from typing import Self

from pyopt.ir import Diagnostic, DiagnosticError, Operation


class RunError(DiagnosticError):
    """Raise one with just a message: the interpreter adds the op that was running."""

    def __init__(self, message: str) -> None:
        super().__init__()
        self.message = message
        self.op: Operation | None = None

    def at(self, op: Operation) -> Self:
        """Blame the op, unless one inside it already has the blame."""
        if self.op is None:
            self.op = op
            (diagnostic,) = op.error(self._headline(op), named=False).diagnostics
            self.diagnostics = [diagnostic._replace(op=None)]
        return self

    @property
    def notes(self) -> tuple[Diagnostic, ...]:
        """The error, as the explanation of another diagnostic."""
        return tuple(each._replace(severity="note") for each in self.diagnostics)

    def _headline(self, op: Operation) -> str:
        return f"'{op.name}' op {self.message}"

    def __str__(self) -> str:
        return super().__str__() or self.message


class Fault(RunError):  # noqa: N818 - the usual word
    """The program did something that has no meaning, such as dividing by zero."""


class Misfit(Fault):
    """A fault of sizes: one was `actual` where it had to be, or to reach, `needed`."""

    def __init__(self, message: str, actual: int, needed: int) -> None:
        super().__init__(message)
        self.actual = actual
        self.needed = needed


class Abort(Fault):
    """An assertion failed. Unlike other faults this is behaviour, which a rewrite must keep."""


class CannotRun(RunError):  # noqa: N818 - reads as what it reports
    """A gap in the interpreter, or a limit that was reached. It says nothing of the program."""

    def _headline(self, op: Operation) -> str:
        return f"cannot run '{op.name}': {self.message}"


class OutOfSteps(CannotRun):
    """The run has used up the steps that it was allowed."""


class BadInput(RunError):  # noqa: N818 - reads as what it reports
    """The function that was asked for does not exist, or the arguments do not suit it."""

    def _headline(self, op: Operation) -> str:
        return self.message
