"""What it takes to follow a run of `pyopt`."""

from contextlib import AbstractContextManager, nullcontext

from pyopt.ir import Diagnostic, Operation
from pyopt.ir.diagnostics import printable
from pyopt.ir.symbols import symbol_name
from pyopt.passes import Instrumentation


class Watcher(Instrumentation):
    """An instrumentation that also follows the driver's work outside the passes."""

    def around_session(self) -> AbstractContextManager[object]:
        """All the chunks."""
        return nullcontext()

    def around_phase(self, name: str) -> AbstractContextManager[object]:
        """`Parser` or `Output`."""
        return nullcontext()

    def hear(self, diagnostic: Diagnostic) -> None:
        """Each one that is reported."""

    def exit_status(self) -> int:
        """For a run in which nothing has failed."""
        return 0


def symbol_suffix(op: Operation, separator: str) -> str:
    """The separator and `@name`, or nothing for an op without a name."""
    name = symbol_name(op)
    return "" if name is None else f"{separator}@{printable(name, lines=False)}"
