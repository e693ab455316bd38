"""The `#map` and `#loc` names that a printed file defines."""

from collections import Counter
from collections.abc import Mapping

from pyopt.ir.interning import Interned
from pyopt.ir.spelling import Spelled


class Aliases:
    """Names are handed out in order of first use, which is nearly always their final order.

    An alias made of other aliases must follow them, though. Then `settle` renames, and the printer
    runs again.
    """

    def __init__(self) -> None:
        self.names: dict[Spelled, str] = {}
        self.chosen: Mapping[Spelled, str] = {}  # names that are given, and not made up
        self._counts: Counter[str] = Counter()
        self._depths: dict[Interned, int] = {}
        self._needed_early: set[Interned] = set()
        self._borrowed_too_soon: set[Spelled] = set()

    def name(self, item: Spelled) -> str:
        while item not in self.names:
            name = self.chosen.get(item)
            if name is None:
                name = f"{item.alias_prefix}{self._counts[item.alias_prefix] or ''}"
                self._counts[item.alias_prefix] += 1
            if item in self.chosen or name not in self.chosen.values():
                self.names[item] = name
        return self.names[item]

    def borrow(self, item: Spelled) -> bool:
        """Whether the item has a name. If it gets one further down, the printer runs again."""
        if item not in self.names:
            self._borrowed_too_soon.add(item)
        return item in self.names

    def need_early(self, item: Interned) -> None:
        """The item must be defined above the IR. Only ops' own locations may wait until below."""
        if item not in self._needed_early:
            self._needed_early.add(item)
            for part in item.parts():
                if isinstance(part, Spelled):
                    self.need_early(part)

    def is_early(self, item: Spelled) -> bool:
        return item in self._needed_early

    def settle(self) -> bool:
        """Put the names in their final order, and say whether the text is now out of date."""
        provisional, self.names, self._counts = self.names, {}, Counter()
        for item in sorted(provisional, key=lambda item: (self._depth(item), item.alias_prefix)):
            self.name(item)
        return self.names != provisional or not self._borrowed_too_soon.isdisjoint(self.names)

    def _depth(self, item: Spelled) -> int:
        if item not in self._depths:
            parts = (part for part in item.parts() if isinstance(part, Spelled))
            inner = max(map(self._depth, parts), default=0)
            involves_alias = inner or item.alias_prefix or item in self.chosen
            self._depths[item] = inner + 1 if involves_alias else 0
        return self._depths[item]
