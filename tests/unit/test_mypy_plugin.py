"""mypy holds the keywords of `build` and its kin to the op's fields, a user's op too."""

import re
import subprocess
import sys
from pathlib import Path

PROGRAM = """
from pyopt import Operation, Value, ops
from pyopt.dialects import affine
from pyopt.rewrite import Rewriter

class Shift(ops.CustomOp, name="my.shift"):
    value = ops.Operand()
    others = ops.Operands()
    by = ops.Property(ops.I64)
    result = ops.Result()

def rewrite(op: Shift, loop: affine.For, unknown: Operation, x: Value, rewriter: Rewriter) -> None:
    Shift.build(value=x, others=[x], by=1, result=x.type)
    Shift.build(by=1)  # call-arg
    Shift.create(x, [x], 1, x.type)
    Shift.create(x, x, 1, x.type)  # arg-type
    Shift.create(x, [x], amount=1)  # call-arg
    Shift.build(value=x, amount=1, result=x.type)  # call-arg
    Shift.build(value=x, by=1, result=x)  # arg-type
    op.with_fields(by=2)
    op.with_fields(by="two")  # arg-type
    rewriter.update(op, others=[])
    rewriter.update(op, others=x)  # arg-type
    rewriter.update(op, other=[])  # call-arg
    rewriter.update(loop, lower=loop.upper)
    rewriter.update(loop, lower=x)  # arg-type
    rewriter.update(unknown, anything=1)
    dict(a=1).update(b=2)
"""


def test_only_the_wrong_calls_are_reported(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "mypy.ini").write_text("[mypy]\nplugins = pyopt.mypy_plugin\n")
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "program.py"]
    command += ["--config-file", tmp_path / "mypy.ini", "--cache-dir", tmp_path]
    report = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    found = re.findall(r":(\d+): error: .*\[(.*)\]$", report.stdout, re.M)
    lines = enumerate(PROGRAM.split("\n"), 1)
    assert found == [(str(number), line.split("# ")[1]) for number, line in lines if "# " in line]
