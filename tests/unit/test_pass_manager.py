import gc
from contextlib import contextmanager

import pytest

from pyopt.ir import DiagnosticError
from pyopt.ir.source import Source
from pyopt.passes import (
    Instrumentation,
    Pass,
    PassManager,
    make_pass,
    parse_pipeline,
    run_pass,
    run_pipeline,
)
from pyopt.syntax.parser import parse_source


@pytest.fixture
def module():
    function = "func.func @%s() { %%unused = arith.constant 0 : i32\n return }\n"
    return parse_source(Source((function % "f" + function % "g").encode()))


def test_run_pipeline_is_silent_and_restores_the_collector(module, capfd):
    run_pipeline(module, "builtin.module(func.func(cse))")
    assert "constant" not in str(module)
    assert capfd.readouterr() == ("", "")
    assert gc.isenabled()


def test_run_pass(module):
    run_pass(module, "canonicalize", "max-iterations=1")
    assert "constant" not in str(module)


def test_mistakes_are_exceptions(module):
    with pytest.raises(DiagnosticError, match="'nope' does not refer to a registered pass"):
        run_pipeline(module, "builtin.module(nope)")
    with pytest.raises(DiagnosticError, match="nests more than"):
        parse_pipeline("any(" * 1000 + ")" * 1000)


def test_nested_pass_must_keep_its_callers_valid():
    class Rename(Pass, name="rename-callee"):
        def run(self, root):
            if root.sym_name == "callee":
                root.sym_name = "other"

    text = b"func.func private @callee() func.func @f() { call @callee() : () -> () return }"
    with pytest.raises(DiagnosticError, match="'callee' does not reference a valid function"):
        run_pipeline(parse_source(Source(text)), "builtin.module(func.func(rename-callee))")


def test_quotes_and_braces_protect_separators():
    step = make_pass("canonicalize", """enable-patterns="a b",{c,d},e<(f,g)> top-down""")
    assert step.enable_patterns == ("a b", "c,d", "e<(f,g)>")


def test_pipeline_text_reads_back():
    text = str(parse_pipeline("builtin.module(any(canonicalize{enable-patterns=a,{b c}}),cse)"))
    assert "enable-patterns={a,{b c}}" in text
    assert str(parse_pipeline(text)) == text


def test_instrumentation_sees_each_pass_on_each_op(module):
    seen = []

    class Recorder(Instrumentation):
        @contextmanager
        def around_pass(self, step, op):
            size = len(op.walk())
            yield
            seen.append((step.name, op.sym_name, size - len(op.walk())))

    PassManager([Recorder()]).run(parse_pipeline("any(func.func(cse,canonicalize))"), module)
    assert seen == [
        ("cse", "f", 1),
        ("canonicalize", "f", 0),
        ("cse", "g", 1),
        ("canonicalize", "g", 0),
    ]
