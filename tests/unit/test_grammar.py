import re
from pathlib import Path

import lark
import pytest

from pyopt.syntax.formats.generation import generated_files
from pyopt.syntax.grammar import START_RULES, grammar_text
from pyopt.syntax.lark_internals import build_table

GENERATED = Path(__file__).parents[2] / "grammar" / "generated"


def test_the_grammar_has_no_conflicts():
    assert build_table(grammar_text(), START_RULES)


def test_a_conflict_would_be_noticed():
    with pytest.raises(lark.GrammarError, match="conflict"):
        build_table(grammar_text(()) + '\n%extend form: _NO_FORM attribute ":" type', START_RULES)


def test_the_generated_rules_are_current():
    checked_in = {file.name: file.read_text() for file in GENERATED.iterdir()}
    assert checked_in == generated_files(), "run `make grammar`"


def test_no_regular_expression_repeats_a_group_possessively():
    """Python 3.11.0 to 3.11.4 get those wrong."""
    sources = (GENERATED.parents[1] / "pyopt").rglob("*.py")
    assert not [file for file in sources if re.search(r"(?<!\\)\)[*+?]\+", file.read_text())]
