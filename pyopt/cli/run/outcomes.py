"""What `pyopt-run` shows or saves: a program's text, its results, and comparisons."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pyopt.cli import terminal
from pyopt.cli.files import check_output, print_text, write_files
from pyopt.cli.process import CommandError
from pyopt.cli.reporting import Reporter
from pyopt.cli.run.arrays import describe_array, encode_array
from pyopt.dialects import func
from pyopt.interpreter import Comparison
from pyopt.runtime.arrays import Array
from pyopt.runtime.functions import Outcome
from pyopt.runtime.printing import Console

_STATUS = {"different": 1, "unknown": 2, "same": 0}  # the first that occurs decides
_HEADLINE = {"same": "agrees", "different": "differs", "unknown": "could not be compared"}


class Streams(Console):
    """The command's own, on which a failure to write is an error like any other."""

    def print(self, text: str, numbers: Array | None = None) -> None:
        print_text(text)

    def warn(self, text: str) -> None:
        terminal.say(text, end="")


class Results:
    """Where they go: to files, which are checked before the run, or else to standard output."""

    def __init__(self, function: func.Func, files: Sequence[str]) -> None:
        self._type = function.function_type
        if files and len(files) != (count := len(self._type.results)):
            raise CommandError(
                f"give --output once for each result: @{function.sym_name} has {count}"
            )
        for name in files:
            check_output(name)
        self._files = files

    def deliver(self, outcome: Outcome) -> None:
        if not self._files:
            _print(self._describe(outcome))
        pairs = zip(self._files, outcome.results, strict=False)
        write_files((name, [encode_array(name, result)]) for name, result in pairs)

    def _describe(self, outcome: Outcome) -> Iterator[str]:
        for position, result in enumerate(outcome.results):
            yield describe_array(f"result {position}", self._type.results[position], result)
        for position, contents in outcome.memrefs.items():
            yield describe_array(f"argument {position}", self._type.inputs[position], contents)


def show_comparisons(
    comparisons: Mapping[str, Comparison], functions: Mapping[str, func.Func], shows_inputs: bool
) -> int:
    """Gives the exit status."""
    for name, comparison in comparisons.items():
        lines = [f"@{name} {_HEADLINE[comparison.verdict]}: {comparison.reason}"]
        for position, array in enumerate(comparison.inputs if shows_inputs else ()):
            type = functions[name].function_type.inputs[position]
            described = describe_array(f"argument {position}", type, array, brief=True)
            lines.append(f"  with {described}")
        _print(lines)
        for note in comparison.notes:
            Reporter().show(note)
    verdicts = {comparison.verdict for comparison in comparisons.values()}
    return next(status for verdict, status in _STATUS.items() if verdict in verdicts)


def _print(lines: Iterable[str]) -> None:
    print_text("".join(f"{line}\n" for line in lines))
