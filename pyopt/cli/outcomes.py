"""What `pyopt-run` shows or saves of a run, and of a comparison."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pyopt.cli.arrays import describe_array, encode_array
from pyopt.cli.files import Output, write_files, write_stdout
from pyopt.cli.process import CommandError
from pyopt.cli.reporting import Reporter
from pyopt.dialects import func
from pyopt.interpreter import Comparison
from pyopt.runtime.functions import Outcome

_STATUS = {"same": 0, "different": 1, "unknown": 2}
_HEADLINE = {"same": "agrees", "different": "differs", "unknown": "could not be compared"}


class Results:
    """Where they go: to files, which are checked before the run, or else to standard output."""

    def __init__(self, function: func.Func, files: Sequence[str]) -> None:
        self._type = function.function_type
        if files and len(files) != (count := len(self._type.results)):
            raise CommandError(
                f"give --output once for each result: @{function.sym_name} has {count}"
            )
        self._outputs = [Output(name) for name in files]

    def deliver(self, outcome: Outcome) -> None:
        if not self._outputs:
            _print(self._describe(outcome))
        pairs = zip(self._outputs, outcome.results, strict=False)
        write_files((each.name, [encode_array(each.name, result)]) for each, result in pairs)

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
    return next(_STATUS[each] for each in ("different", "unknown", "same") if each in verdicts)


def _print(lines: Iterable[str]) -> None:
    write_stdout(f"{line}\n".encode(errors="surrogateescape") for line in lines)
