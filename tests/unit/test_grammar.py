from pathlib import Path

import lark
import pytest

from pyopt.syntax.formats.generation import generated_files
from pyopt.syntax.grammar import build_parser, grammar_text

GENERATED = Path(__file__).parents[2] / "grammar" / "generated"


def test_the_grammar_has_no_conflicts():
    assert build_parser(grammar_text()).rules


def test_a_conflict_would_be_noticed():
    with pytest.raises(lark.GrammarError, match="conflict"):
        build_parser(grammar_text(()) + '\n%extend form: _NO_FORM attribute ":" type')


def test_the_generated_rules_are_current():
    checked_in = {file.name: file.read_text() for file in GENERATED.iterdir()}
    assert checked_in == generated_files(), "run `make grammar`"
