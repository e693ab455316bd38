"""What the page of passes is made from. `tests/browser` tests the page itself."""

import json
import re
import subprocess
import sys

import pytest

import pyopt
from pyopt.passes import PassManager, parse_pipeline
from pyopt.syntax.printer import PrintOptions, to_text
from pyopt.workbench.report.history import History
from pyopt.workbench.report.page import render_page

TEXT = """
func.func @f(%x: tensor<4xf32>, %y: i8) -> (tensor<4xf32>, i8) {
  %a = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32> LOC
  %b = linalg.abs ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32> LOC
  %c = call @g(%y) : (i8) -> i8 LOC
  return %b, %c : tensor<4xf32>, i8
}
func.func @g(%x: i8) -> i8 {
  %a = arith.muli %x, %x : i8 // a comment
  %b = arith.muli %x, %x : i8
  %c = arith.addi %a, %b : i8
  return %c : i8
}
"""
PIPELINE = (
    "builtin.module(func.func(cse,linalg-generalize-named-ops),linalg-fuse-elementwise-ops,inline)"
)


def columns(text, pipeline):
    module, history = pyopt.parse(text), History(PrintOptions())
    PassManager([history]).run(parse_pipeline(pipeline), module)
    page = render_page("", history).decode()
    data = json.loads(re.search(r'json">(.*)</script>', page)[1])
    for stage in data["stages"]:
        stage["lines"] = [data["texts"][number] for number in stage["texts"] or ()]
    return module, data["stages"]


def heirs(stages, word):
    """The lines at the end that come from the first line of the input with this word."""
    ops = {next(op for op, line in zip(stages[0]["ops"], stages[0]["lines"]) if word in line)}  # noqa: B905
    for stage in stages:
        ops |= {new for new, old in stage["links"] if old in ops}
    pairs = zip(stages[-1]["ops"], stages[-1]["lines"], strict=True)
    return "\n".join(line for op, line in pairs if op in ops)


@pytest.mark.parametrize("location", ["", 'loc("all the same")'])
def test_ops_are_followed_through_nested_passes_fusion_and_inlining(location):
    module, stages = columns(TEXT.replace("LOC", location), PIPELINE)
    assert stages[-1]["lines"] == to_text(module, PrintOptions(local_scope=True)).split("\n")
    assert "".join(stages[1]["lines"]).count("linalg.exp") == 1  # cse alone, on both functions
    assert "".join(stages[1]["lines"]).count("arith.muli") == 1
    assert "linalg.generic" in heirs(stages, "linalg.exp")
    assert "math.absf" not in heirs(stages, "linalg.exp")
    assert heirs(stages, "arith.addi").count("arith.addi") == 2
    assert "arith.muli" not in heirs(stages, "arith.addi")


def test_the_report_changes_no_output(tmp_path):
    flags = "--keep-comments", "--mlir-print-debuginfo", "--mlir-use-nameloc-as-prefix"
    command = [sys.executable, "-m", "pyopt", "-p", PIPELINE, *flags]
    text = TEXT.replace("LOC", 'loc("name")').encode()
    outputs = [
        subprocess.check_output(command + more, input=text)
        for more in ([], [f"--html-report={tmp_path / 'page.html'}"])
    ]
    assert outputs[0] == outputs[1]


WEIGHTS = """
%w = arith.constant {text = "<b>"} dense_resource<w> : tensor<4xi8>
{-# dialect_resources: {builtin: {w: "0x04000000DEADBEEF"}} #-}
"""


def test_weights_are_left_out():
    assert "DEADBEEF" not in str(columns(WEIGHTS, "builtin.module()")[1])


def test_a_notebook_shows_a_module_highlighted():
    shown = pyopt.parse(WEIGHTS)._repr_html_()
    assert '<span style="font-weight: bold">arith.constant</span>' in shown
    assert "&lt;b&gt;" in shown
    assert "DEADBEEF" not in shown
