"""`--diff`: shows what each pass changed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pyopt.cli import terminal
from pyopt.cli.watchers.base import Watcher, symbol_suffix
from pyopt.cli.watchers.matching import PatienceMatcher
from pyopt.ir import Operation, Value
from pyopt.passes import Pass
from pyopt.syntax.printer import Printer, PrintOptions
from pyopt.workbench.report.listing import without_weights

_CONTEXT = 2
_RESULT_GROUP = re.compile(r"%[\w$.-]+:\d+(?=,| = )")


class Diffs(Watcher):
    def __init__(self, options: PrintOptions, verify_each: bool) -> None:
        generic = options.generic or not verify_each  # unverified IR may have no custom form
        self.options = without_weights(options)._replace(generic=generic)

    @contextmanager
    def around_pass(self, step: Pass, op: Operation) -> Iterator[None]:
        old = _Snapshot(op, self.options)
        yield
        lines = list(_hunks(old, _Snapshot(op, self.options)))
        title = f"// {step.name}{symbol_suffix(op, ' on ')}{'' if lines else ': no change'}"
        terminal.say("\n".join([terminal.paint(title, "bold"), *lines]))


class _Snapshot:
    """An op's lines, and a key for each in which values go by their identity.

    One erased op renumbers every value after it, and the keys keep that out of the diff.
    """

    def __init__(self, op: Operation, options: PrintOptions) -> None:
        printer = Printer(op, options, None)
        self.lines = printer.operation(op).split("\n")
        self.values = [item for item in printer if isinstance(item, Value)]  # keeps the ids taken
        printer.update({value: f"%{id(value)}" for value in self.values})
        self.keys = _RESULT_GROUP.sub("%", printer.operation(op)).split("\n")


def _hunks(old: _Snapshot, new: _Snapshot) -> Iterator[str]:
    # A line that reads as it did is no change either, though it may use a new value.
    for tag, i, end_i, j, end_j in PatienceMatcher(old.keys, new.keys).get_opcodes():
        if tag == "replace":
            keys = dict(zip(old.lines[i:end_i], old.keys[i:end_i], strict=True))
            new.keys[j:end_j] = [keys.get(new.lines[at], new.keys[at]) for at in range(j, end_j)]
    for hunk in PatienceMatcher(old.keys, new.keys).get_grouped_opcodes(_CONTEXT):
        (_, i, _, j, _), (_, _, end_i, _, end_j) = hunk[0], hunk[-1]
        yield terminal.paint(f"@@ -{i + 1},{end_i - i} +{j + 1},{end_j - j} @@", "cyan")
        for change, i, end_i, j, end_j in hunk:
            if change == "equal":
                yield from (f" {line}" for line in new.lines[j:end_j])
            else:
                yield from (terminal.paint(f"-{line}", "red") for line in old.lines[i:end_i])
                yield from (terminal.paint(f"+{line}", "green") for line in new.lines[j:end_j])
