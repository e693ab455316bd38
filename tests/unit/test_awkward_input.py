"""Files as editors save them, and inputs at and past the limits."""

import codecs

import pytest

from pyopt.cli.reporting import Reporter
from pyopt.interpreter import compare_modules
from pyopt.ir import DiagnosticError
from pyopt.ir.limits import MAX_EXPRESSION_SIZE, MAX_LITERAL_DIGITS, MAX_NESTING
from pyopt.ir.source import Source
from pyopt.passes import run_pass
from pyopt.passes.base import all_passes
from pyopt.syntax.parser import parse_source

PLAIN = b"// A comment.\nfunc.func @f() {\n  return\n}\n"
DEEP = 20 * MAX_NESTING


def parse(text):
    data = text if isinstance(text, bytes) else text.encode()
    return parse_source(Source(data), allow_unregistered=True)


def holding(attribute):
    return f'"my.op"() {{a = {attribute}}} : () -> ()'


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(b"\n", b"\r\n"),
        b"// a carriage return ends a comment\r" + PLAIN.replace(b"\n", b"\r"),
        PLAIN.replace(b" ", b"\t"),
        PLAIN.replace(b"comment", "café".encode("latin-1")),
        codecs.BOM_UTF8 + PLAIN,
        PLAIN.rstrip(),
    ],
)
def test_spellings_of_one_file(text):
    assert str(parse(text)) == str(parse(PLAIN))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *((PLAIN.decode().encode(name), "UTF-16") for name in ("utf-16", "utf-16-be")),
        (b"ML\xefR\rMLIR22\0", "MLIR bytecode: convert it with `mlir-opt"),
        (b"\x08\x0a\x12\x07pytorch", "an ONNX model: convert it with `torch-mlir-import-onnx"),
        (b"PK\x03\x04\0\0", "a zip file: export a PyTorch model"),
    ],
)
def test_other_kinds_of_file_are_named(text, kind):
    with pytest.raises(DiagnosticError, match=f"must be UTF-8 text, not {kind}"):
        parse(text)


def in_map(expression):
    return holding(f"affine_map<(d)[s] -> ({expression})>")


