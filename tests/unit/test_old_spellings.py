import re
import subprocess
import sys
from pathlib import Path

from pyopt.dialects.legacy.old_op import OLD_OPS
from pyopt.dialects.legacy.renames import RENAMES
from pyopt.ir.registry import DIALECTS, all_ops

PAGE = Path(__file__).parents[2] / "docs" / "old-spellings.md"


def test_every_old_name_leads_to_an_op_of_today():
    assert set(RENAMES.values()) <= all_ops().keys()


def test_old_names_are_not_listed_among_the_ops():
    assert not (RENAMES.keys() | OLD_OPS.keys()) & all_ops().keys()
    assert not {"legacy", "std"} & DIALECTS.keys()


def test_the_page_lists_every_standard_op():
    listed = set(re.findall(r"`(\w+)`", PAGE.read_text()))
    names = {name.removeprefix("std.") for name in [*RENAMES, *OLD_OPS] if name.startswith("std.")}
    assert names - listed == {"module", "unrealized_conversion_cast"}  # never part of `std`


def test_current_ir_does_not_load_them():
    program = """
import sys
import pyopt.dialects
from pyopt.ir.source import Source
from pyopt.syntax.parser import parse_source
parse_source(Source(b'func.func @f() { "vector.print"() : () -> () return }'))
sys.exit("pyopt.dialects.legacy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
