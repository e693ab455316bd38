"""Inserting into a tensor without copying it, so that a loop of insertions takes linear time.

The results of a chain of insertions share one draft, which holds the newest. An older one is
rarely read again; if it is, it is made by undoing the later insertions on a copy.
"""

from typing import Any

import numpy as np

from pyopt.runtime.arrays import Array, Draft

Selection = tuple[Any, ...]

_ENTRY_COST = 1024
"""What remembering an insertion counts for, in elements, on top of those that it overwrote."""


class _History:
    """The newest contents, and what each insertion overwrote.

    Once that outweighs the tensor, the next insertion pays for a copy and starts a new history.
    """

    def __init__(self, start: Array) -> None:
        self.draft = Draft(start)
        self.overwritten: list[tuple[Selection, Array]] = []
        self.shape = start.shape
        self.room = start.data.size

    def part(self, where: Selection) -> Array:
        return self.draft.current.rearranged(lambda data: np.array(data[where]))

    def insert(self, where: Selection, part: Array) -> None:
        old = self.part(where)
        self.overwritten.append((where, old))
        self.room -= old.data.size + _ENTRY_COST
        self.draft[where] = part

    def contents_after(self, insertions: int) -> Array:
        if insertions == len(self.overwritten):
            self.room = 0  # the draft is about to be seen, and so must never change again
            return self.draft.finish()
        earlier = Draft(self.draft.current)
        for where, old in reversed(self.overwritten[insertions:]):
            earlier[where] = old
        return earlier.finish()


class _Version(Array):
    """Its `data` and `undefined` are filled in when first asked for."""

    __slots__ = ("history", "insertions")

    def __init__(self, history: _History) -> None:
        self.history = history
        self.insertions = len(history.overwritten)

    def __getattr__(self, name: str) -> Any:
        if name not in Array.__slots__:
            raise AttributeError(name)
        contents = self.history.contents_after(self.insertions)
        self.data, self.undefined = contents.data, contents.undefined
        return getattr(self, name)

    @property
    def is_open(self) -> bool:
        """Whether the draft holds this version, and may still be written to."""
        return self.insertions == len(self.history.overwritten) and self.history.room > 0

    @property
    def shape(self) -> tuple[int, ...]:
        return self.history.shape

    def __getitem__(self, where: Any) -> Array:
        return self.history.part(where) if self.is_open else super().__getitem__(where)


def inserted(part: Array, whole: Array, where: Selection) -> Array:
    """`whole`, but with `part` at `where`."""
    part = Array(part.data, part.undefined)  # first, since it may be a version of `whole`
    history = whole.history if isinstance(whole, _Version) and whole.is_open else _History(whole)
    history.insert(where, part)
    return _Version(history)
