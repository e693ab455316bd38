"""The names under which values and blocks are printed."""

import re
from collections.abc import Sequence
from typing import Any

from pyopt.ir import Block, Operation, Region, Value
from pyopt.ir.locations import NameLocation
from pyopt.syntax.custom import CustomOp

_NOT_IN_NAMES = re.compile(rb"[^\w$.-]")


class Namer:
    """Numbers a region's own values first, then each nested region, all from where that left off.

    Siblings so reuse each other's names, unless names are to be `unique`, as in generic form.
    """

    def __init__(
        self, names: dict[Any, str], generic: bool, use_locations: bool, unique: bool
    ) -> None:
        self.names = names
        self.definitions: dict[Operation, str] = {}  # what precedes `=`, for several results
        self.generic = generic
        self._unique = unique or generic
        self.use_locations = use_locations
        self._taken: set[str] = set()
        self._added: list[str] = []
        self._values = self._arguments = self._conflicts = 0

    def name_all(self, root: Operation) -> None:
        self._name_results(root)
        self._name_nested(root.regions)

    def _name_nested(self, regions: Sequence[Region]) -> None:
        counters, kept = (self._values, self._arguments, self._conflicts), len(self._added)
        for region in reversed(regions):
            self._name_region(region)
            self._taken.difference_update(self._added[kept:])
            del self._added[kept:]
            if not self._unique:
                self._values, self._arguments, self._conflicts = counters

    def _name_region(self, region: Region) -> None:
        nested: list[Region] = []
        for number, block in enumerate(region.blocks):
            self.names[block] = f"^bb{number}"
            self._name_arguments(region, block, is_entry=number == 0)
            for op in block:
                if op.results:
                    self._name_results(op)
                nested += op.regions
        if nested:
            self._name_nested(nested)

    def _name_arguments(self, region: Region, block: Block, is_entry: bool) -> None:
        owner = region.parent if is_entry and not self.generic else None
        chosen = owner.argument_names(region) if isinstance(owner, CustomOp) else ()
        for argument in block.arguments:
            if argument.index < len(chosen):
                name = chosen[argument.index]
            elif is_entry:
                name = f"arg{self._arguments}"
                self._arguments += 1
            else:
                name = ""
            self.names[argument] = self._claim(name, argument)

    def _name_results(self, op: Operation) -> None:
        results = op.results
        chosen = self._chosen_names(op)
        if len(results) == 1:
            self.names[results[0]] = self._claim(chosen[0] if chosen else "", results[0])
            return
        starts = [i for i in range(len(results)) if i == 0 or (i < len(chosen) and chosen[i])]
        groups = []
        for start, stop in zip(starts, [*starts[1:], len(results)], strict=False):
            name = self._claim(chosen[start] if chosen else "", results[start])
            is_group = stop - start > 1
            groups.append(f"{name}:{stop - start}" if is_group else name)
            for number, result in enumerate(results[start:stop]):
                self.names[result] = f"{name}#{number}" if is_group else name
        self.definitions[op] = ", ".join(groups)

    def _chosen_names(self, op: Operation) -> Sequence[str]:
        return op.result_names() if not self.generic and isinstance(op, CustomOp) else ()

    def _claim(self, name: str, value: Value) -> str:
        if self.use_locations and isinstance(value.location, NameLocation):
            name = _sanitize(value.location.name)
        if not name:
            self._values += 1
            return f"%{self._values - 1}"
        unique = name
        while unique in self._taken:
            unique = f"{name}_{self._conflicts}"
            self._conflicts += 1
        self._taken.add(unique)
        self._added.append(unique)
        return "%" + unique


def _sanitize(name: str) -> str:
    valid = _NOT_IN_NAMES.sub(
        lambda match: b"_" if match[0] == b" " else b"%X" % match[0][0],
        name.encode(errors="surrogateescape"),
    ).decode()
    return "_" + valid if name[:1].isdigit() else valid
