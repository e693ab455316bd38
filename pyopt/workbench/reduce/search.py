"""The search: each kind of edit on all ops at once, then on halves of them, down to single ones."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pyopt.ir import DiagnosticError, Operation
from pyopt.ir.verifier import verify
from pyopt.rewrite import Decline, Pattern
from pyopt.rewrite.apply import apply_first
from pyopt.syntax.printer import PrintOptions, print_chunks
from pyopt.workbench.reduce import edits, numbers

Change = Callable[[Operation], object]
"""Edits a copy of the best IR so far. It may leave that invalid, or no smaller."""


class Size(NamedTuple):
    """Every step makes this less, so the search ends."""

    ops: int
    characters: int
    magnitude: int  # of its sizes and constants


class Reduction:
    def __init__(self, root: Operation, is_interesting: Callable[[Operation, bytes], bool]) -> None:
        self.best, self.text = root, _printed(root)
        self.size = _size(root, self.text)
        self._is_interesting = is_interesting
        self._rejected: set[int] = set()

    def steps(self) -> Iterator[str]:
        """Gives the name of the edit each time that `best` has become smaller."""
        size = None
        while size != self.size:
            size = self.size
            for edit in edits.IN_ORDER:
                yield from self._sweep(edit)
            if self._attempt(edits.canonicalize):
                yield "canonicalize"
            for old in numbers.large_numbers(self.best):
                if any(self._attempt(numbers.replacing(old, new)) for new in numbers.smaller(old)):
                    yield "shrink_number"

    def _sweep(self, edit: Pattern) -> Iterator[str]:
        """From the last op to the first, so that users go before what they use."""
        targets = _apply(edit, range(self.size.ops), self.best.clone())
        width = len(targets)
        while width:
            end = len(targets)
            while end > 0:
                start = max(end - width, 0)
                if self._attempt(partial(_apply, edit, targets[start:end])):
                    yield edit.name
                    targets = _apply(edit, range(self.size.ops), self.best.clone())
                end = min(start, len(targets))
            width = min((width + 1) // 2, len(targets)) if width > 1 else 0

    def _attempt(self, change: Change) -> bool:
        copy = self.best.clone()
        try:
            change(copy)
            verify(copy)
        except (Decline, DiagnosticError):
            return False
        text = _printed(copy)
        if (size := _size(copy, text)) >= self.size or hash(text) in self._rejected:
            return False
        if not self._is_interesting(copy, text):
            self._rejected.add(hash(text))
            return False
        self.best, self.text, self.size = copy, text, size
        return True


def _apply(edit: Pattern, numbers: Sequence[int], root: Operation) -> list[int]:
    """To the ops with these numbers. Gives the numbers of those that it did not decline."""
    ops = root.walk()
    fitting = (n for n in reversed(numbers) if ops[n].block and edit.matches(type(ops[n])))
    return [number for number in fitting if apply_first([edit], ops[number])][::-1]


def _printed(root: Operation) -> bytes:
    return b"".join(print_chunks(root, PrintOptions(assume_verified=True)))


def _size(root: Operation, text: bytes) -> Size:
    return Size(len(root.walk()), len(text), sum(numbers.large_numbers(root)))
