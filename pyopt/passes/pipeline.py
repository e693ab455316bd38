"""Pipelines, and their text: `builtin.module(func.func(cse,canonicalize{top-down=false}))`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyopt.ir import DiagnosticError
from pyopt.ir.diagnostics import error_at
from pyopt.ir.limits import MAX_NESTING
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.passes.base import Pass, Recipe, find_pass
from pyopt.passes.options import end_of_group, make_pass, spell_pass, unknown_pass

ANY = "any"
"""The anchor that stands for every op on which the pipeline's passes can run."""

_NAME = re.compile(r"\s*([^,(){]*)")
_BLANKS = re.compile(r"\s*")


class Pipeline(NamedTuple):
    """Steps to run on an op named `anchor`. A nested pipeline runs on that op's children."""

    anchor: str
    steps: tuple[Pass | Pipeline, ...]

    @classmethod
    def of(cls, anchor: str, passes: Iterable[Pass]) -> Pipeline:
        """The passes in order, each nested if it is for another kind of op."""
        steps = (p if _fits(p, anchor) else cls(p.anchor, (p,)) for p in _expanded(passes))
        return cls(anchor, tuple(steps))

    def in_one_line(self) -> str:
        """Without the options that have their defaults, since mlir-opt lacks a few of them."""
        steps = (
            step.in_one_line()
            if isinstance(step, Pipeline)
            else spell_pass(step, with_defaults=False)
            for step in self.steps
        )
        return f"{self.anchor}({','.join(steps)})"

    def __str__(self) -> str:
        steps = (
            str(step) if isinstance(step, Pipeline) else spell_pass(step) for step in self.steps
        )
        body = ",\n".join("  " + step.replace("\n", "\n  ") for step in steps)
        return f"{self.anchor}(\n{body}\n)"


def parse_pipeline(text: str) -> Pipeline:
    anchor, _, body = text.strip().partition("(")
    if not anchor or not body.endswith(")"):
        raise error_at(
            UNKNOWN_LOCATION,
            "expected pass pipeline to be wrapped with the anchor operation type, "
            "e.g. 'builtin.module(...)'",
        )
    return _Parser(body[:-1]).whole(anchor.strip())


def _expanded(passes: Iterable[Pass]) -> Iterator[Pass]:
    for step in passes:
        if isinstance(step, Recipe):
            flags = (flag.split("=", 1) for flag in step.passes())
            parts = list(_expanded(make_pass(*flag) for flag in flags))
            for part in (each for each in parts if each.name in step.only_for_dialects):
                part.only_for_dialect = step.only_for_dialects[part.name]
            if not step.verifies_each:
                for part in parts[:-1]:
                    part.is_followed_by_verifier = False
            yield from parts
        else:
            yield step


def _fits(step: Pass, anchor: str) -> bool:
    return anchor == ANY or step.anchor in ("", anchor)


class _Parser:
    """Reads the text inside the outermost anchor, from which upstream counts its columns."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def whole(self, anchor: str) -> Pipeline:
        pipeline = self._pipeline(anchor, depth=0) if self.text.strip() else Pipeline(anchor, ())
        if self._peek() == ")":
            raise self._error(
                "encountered extra closing ')' creating unbalanced parentheses "
                "while parsing pipeline"
            )
        return pipeline

    def _pipeline(self, anchor: str, depth: int) -> Pipeline:
        if depth > MAX_NESTING:
            raise self._error(f"pipeline nests more than {MAX_NESTING} deep")
        steps = [*self._steps(anchor, depth)]
        while self._take(","):
            steps += self._steps(anchor, depth)
        if self._peek() not in ("", ")"):
            raise self._error("expected ',' after parsing pipeline")
        return Pipeline(anchor, tuple(steps))

    def _steps(self, anchor: str, depth: int) -> Iterable[Pass | Pipeline]:
        """Those that the next name stands for."""
        match = _NAME.match(self.text, self.position)
        assert match
        name, self.position = match[1].strip(), match.end()
        if self._take("("):
            nested = self._pipeline(name, depth + 1)
            if not self._take(")"):
                raise self._error("encountered unbalanced parentheses while parsing pipeline")
            return [nested]
        options = self._options()
        if find_pass(name) is None:
            self.position = match.start(1)
            raise self._error(unknown_pass(name))
        try:
            step = make_pass(name, options)
        except DiagnosticError as error:
            context = f"failed to add `{name}` with options `{options}`"
            error.diagnostics += error_at(UNKNOWN_LOCATION, context).diagnostics
            raise
        if not _fits(step, anchor):
            raise error_at(
                UNKNOWN_LOCATION,
                f"Can't add pass '{step.display_name}' restricted to '{step.anchor}' on a "
                f"PassManager intended to run on '{anchor}', did you intend to nest?",
            )
        return Pipeline.of(anchor, [step]).steps

    def _options(self) -> str:
        if self._peek() != "{":
            return ""
        start = self.position
        if (end := end_of_group(self.text, start)) is None:
            raise self._error("missing closing '}' while processing pass options")
        self.position = end
        return self.text[start + 1 : end - 1]

    def _peek(self) -> str:
        blanks = _BLANKS.match(self.text, self.position)
        assert blanks
        self.position = blanks.end()
        return self.text[self.position : self.position + 1]

    def _take(self, character: str) -> bool:
        found = self._peek() == character
        self.position += found
        return found

    def _error(self, message: str) -> DiagnosticError:
        *earlier, before = self.text[: self.position].split("\n")
        line = self.text.split("\n")[len(earlier)]
        place = f"MLIR Textual PassPipeline Parser:{len(earlier) + 1}:{len(before) + 1}"
        caret = " " * len(before) + "^"
        return error_at(UNKNOWN_LOCATION, f"{place}: error: {message}\n{line}\n{caret}\n")
