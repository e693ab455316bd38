"""The public API, as a program that embeds pyopt sees it."""

import gc
import os
import re
import runpy
import signal
import subprocess
import sys
import threading
from contextlib import nullcontext
from importlib import import_module
from inspect import ismodule
from pathlib import Path

import numpy as np
import pytest

import pyopt
from pyopt import builders, ops
from pyopt.dialects import arith, func
from pyopt.ir.limits import bulk_work
from pyopt.rewrite.folding import try_fold

ROOT = Path(__file__).parents[2]
TEXT = """func.func @f(%x: i32, %y: i32) -> i32 {
  %0 = arith.divsi %x, %y : i32
  %1 = arith.divsi %x, %y : i32
  %2 = arith.addi %0, %1 : i32
  return %2 : i32
}"""
REMARKING_SCRIPT = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.print %root : !transform.any_op
    transform.debug.emit_remark_at %root, "here" : !transform.any_op
    transform.yield
  }
}"""


@pytest.fixture
def module():
    return pyopt.parse(TEXT, "f.mlir")


def python(program, *folders):
    path = os.pathsep.join(map(str, [*folders, *sys.path]))
    command, environment = [sys.executable, "-c", program], {**os.environ, "PYTHONPATH": path}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    "name", ["pyopt", "pyopt.ops", "pyopt.builders", "pyopt.conversions.bufferize"]
)
def test_every_public_name_exists_and_is_documented(name):
    public = import_module(name)
    spans = re.findall(r"(?<!`)`[^`\n]+`", "".join(map(Path.read_text, ROOT.glob("docs/*.md"))))
    documented = re.findall(r"\w+", " ".join(spans))
    exported = [key for key, item in vars(public).items() if key[0] != "_" and not ismodule(item)]
    names = getattr(public, "__all__", exported)
    assert all(getattr(public, each) is not None for each in names)
    assert set(names) <= set(dir(public))
    assert not set(names) - set(documented)
    assert not hasattr(public, "no_such_name")


def test_importing_is_cheap_and_only_running_needs_numpy():
    program = """
