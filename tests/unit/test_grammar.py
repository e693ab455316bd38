import lark
import pytest

from pyopt.syntax.grammar import build_parser, grammar_text


def test_the_grammar_has_no_conflicts():
    assert build_parser(grammar_text(), strict=True).rules


def test_a_conflict_would_be_noticed():
    with pytest.raises(lark.GrammarError, match="conflict"):
        build_parser(grammar_text() + '\n%extend form: _CAST attribute ":" type', strict=True)
