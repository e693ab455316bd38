"""Puts a history, as JSON, into one page with its style and script."""

import json
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import count
from string import Template
from typing import Any

from pyopt.ir import Operation
from pyopt.syntax.highlighting import CSS, TOKEN
from pyopt.workbench.report.history import History
from pyopt.workbench.report.listing import Line, spliced


def render_page(title: str, history: History) -> bytes:
    texts: dict[str, int] = defaultdict(count().__next__)  # most lines are in many columns
    data = {
        "stages": list(_stages(history, texts)),
        "texts": list(texts),
        "errors": history.errors,
        "token": TOKEN.pattern.replace("(?P<", "(?<"),
    }
    page = Template(_read("page.html")).substitute(
        title=escape(title),
        style=_read("page.css") + CSS,
        script=_read("page.js"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return page.encode(errors="replace")


def _stages(history: History, texts: dict[str, int]) -> Iterator[dict[str, Any]]:
    """An op has one number in all columns. One without a line goes by the op that holds it."""
    numbers: dict[Operation, int] = defaultdict(count().__next__)
    lines: list[Line] = []
    hosts: dict[Operation, Operation] = {}
    for stage in history.stages.values():
        links = [(new, hosts.get(old, old)) for new, old in stage.links]
        if stage.is_input:
            [lines] = stage.parts.values()
        elif stage.parts:
            lines = list(spliced(lines, stage.parts))
        for line in lines if stage.parts else ():
            if (host := hosts.pop(line.op, None)) is not None:  # as when a named op is generalized
                links.append((line.op, host))
        hosts |= stage.hosts
        yield {
            "name": stage.name,
            "isInput": stage.is_input,
            "hasFailed": stage.has_failed,
            "seconds": stage.seconds,
            "growth": {name: change for name, change in stage.growth.most_common() if change},
            "texts": [texts[line.text] for line in lines] if stage.parts else None,
            "ops": [numbers[line.op] for line in lines] if stage.parts else None,
            "modified": [numbers[hosts.get(op, op)] for op in stage.modified],
            "links": sorted({(numbers[hosts.get(new, new)], numbers[old]) for new, old in links}),
            "notes": [(numbers[hosts.get(op, op)], *note) for op, *note in stage.notes],
        }


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
