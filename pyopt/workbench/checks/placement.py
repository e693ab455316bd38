"""Puts each function's checks above it in the test, under a prefix that fits its runs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pyopt.workbench.checks.patterns import FUNCTION, Check, Patterns
from pyopt.workbench.checks.script import Run

_SPLIT = re.compile(r"^[ \t]*// -----[^\n]*$", re.M)
_CODE = re.compile(r'(?>(?:[^"/]++|"(?>(?:[^"\\]++|\\.)*)"|/(?!/))*)')
_SUFFIXES = r"(?:-(?:NEXT|SAME|LABEL|NOT|DAG|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?"
_BOILERPLATE = {"module {", "}{{$}}"}

Placed = dict[int, list[Check]]
"""One run's checks, by the number of the line above which they go."""


def with_checks(text: str, runs: Sequence[Run], hidden: re.Pattern[str]) -> str:
    """The test with checks for what each run printed, in place of those that it had."""
    prefixes = list(dict.fromkeys(prefix for run in runs for prefix in run.prefixes))
    lines = list(_without_checks(text, prefixes)) or [""]
    end = "\r" * lines[0].endswith("\r")
    placed = [(run, _place(lines, run.output, Patterns(prefixes, hidden))) for run in runs]
    written, used = [], set()
    for number, line in enumerate(lines):
        indent = line[: len(line) - len(line.lstrip(" \t"))]
        wanted = [(run, each.get(number, [])) for run, each in placed]
        for prefix, checks in _share(prefixes, wanted):
            written += [f"{indent}// {prefix}{kind}: {pattern}{end}" for kind, pattern in checks]
            used.add(prefix)
        written.append(line)
    # LLVM's FileCheck refuses a prefix that has no check.
    idle = [f"// {prefix}-NOT: {{{{^}}}}<<{end}" for prefix in prefixes if prefix not in used]
    written[-1:-1] = idle
    new = "\n".join(written)
    if list(_without_checks(new, prefixes)) != lines:
        raise runs[0].error("the checks for this RUN line would change other lines of the file")
    return new


def _without_checks(text: str, prefixes: Sequence[str]) -> Iterator[str]:
    """Its lines, each with any CR. A check is a whole comment, and never part of a string."""
    check = re.compile(rf"//+\s*(?:{'|'.join(map(re.escape, prefixes))}){_SUFFIXES}:")
    for line in text.split("\n"):
        code = _CODE.match(line)
        if not code or not check.match(line, code.end()):
            yield line
        elif code[0].strip():
            yield code[0].rstrip() + "\r" * line.endswith("\r")


def _place(lines: Sequence[str], output: str, patterns: Patterns) -> Placed:
    """Checks keep the order of the output, so those of a new or moved function join the next."""
    chunks = _SPLIT.split(output)
    cuts = [number for number, line in enumerate(lines) if _SPLIT.match(line)]
    starts = [0, *cuts] if len(cuts) + 1 == len(chunks) else [0]
    chunks = chunks if len(starts) > 1 else [_SPLIT.sub("", output)]
    placed: Placed = defaultdict(list)
    for (start, end), chunk in zip(pairwise([*starts, len(lines)]), chunks, strict=True):
        code = [n for n in range(start, end) if _is_code(lines[n])]
        heads = {head[1]: n for n in reversed(code) if (head := FUNCTION.match(lines[n]))}
        here = code[0] if code else end - 1
        waiting: list[Check] = []
        for function, checks in patterns.sections(chunk):
            waiting += _without_boilerplate(checks) if function is None else checks
            if function and heads.get(function, -1) >= here:
                here = heads[function]
                placed[_above_expectations(lines, here)] += waiting
                waiting = []
        placed[_above_expectations(lines, here)] += waiting
    return placed


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("//")


def _without_boilerplate(checks: Sequence[Check]) -> Iterator[Check]:
    """The module's braces say nothing, unless they are all that there is."""
    follows = True
    for check in checks:
        if check.pattern in _BOILERPLATE and check in (checks[0], checks[-1]) and len(checks) != 2:
            follows = False
        else:
            yield check if follows else check._replace(suffix="")
            follows = True


def _above_expectations(lines: Sequence[str], number: int) -> int:
    """An `expected-error @below` must stay next to its op."""
    while number and re.match(r"\s*//.*expected-.*@(?:below|\+)", lines[number - 1]):
        number -= 1
    return number


def _share(
    prefixes: Sequence[str], wanted: Sequence[tuple[Run, list[Check]]]
) -> Iterator[tuple[str, list[Check]]]:
    """Each run gets its checks from the most widely shared prefix whose runs all agree."""
    users = {prefix: [pair for pair in wanted if prefix in pair[0].prefixes] for prefix in prefixes}
    unserved = [pair for pair in wanted if pair[1]]
    for prefix in sorted(prefixes, key=lambda prefix: -len(users[prefix])):
        checks = users[prefix][0][1]
        if all(pair in unserved and pair[1] == checks for pair in users[prefix]):
            unserved = [pair for pair in unserved if pair not in users[prefix]]
            yield prefix, checks
    for run, _ in unserved:
        raise run.error(
            "this prints other lines than a RUN line with the same prefix: "
            "give it a --check-prefix of its own"
        )
