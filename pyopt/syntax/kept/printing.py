"""Prints with the input's names wherever they are free, and with its comments."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Operation, Region, Value
from pyopt.ir.blocks import blocks_of
from pyopt.syntax.aliases import Aliases
from pyopt.syntax.kept.reading import Comment, Kept
from pyopt.syntax.naming import Namer
from pyopt.syntax.printer import Printer, PrintOptions


class KeepingPrinter(Printer):
    def __init__(self, root: Operation, options: PrintOptions, aliases: Aliases | None) -> None:
        self._kept: Kept = options.kept
        self._printed: list[Operation] = []
        self._comments: dict[Operation | None, list[Comment]] = {}
        if aliases:
            aliases.chosen = self._kept.aliases
        super().__init__(root, options, aliases)

    def make_namer(self, root: Operation) -> Namer:
        namer = super().make_namer(root)
        return _KeepingNamer(namer, root, self._kept) if self._kept.keeps_names else namer

    def whole(self, root: Operation) -> str:
        text = self.statement(root)
        if not self._kept.comments:
            return text
        # Only now is it known which ops have a line: a form may leave out its terminator.
        self._comments = self._kept.place_comments(self._printed)
        return "\n".join([self.statement(root), *(c.text for c in self._comments.get(None, ()))])

    def statement(self, op: Operation) -> str:
        self._printed.append(op)
        first, newline, rest = self.operation(op).partition("\n")
        comments = self._comments.get(op, ())
        above = [f"{each.text}\n{self.indent}" for each in comments if each.line_start is None]
        beside = [f"  {each.text}" for each in comments if each.line_start is not None]
        return "".join([*above, first, *beside, newline, rest])


class _KeepingNamer(Namer):
    """Goes in the order of the text, as the reader does: a region may reuse its op's name."""

    def __init__(self, plain: Namer, root: Operation, kept: Kept) -> None:
        super().__init__(plain.names, plain.generic, plain.use_locations, unique=False)
        self._unique = False  # even in generic form
        self._kept = kept
        ops = root.walk()
        blocks = [block for op in ops for block in blocks_of(op)]
        values = [v for op in ops for v in op.results] + [v for b in blocks for v in b.arguments]
        self._reserved = {value.name for value in values}

    def _name_nested(self, regions: Sequence[Region]) -> None:
        for region in regions:  # the first one first
            super()._name_nested([region])

    def _name_region(self, region: Region) -> None:
        if len(region.blocks) != 1 or (region.parent and region.parent.has_graph_regions):
            super()._name_region(region)  # a use may come before its definition
        else:
            self._name_arguments(region, region.entry, is_entry=True)
            for op in region.entry:
                self._name_nested(op.regions)
                if op.results:
                    self._name_results(op)
        labels = {
            block: self._kept.blocks[block] for block in region.blocks if block in self._kept.blocks
        }
        taken, number = set(labels.values()), 0
        for block in region.blocks:
            while f"^bb{number}" in taken:
                number += 1
            self.names[block] = label = labels.pop(block, f"^bb{number}")
            taken.add(label)

    def _chosen_names(self, op: Operation) -> Sequence[str]:
        """A result without one joins the group before it."""
        if not any(result.name for result in op.results):
            return super()._chosen_names(op)
        return ["" if "#" in result.name else result.name for result in op.results]

    def _claim(self, name: str, value: Value) -> str:
        wanted = value.name.replace("#", "_")
        if wanted[:1].isdigit() and (not wanted.isdigit() or wanted in self._taken):
            wanted = name = ""
        stem = unique = wanted or name
        while (
            not unique or unique in self._taken or (unique != wanted and unique in self._reserved)
        ):
            unique = f"{stem}_{self._conflicts}" if stem else str(self._values)
            self._conflicts += bool(stem)
            self._values += not stem
        self._taken.add(unique)
        self._added.append(unique)
        return f"%{unique}"
