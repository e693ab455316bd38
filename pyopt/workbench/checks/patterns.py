"""Turns printed IR into FileCheck's patterns, in which values and aliases may have any name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

FUNCTION = re.compile(r'\s*(?:\w+\.func|func)\b[\w ]*(@(?:[\w$.-]+|"(?:[^"\\]|\\.)*"))\(')

_ALIAS = re.compile(r"([#!][A-Za-z_][\w$-]*) = ")
_NAME = re.compile(r'"(?:[^"\\]|\\.)*"|%[\w$.-]+|[#!][A-Za-z_][\w$-]*(?![\w$.<-])')
_DEFINITION = re.compile(r":|\s=\s")
_RESULTS = re.compile(r"(?:%[\w$.-]+(?::\d+)?(?:, )?)+ = ")
_PREDECESSORS = re.compile(r"\s+// (?:pred:|\d+ preds:|no predecessors).*")
_KEYWORDS = "RUN", "COM", "DEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL", "ALLOW_RETRIES"
_ANY_NAME = "[^:, ]+"


class Check(NamedTuple):
    suffix: str  # such as "-NEXT"
    pattern: str


class Section(NamedTuple):
    """The checks of one function, or of lines that lie outside any."""

    function: str | None
    checks: Sequence[Check]


class Patterns:
    """For one output. `hidden` matches the text that differs from run to run, such as paths."""

    def __init__(self, prefixes: Sequence[str], hidden: re.Pattern[str]) -> None:
        directives = "|".join([*map(re.escape, prefixes), *_KEYWORDS])
        brackets = r"\[(?=\[)|\{(?=\{|$)"
        words = rf"(?=(?:{directives})[:-]|END\.|expected-|// ----)[\w/]"  # a tool obeys these
        self._special = re.compile(rf"(?P<hidden>{hidden.pattern})|{brackets}|{words}")
        self._variables: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def sections(self, output: str) -> Iterator[Section]:
        lines = _PREDECESSORS.sub("", output).split("\n")
        start = 0
        while start < len(lines):
            end = _section_end(lines, start)
            if head := FUNCTION.match(lines[start]):
                yield Section(head[1], self._function(head, lines[start:end]))
            elif checks := list(self._checks(lines[start:end], follows=False)):
                yield Section(None, checks)
            start = end

    def _function(self, head: re.Match[str], lines: Sequence[str]) -> list[Check]:
        self._counts = Counter()
        rest = self._pattern(lines[0][head.end() :])
        label = [Check("-LABEL", self._literal(head[0].strip())), Check("-SAME", rest)]
        return [*label, *self._checks(lines[1:], follows=True)]

    def _checks(self, lines: Sequence[str], follows: bool) -> Iterator[Check]:
        for line in lines:
            if line.strip():
                yield Check("-NEXT" * follows, self._pattern(line.strip()))
            follows = bool(line.strip())

    def _pattern(self, text: str) -> str:
        """Anchored at its end, or `i1` would match `i16`, and anything might be added."""
        results = _RESULTS.match(text) or _ALIAS.match(text)
        pieces: list[str] = []
        done = 0
        for name in (each for each in _NAME.finditer(text) if each[0][0] != '"'):
            is_result = results is not None and name.end() < results.end()
            is_new = is_result or (
                name[0][0] == "%"
                and (name[0] not in self._variables or bool(_DEFINITION.match(text, name.end())))
            )
            if is_new or name[0] in self._variables:
                pieces += self._literal(text[done : name.start()]), self._variable(name[0], is_new)
                done = name.end()
        tail = text[done:]
        if tail.endswith("{"):
            return "".join([*pieces, self._literal(tail[:-1]), "{"])
        end = "" if text.startswith("^") else "{{$}}"  # a comment may follow a label
        return "".join([*pieces, self._literal(tail), end])

    def _variable(self, name: str, is_new: bool) -> str:
        if not is_new:
            return f"{name[0]}[[{self._variables[name]}]]"
        if name[0] != "%":  # with a `$`, it outlasts the labels
            variable = "$" + re.sub(r"\W", "_", name[1:]).upper()
        else:
            stem = re.sub(r"[^A-Z]+", "_", name[1:].upper()).strip("_") or "V"
            variable = f"{stem}{self._counts[stem]}"
            self._counts[stem] += 1
        self._variables[name] = variable
        return f"{name[0]}[[{variable}:{_ANY_NAME}]]"

    def _literal(self, text: str) -> str:
        def escaped(found: re.Match[str]) -> str:
            if found["hidden"]:
                return "{{.*}}"
            return {"[": r"{{\[}}", "{": "{{[{]}}"}.get(found[0], "{{" + found[0] + "}}")

        return self._special.sub(escaped, text).replace("{{{", "{{[{]}}{{")


def _section_end(lines: Sequence[str], start: int) -> int:
    following = range(start + 1, len(lines))
    if not FUNCTION.match(first := lines[start]):
        return next((at for at in following if FUNCTION.match(lines[at])), len(lines))
    closing = first[: len(first) - len(first.lstrip())] + "}"
    ends = (at + 1 for at in following if lines[at].startswith(closing))
    return next(ends, len(lines)) if first.endswith("{") else start + 1
