"""`pyopt-checks` and `pyopt-reduce`, as commands."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pyopt

TESTS = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
CHECKERS = ["filecheck", pytest.param("FileCheck-22", marks=pytest.mark.llvm)]

TEST = """\
// RUN: pyopt %s --split-input-file --cse \\
// RUN:   | FileCheck %s --check-prefixes=ALL,CSE
// RUN: pyopt "%s" --split-input-file | FileCheck %s --check-prefixes=ALL,PLAIN

// A comment that stays.
// ALL: a stale line
func.func @same(%t: tensor<2x2xi1>) -> tensor<4xi1> attributes {a.b = affine_map<(i) -> (i + 1)>} {
  %0 = tensor.collapse_shape %t [[0, 1]] {a.c = "{{[[x]]}}"} : tensor<2x2xi1> into tensor<4xi1>
  return %0 : tensor<4xi1>
}

// -----

func.func @differs(%m: memref<4xi1>, %i: index) -> i1 {
  %a = memref.load %m[%i] : memref<4xi1>
  %b = memref.load %m[%i] : memref<4xi1>
  cf.br ^next(%a : i1)
^next(%c: i1):
  %d = arith.xori %b, %c : i1
  return %d : i1
}
"""


def command(name, *arguments, **options):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(
        [name, *map(str, arguments)], capture_output=True, text=True, env=environment, **options
    )


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    file = tmp_path_factory.mktemp("checks") / "it's $(exit 1).mlir"
    file.write_text(TEST)
    assert command("pyopt-checks", "--check", file).returncode == 1
    assert file.read_text() == TEST
    assert command("pyopt-checks", file).returncode == 0
    return file


def test_checks_are_shared_where_runs_agree_and_then_stay(checked):
    text = checked.read_text()
    assert "// A comment that stays.\n" in text
    assert "stale" not in text
    for label in "ALL-LABEL: func.func @same(", "CSE-LABEL: func.func @differs(", "PLAIN-LABEL":
        assert label in text
    assert command("pyopt-checks", "--check", checked).returncode == 0


@pytest.mark.parametrize("checker", CHECKERS)
def test_checks_pass_until_an_op_changes(checked, checker):
    if not (BIN / checker).exists() and not shutil.which(checker):
        pytest.skip("needs LLVM")
    output = command("pyopt", checked, "--split-input-file", "--cse").stdout

    def passes(text):
        return not command(checker, checked, "--check-prefixes=ALL,CSE", input=text).returncode

    assert passes(output)
    assert passes(output.replace("#map", "#renamed").replace("%0", "%zero"))
    for old, new in (
        ("xori", "ori"),
        ("d0 + 1", "d0 + 2"),
        ("xori %0", "xori %1"),
        ("1 : i1\n", "1 : i16\n"),
    ):
        assert old in output
        assert not passes(output.replace(old, new))


def test_a_file_keeps_its_line_ends(tmp_path):
    file = tmp_path / "windows.mlir"
    file.write_bytes(b"\xef\xbb\xbf// RUN: pyopt %s | FileCheck %s\r\nfunc.func private @f()\r\n")
    command("pyopt-checks", file)
    assert file.read_bytes().startswith(b"\xef\xbb\xbf// RUN")
    assert b"// CHECK-LABEL: func.func private @f(\r\n" in file.read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("// RUN: pyopt %s | FileCheck %s\nnonsense\n", "1:1: error: this RUN line fails"),
        ("func.func private @f()\n", "no 'RUN:' line"),
        ("// RUN: echo a | FileCheck %s\n// RUN: echo b | FileCheck %s\n", "prefix of its own"),
        ("// XFAIL: *\n// RUN: echo a | FileCheck %s\n", "XFAIL"),
        ("// RUN: %toy-opt %s | FileCheck %s\n", "%toy-opt is none"),
        ("// RUN: echo a | FileCheck %s\n// on CHECK-DAG: b\n", "1:1: error: with the new checks"),
        ("// RUN: echo a | FileCheck %s \\\n", "unterminated"),
    ],
)
def test_a_failure_leaves_the_file_alone(tmp_path, text, message):
    (file := tmp_path / "test.mlir").write_text(text)
    done = command("pyopt-checks", file)
    assert (done.returncode, file.read_text()) == (1, text)
    assert message in done.stderr


def test_run_lines_share_a_shell_in_a_folder_of_their_own(tmp_path):
    text = """\
