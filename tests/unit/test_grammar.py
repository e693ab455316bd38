import logging
import re

import lark

from pyopt.syntax.grammar import build_parser, grammar_text

# Where a conflict is deliberate, the parser shifts: it takes the longest reading, as mlir-opt does.
DELIBERATE_CONFLICTS = set()


def test_only_deliberate_conflicts(caplog):
    with caplog.at_level(logging.WARNING, logger=lark.logger.name):
        build_parser(grammar_text(), debug=True)
    found = re.findall(r"conflict for terminal (\w+).*\n.*\* <(\w+)", caplog.text)
    assert set(found) == DELIBERATE_CONFLICTS
