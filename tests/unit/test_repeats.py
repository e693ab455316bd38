"""An op or a region that is copied is the very one that reading its text would have given."""

import re
from pathlib import Path
from random import Random

import pytest

import pyopt
from pyopt.syntax.printer import PrintOptions, to_text
from pyopt.syntax.repeats import Repeats

MODELS = sorted(Path(__file__).parents[2].glob("examples/models/*.mlir"))
NAME = re.compile(r"%\w+")


def outcome(text):
    """The IR with its locations and the order of its uses, or else the error."""
    try:
        module = pyopt.parse(text)
    except pyopt.DiagnosticError as error:
        return str(error)
    numbers = {op: number for number, op in enumerate(module.walk())}
    uses = [[numbers[user] for user in result.users] for op in numbers for result in op.results]
    return to_text(module, PrintOptions(generic=True, debug_info=True)), uses


def with_one_name_changed(text, random):
    old, new = random.sample(list(NAME.finditer(text)), 2)
    return text[: old.start()] + new[0] + text[old.end() :]


@pytest.mark.parametrize("model", MODELS, ids=lambda path: path.stem)
def test_copying_changes_nothing(model, monkeypatch):
    text, random = model.read_text(), Random(0)
    texts = [text, text.replace("\n", "\r\n"), text.replace("\n    ", " ")]
    texts += [with_one_name_changed(text, random) for _ in range(25)]
    copies, copy_at = [], Repeats.copy_at

    def counting(*arguments):
        copies.append(copy_at(*arguments))
        return copies[-1]

    monkeypatch.setattr(Repeats, "copy_at", counting)
    with_copies = list(map(outcome, texts))
    assert any(copies)
    monkeypatch.setattr(Repeats, "copy_at", lambda *_: None)
    assert with_copies == list(map(outcome, texts))