/// RUN: touch stray && mkdir %t && cd %t && export WORD=hello
// RUN: rm -f notes && echo $WORD > out && FileCheck %s --input-file out
// RUN: echo other | not FileCheck %s
// RUN: echo 'XFAIL' | sed 's/$/: */' | FileCheck %s -check-prefix B
// END.
// RUN: false
"code"() {a = "a // CHECK, too"} // CHECK: stale
"code"() {a = "// B\3A text"}\r


"""
    (tmp_path / "notes").touch()
    (file := tmp_path / "test.mlir").write_text(text)
    assert command("pyopt-checks", file, cwd=tmp_path).returncode == 0
    assert sorted(each.name for each in tmp_path.iterdir()) == ["notes", "test.mlir"]
    checks = "// CHECK: hello{{$}}\n// B: {{X}}FAIL: *{{$}}\n"
    assert file.read_bytes().decode().replace(checks, "") == text.replace(" // CHECK: stale", "")


def test_code_that_looks_like_a_check_stays(tmp_path):
    code = 'func.func private @f() attributes {a = "// CHECK: f"}\n'
    (file := tmp_path / "test.mlir").write_text("// RUN: pyopt %s | FileCheck %s\n" + code)
    command("pyopt-checks", file)
    assert file.read_text().endswith(code)


def test_an_edit_made_meanwhile_stays(tmp_path):
    text = "// RUN: echo edit > %S/test.mlir; echo a | FileCheck %s\n"
    (file := tmp_path / "test.mlir").write_text(text)
    assert "changed meanwhile" in command("pyopt-checks", file).stderr
    assert file.read_text() == "edit\n"


def test_a_network_comes_down_to_one_op(tmp_path):
    model, small = TESTS.parent / "examples/models/small-resnet.mlir", tmp_path / "small.mlir"
    assert command("pyopt-reduce", model, "--test", "grep -q conv_2d", "-o", small).returncode == 0
    [function] = pyopt.parse(small.read_text()).body
    assert [op.name for op in function.body] == ["linalg.conv_2d_nchw_fchw", "func.return"]
    assert function.body.first.result.type.shape == (1, 1, 1, 1)


def test_a_miscompile_is_found_among_other_functions(tmp_path):
    (tmp_path / "faulty.py").write_text("""
import pyopt
from pyopt.dialects import arith, linalg

class Faulty(pyopt.Pass, name="faulty"):
    def run(self, root):
        for op in root.walk(linalg.Index):
            pyopt.Rewriter.at(op).replace(op, arith.Constant.of(0))
""")
    others = "".join(
        f"func.func @f{i}(%x: i8) -> i8 {{\n  %y = arith.muli %x, %x : i8\n  return %y : i8\n}}\n"
        for i in range(10)
    )
    pitfall = (TESTS / "Pitfalls/bubble-up-linalg-index.mlir").read_text()
    (tmp_path / "large.mlir").write_text(pitfall + others)
    tool = "pyopt --load-pass-plugin=faulty.py --faulty"
    small = command("pyopt-reduce", "large.mlir", "--miscompiled-by", tool, cwd=tmp_path).stdout
    assert "linalg.index" in small
    assert len(small.splitlines()) <= 15


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--test", "false"], "the test exits 1"),
        (["--test", "sleep 9; true", "--timeout", "0.1"], "runs out of time"),
        (["--miscompiled-by", "cat"], "no function is found to compute other values"),
        ([], "give either"),
    ],
)
def test_an_input_of_no_interest_is_an_error(tmp_path, flags, message):
    example = TESTS.parent / "examples/conv.mlir"
    done = command("pyopt-reduce", example, *flags, "-o", tmp_path / "small.mlir")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert message in done.stderr