TOO_LARGE = {
    "regions": "module {" * DEEP + "}" * DEEP,
    "arrays": holding("[" * DEEP + "]" * DEEP),
    "dictionaries": holding("{a = " * DEEP + "1" + "}" * DEEP),
    "tuples": holding("tuple<" * DEEP + ">" * DEEP),
    "functions": holding("(" * DEEP + ") -> i1" * DEEP),
    "encodings": holding("tensor<i1, " * DEEP + "1" + ">" * DEEP),
    "locations": holding("loc(" + '"a"(' * DEEP + "unknown" + ")" * DEEP + ")"),
    "elements": holding("dense<" + "[" * DEEP + "1" + "]" * DEEP + "> : tensor<1xi1>"),
    "parentheses": in_map("(" * 2 * DEEP + "d" + ")" * 2 * DEEP),
    "operators": in_map("d" + " floordiv s" * DEEP),
    "sum": in_map("d" + " + d floordiv s + d mod s" * MAX_EXPRESSION_SIZE),
    "sum that stays small": in_map("d" + " + d" * 20 * MAX_EXPRESSION_SIZE),
    "digits": holding("1" * (MAX_LITERAL_DIGITS + 1)),
    "digits in a row": holding(f"dense<[{'1' * 2 * MAX_LITERAL_DIGITS}]> : tensor<1xi8>"),
    "aliases": "#a0 = [1]\n" + "".join(f"#a{i + 1} = [#a{i}, #a{i}]\n" for i in range(100)),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_past_a_limit(kind):
    with pytest.raises(DiagnosticError, match=r"(more|longer) than \d+"):
        parse(TOO_LARGE[kind])


# These need a script, or lowered IR, or give a copy of the nest for each level.
NOT_FOR_NESTS = ("transform", "verify-lowered", "scf-for-loop-peeling")
IFS_LEFT = {
    "convert-scf-to-cf": [0],
    "lower-to-llvm": [0],
    "test-lower-to-llvm": [0],
    "generate-runtime-verification": [121],
}


@pytest.mark.parametrize(
    "name", [name for name in all_passes() if not name.startswith(NOT_FOR_NESTS)]
)
def test_deep_regions_in_every_pass(name):
    opening = "scf.if %c { scf.for %i{} = %n to %m step %n { "
    body = "linalg.copy ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)"
    module = parse(
        "func.func @f(%c: i1, %n: index, %m: index, %a: memref<?xf32>, %b: memref<?xf32>) {"
        + "".join(opening.replace("{}", str(i)) for i in range(120))
        + body
        + "}}" * 120
        + "return }"
    )
    run_pass(module, name, {"linalg-tile": "sizes=2"}.get(name, ""))
    assert str(module).count("scf.if") in IFS_LEFT.get(name, [1, 120])


def nested(depth, body):
    """A function whose body lies in that many loops, each of one iteration that is not known."""
    return (
        "func.func @main(%a: memref<4xf32>, %b: memref<4xf32>, %c: i1) {"
        "%zero = arith.constant 0 : index\n %one = arith.constant 1 : index\n"
        "%flag = arith.index_castui %c : i1 to index\n %n = arith.maxsi %flag, %one : index\n"
        + "".join(f"scf.for %i{i} = %zero to %n step %one {{ " for i in range(depth))
        + body
        + "}" * depth
        + "return }"
    )


COPY = "linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)"
SCRIPT = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %copy = transform.structured.match ops{["linalg.copy"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %generic = transform.structured.generalize %copy : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %generic tile_sizes [2]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %function = transform.get_parent_op %tiled {isolated_from_above}
      : (!transform.any_op) -> !transform.any_op
    transform.apply_cse to %function : !transform.any_op
    transform.apply_dce to %function : !transform.any_op
    transform.yield
  }
}
"""


def test_deep_regions_are_transformed_by_a_script_and_run():
    module = parse(nested(240, COPY) + SCRIPT)
    run_pass(module, "transform-interpreter")
    assert str(module).count("scf.for") == 241
    assert compare_modules(parse(nested(0, COPY)), module)["main"].verdict == "same"


@pytest.mark.parametrize("width", [20_000, 4 * MAX_LITERAL_DIGITS])
def test_what_is_printed_of_a_wide_integer_can_be_read(width):
    lowest = f"0x8{'0' * (width // 4 - 1)}"
    text = str(parse(f"%0 = arith.constant {lowest} : i{width}"))
    assert ("0x" in text) == (width > 20_000)
    assert str(parse(text)) == text


def test_malformed_op_can_be_shown(capfd):
    with pytest.raises(DiagnosticError) as failure:
        parse(
            '"linalg.conv_1d_nwc_wcf"() <{operandSegmentSizes = array<i32: 0, 0>,'
            " strides = dense<1> : tensor<2xi64>}> ({}) : () -> ()"
        )
    Reporter().show_all(failure.value)
    assert "see current operation" in capfd.readouterr().err


def test_huge_splat_stays_small():
    type = "tensor<1000x1000x1000xf32>"
    module = parse(
        f"func.func @f() -> {type} {{ %0 = arith.constant dense<1.0> : {type}\n"
        f"%1 = arith.addf %0, %0 : {type}\n return %1 : {type} }}"
    )
    run_pass(module, "canonicalize")
    assert "dense<2.000000e+00>" in str(module)


@pytest.mark.parametrize(
    "template",
    ["%0 = arith.constant BLOB oops", '%0 = "arith.constant"() {value = BLOB} : () -> i8'],
)
def test_diagnostics_dump_no_weights(template, capfd):
    with pytest.raises(DiagnosticError) as failure:
        parse(template.replace("BLOB", f'dense<"0x{"AB01" * 50_000}"> : tensor<100000xi8>'))
    Reporter().show_all(failure.value)
    _, line, caret, *_ = (shown := capfd.readouterr().err).splitlines()
    assert len(shown) < 1000
    assert line[caret.index("^") :].startswith(("oops", '"arith.constant'))


LONG = "x" * 100_000


@pytest.mark.parametrize(
    "text",
    [
        f'"arith.addi"() {{a = "{LONG}"}} : () -> ()',
        f'"arith.addi"() : () -> () loc("{LONG}":1:1)',
        f'"arith.{LONG}"() : () -> ()',
        f'%0 = "arith.constant"() <{{value = 1}}> : () -> tuple<{"i1, " * 5000}i1>',
        '"func.func"() ({' + '"my.op"() : () -> ()\n' * 5000 + "}) : () -> ()",
    ],
    ids=["attribute", "file name", "op name", "type", "op"],
)
def test_diagnostics_stay_short(text, capfd):
    with pytest.raises(DiagnosticError) as failure:
        parse(text)
    Reporter().show_all(failure.value)
    assert len(capfd.readouterr().err) < 3000
    assert len(str(failure.value)) < 3000