import sys, pyopt
print([name for name in ("lark", "click", "pyopt.rewrite", "pyopt.passes") if name in sys.modules])
import pyopt.builders, pyopt.ops
pyopt.run_pass(pyopt.parse(""), "canonicalize")
print([name for name in ("numpy", "click", "rich") if name in sys.modules])
"""
    assert python(program) == "[]\n[]\n"


def test_text_is_str_or_bytes(module):
    assert str(pyopt.parse(TEXT.encode())) == str(pyopt.parse(str(module))) == str(module)
    with pytest.raises(TypeError, match="the text itself"):
        pyopt.parse(Path("f.mlir"))


def test_errors_carry_diagnostics():
    with pytest.raises(pyopt.DiagnosticError) as caught:
        pyopt.parse(TEXT.replace("%0, %1", "%0, %z"), "f.mlir")
    [diagnostic] = caught.value.diagnostics
    assert (diagnostic.severity, diagnostic.message) == (
        "error",
        "use of undeclared SSA value name",
    )
    assert str(caught.value).startswith("f.mlir:4:23: error: ")


def test_verify_finds_a_fault_inside_a_function(module):
    module.verify()
    first, second = module.walk(arith.DivSI)
    first.lhs = second.result
    with pytest.raises(pyopt.DiagnosticError, match=r"f\.mlir:2:8: .* does not dominate this use"):
        module.verify()


def test_verify_checks_the_module_itself(module):
    module.attributes["plain"] = pyopt.parse_attribute("unit")
    with pytest.raises(pyopt.DiagnosticError, match="dialect-prefixed names"):
        module.verify()


def test_remarks_are_collected_and_never_printed(capfd):
    with pyopt.collect_diagnostics() as diagnostics:
        pyopt.run_pass(pyopt.parse(REMARKING_SCRIPT), "transform-interpreter")
    pyopt.run_pass(pyopt.parse(REMARKING_SCRIPT), "transform-interpreter")
    assert [(each.severity, each.message) for each in diagnostics] == [("remark", "here")]
    assert capfd.readouterr() == ("", "")


class Interrupted(pyopt.Pass, name="test-library-interrupted"):
    def run(self, root):
        raise KeyboardInterrupt


def global_state():
    return (
        (gc.isenabled(), gc.get_freeze_count(), gc.get_threshold()),
        (sys.getrecursionlimit(), sys.get_int_max_str_digits(), sys.excepthook),
        [signal.getsignal(number) for number in signal.valid_signals()],
        np.geterr(),
    )


CALLS = {
    "parse": (None, lambda module: str(pyopt.parse(TEXT))),
    "parse-error": (pyopt.DiagnosticError, lambda module: pyopt.parse("func.func (")),
    "too-deep": (pyopt.DiagnosticError, lambda module: pyopt.parse("module {" * 5000)),
    "verify": (None, lambda module: module.verify()),
    "passes": (None, lambda module: pyopt.run_pipeline(module, "builtin.module(cse)")),
    "no-such-pass": (pyopt.DiagnosticError, lambda module: pyopt.run_pass(module, "nothing")),
    "interrupt": (KeyboardInterrupt, lambda module: pyopt.run_pass(module, Interrupted.name)),
    "run": (None, lambda module: pyopt.run_function(module, "f", 6, 3)),
    "fault": (pyopt.Fault, lambda module: pyopt.run_function(module, "f", 6, 0)),
    "bad-input": (pyopt.BadInput, lambda module: pyopt.run_function(module, "f")),
    "no-plugin": (pyopt.PluginError, lambda module: pyopt.load_plugin("missing.py")),
}


@pytest.mark.parametrize("collecting", [gc.enable, gc.disable])
@pytest.mark.parametrize("name", CALLS)
def test_calls_are_silent_and_leave_the_process_as_it_was(name, collecting, module, capfd):
    error, call = CALLS[name]
    collecting()
    try:
        before = global_state()
        with pytest.raises(error) if error else nullcontext():
            call(module)
        assert global_state() == before
    finally:
        gc.enable()
    assert capfd.readouterr() == ("", "")


def test_overlapping_threads_leave_the_process_as_it_was():
    before, entered, may_leave = global_state(), threading.Event(), threading.Event()

    def work():
        with bulk_work():
            entered.set()
            may_leave.wait()

    thread = threading.Thread(target=work)
    with bulk_work():
        thread.start()
        entered.wait()
    limit_meanwhile = sys.getrecursionlimit()
    may_leave.set()
    thread.join()
    assert limit_meanwhile > sys.getrecursionlimit()
    assert global_state() == before


def test_edits(module):
    first, second = module.walk(arith.DivSI)
    pyopt.Rewriter.at(second).replace(second, arith.MulI.create(first.result, first.rhs))
    module.verify()
    assert pyopt.run_function(module, "f", 7, 2) == [3 + 3 * 2]


MISUSES = {
    r"cannot erase 'arith.divsi' at f.mlir:2:8: 'arith.addi' at f.mlir:4:8": lambda op: op.erase(),
    "still uses it": lambda op: pyopt.Rewriter.at(op).erase(op),
    "'arith.addi' has no field 'left': it has .*lhs, rhs": lambda op: arith.AddI.build(left=op.lhs),
    "no field 'right'": lambda op: op.with_fields(right=op.lhs),
    "no attribute 'left'": lambda op: pyopt.Rewriter.at(op).update(op, left=op.rhs),
    "the field 'rhs' is missing": lambda op: arith.AddI.build(lhs=op.lhs),
    "operand #1 of 'func.return' must be a Value": lambda op: func.Return([op.lhs, op]),
    r"which gives \('i32'\), with values of the types \(\)": lambda op: pyopt.Rewriter.at(
        op
    ).replace(op, []),
}


@pytest.mark.parametrize("message", MISUSES)
def test_misuse_is_explained_and_changes_nothing(message, module):
    op, before = module.walk(arith.DivSI)[0], str(module)
    with pytest.raises((ValueError, TypeError, AttributeError), match=message):
        MISUSES[message](op)
    assert (str(module), len(op.lhs.uses)) == (before, 2)


def test_installed_plugins_load_once_a_name_is_unknown(tmp_path):
    (tmp_path / "demo-1.dist-info").mkdir()
    (tmp_path / "demo-1.dist-info/METADATA").write_text("Name: demo\nVersion: 1\n")
    (tmp_path / "demo-1.dist-info/entry_points.txt").write_text(
        "[pyopt.plugins]\nfma = fuse_multiply_add\nops = custom_ops\nbroken = no_such_module\n"
    )
    program = """
import sys, pyopt
module = pyopt.parse("")
print("custom_ops" in sys.modules)
with pyopt.collect_diagnostics() as diagnostics:
    pyopt.run_pipeline(module, "builtin.module(fuse-multiply-add{shared=1})")
    pyopt.parse("%0 = toy.relu %0 : f32")
