"""Where the text of a running program goes."""

from pyopt.cli import terminal
from pyopt.cli.files import write_stdout
from pyopt.interpreter import Array
from pyopt.runtime.printing import Console


class Streams(Console):
    """The command's own, on which a failure to write is an error like any other."""

    def print(self, text: str, numbers: Array | None = None) -> None:
        write_stdout([text.encode(errors="surrogateescape")])

    def warn(self, text: str) -> None:
        terminal.say(text, end="")