print(*diagnostics)
"""
    loaded_early, warning = python(program, tmp_path, ROOT / "examples").splitlines()
    assert loaded_early == "False"
    assert "warning: cannot load the plugin 'broken = no_such_module': ModuleNotFound" in warning


def test_ops_in_each_public_form_round_trip():
    class Join(ops.BinaryForm, name="forms.join"):
        pass

    class Widen(ops.CastForm, name="forms.widen"):
        source, result = ops.Operand(ops.INTEGER_LIKE), ops.Result()

    class Token(ops.NoOperandsForm, name="forms.token"):
        result = ops.Result()

    class Sink(ops.ForwardingForm, name="forms.sink"):
        values = ops.Operands()

    class Clip(ops.Pointwise, name="forms.clip"):
        formula = ops.Formula("O[...] = min(max(A[...], 0), 1)")

    text = """module {
  func.func @f(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %0 = forms.clip ins(%arg0 : tensor<3xf32>) outs(%arg0 : tensor<3xf32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
  %0 = forms.token : i8
  %1 = forms.join %0, %0 : i8
  %2 = forms.widen %1 : i8 to i16
  forms.sink %1, %2 : i8, i16
}"""
    module = pyopt.parse(text)
    assert re.sub(r"%\d", "%", str(module).strip()) == re.sub(r"%\d", "%", text)
    assert pyopt.run_function(module, "f", [-1, 0.5, 2])[0].tolist() == [0, 0.5, 1]


def test_fusion_sees_through_the_builders_dynamic_sizes():
    function = builders.Function("f", "tensor<?xf32>")
    module = function.returns(builders.tanh(builders.add(*function.arguments, 1)))
    pyopt.run_pass(module, "linalg-fuse-elementwise-ops")
    assert str(module).count("linalg.generic") == 1


def test_the_network_example_fuses_and_agrees_with_numpy(capsys):
    runpy.run_path(str(ROOT / "examples/network.py"))
    assert re.search(r"Fusion leaves [1-5] of 6 generic ops", capsys.readouterr().out)


@pytest.mark.parametrize("name", ["custom_ops.py", "poly.py", "fuse_multiply_add.py"])
def test_plugin_examples_load(name):
    assert python(f"import pyopt; pyopt.load_plugin({str(ROOT / 'examples' / name)!r})") == ""


def test_the_example_pass_is_short():
    assert len((ROOT / "examples/fuse_multiply_add.py").read_text().splitlines()) <= 25


def test_create_takes_fields_in_order_and_infers_results():
    from pyopt.dialects import memref, scf, vector

    f32, row = pyopt.parse_type("f32"), pyopt.parse_type("vector<4xf32>")
    x, v = pyopt.Block([f32, row]).arguments
    assert vector.FMA.build(lhs=v, rhs=v, acc=v).result.type is row
    assert scf.Yield.create([x, v]).operands == [x, v]
    buffer = pyopt.parse_type("memref<4xf32>")
    assert memref.Alloc.create([], [], buffer, alignment=64).alignment == 64
    with pytest.raises(TypeError, match="'result' is missing"):
        memref.Alloc.create()
    with pytest.raises(TypeError, match=r"'scf\.yield' is created from \w+$"):
        scf.Yield.create([x], [v])


def test_type_checkers_see_the_names_that_load_on_first_use():
    declared = re.findall(
        r"import ([a-zA-Z]\w+) as \1$", Path(pyopt.__file__).read_text(), re.MULTILINE
    )
    assert sorted(declared) == pyopt.__all__


def test_a_fold_that_gives_its_op_is_told_what_to_give():
    class Edited(ops.UnaryForm, name="folding.edited"):
        pass

    @ops.fold
    def edit(op: Edited):
        return op

    [x] = pyopt.Block([pyopt.IndexType()]).arguments
    with pytest.raises(TypeError, match=r"the fold edit gave an op: .* Revised"):
        try_fold(Edited.create(x))


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "float16", "float64", "complex64"])
@pytest.mark.parametrize("numbers", [[[1, 0, 3], [4, 5, 6]], [2, 2], 7, []])
def test_dense_attributes_to_and_from_numpy(numbers, dtype):
    array = np.array(numbers).astype(dtype)
    attribute = pyopt.from_numpy(array)
    assert pyopt.parse_attribute(str(attribute)) == attribute
    np.testing.assert_array_equal(pyopt.to_numpy(attribute), array, strict=True)


def test_from_numpy_takes_an_element_type():
    assert str(pyopt.from_numpy([1, 2], pyopt.IntegerType(4))) == "dense<[1, 2]> : tensor<2xi4>"
    with pytest.raises(ValueError, match="more than 4 bits"):
        pyopt.from_numpy([100], pyopt.IntegerType(4))
    with pytest.raises(ValueError, match="no element type"):
        pyopt.from_numpy(["text"])
