"""Packing, padding, splitting and their kin keep values, or refuse with the reason."""

import pytest
from structured_programs import Program, function, generic, rewritten, script

import pyopt
from pyopt.dialects import linalg, transform
from pyopt.ir import DiagnosticError
from pyopt.ir.registry import definitions_in
from pyopt.schedules.pattern_sets import patterns_of


def reduction(body):
    text = generic(["i, j", "i"], "pr", "%a : <5x6>", "%c : <5>", body)
    return Program("%a: <5x6>, %c: <5>", text, "<5>", "pr")


WEIGHT = """%j = linalg.index 1 : index
            %k = arith.index_cast %j : index to i32
            %w = arith.sitofp %k : i32 to f32"""

REDUCTIONS = {
    "sum": reduction("%y = arith.addf %x0, %x1 : f32"),
    "product": reduction("%y = arith.mulf %x1, %x0 : f32"),
    "maximum of negatives": reduction(
        """%p = math.absf %x0 : f32
           %n = arith.negf %p : f32
           %y = arith.maximumf %n, %x1 : f32"""
    ),
    "minimum": reduction("%y = arith.minnumf %x0, %x1 : f32"),
    "weighted by the counter": reduction(
        WEIGHT + "\n%p = arith.mulf %w, %x0 : f32\n%y = arith.addf %p, %x1 : f32"
    ),
    "matmul": Program(
        "%a: <5x6>, %b: <6x7>, %c: <5x7>",
        "%r = linalg.matmul ins(%a, %b : <5x6>, <6x7>) outs(%c : <5x7>) -> <5x7>",
        "<5x7>",
        "ppr",
    ),
}
SUM_OF_COUNTERS = reduction(
    WEIGHT + "\n%p = arith.addf %w, %x0 : f32\n%y = arith.addf %p, %x1 : f32"
)
RUNNING_DIFFERENCE = reduction("%y = arith.subf %x0, %x1 : f32")

each_reduction = pytest.mark.parametrize("program", REDUCTIONS.values(), ids=REDUCTIONS)


def run(program, step, results, dynamic=False):
    text = function(program, dynamic) + script(program, step, results - 1)
    return rewritten(program, text, "transform-interpreter")


def sizes(program, parallel, reduced):
    return [reduced if loop == "r" else parallel for loop in program.loops]


@each_reduction
@pytest.mark.parametrize("dynamic", [False, True])
def test_packing(program, dynamic):
    step = f"pack %op packed_sizes = {sizes(program, 2, 4)}"
    assert "linalg.unpack" in (packed := run(program, step, 1, dynamic))
    assert "linalg.pack" not in rewritten(program, packed, "linalg-decompose-composite-ops")


@each_reduction
@pytest.mark.parametrize("dynamic", [False, True])
def test_padding(program, dynamic):
    loops = list(range(len(program.loops)))
    step = f"""pad %op pad_to_multiple_of {sizes(program, 2, 4)} use_prescribed_tensor_shapes
               {{padding_dimensions = {loops}}}"""
    assert "tensor.pad" in run(program, step, 3, dynamic)


@pytest.mark.parametrize("program", [*REDUCTIONS.values(), SUM_OF_COUNTERS])
@pytest.mark.parametrize("options", ["", ", inner_parallel", ", use_scaling_algorithm"])
def test_splitting(program, options):
    step = f"split_reduction %op {{split_factor = 2, insert_split_dimension = 1{options}}}"
    assert run(program, step, 4).count("= linalg.generic") == 2


@pytest.mark.parametrize("program", [*REDUCTIONS.values(), SUM_OF_COUNTERS])
@pytest.mark.parametrize(
    ("step", "dynamic"),
    [
        ("for %op by tile_sizes", True),
        ("forall %op by tile_sizes", False),
        ("forall %op by num_threads", True),
    ],
)
def test_tiled_reductions(program, step, dynamic):
    step = f"tile_reduction_using_{step} = {sizes(program, 0, 4)}"
    assert "linalg.reduce" in run(program, step, 4, dynamic)


@pytest.mark.parametrize(
    ("program", "step", "results", "reason"),
    [
        (SUM_OF_COUNTERS, "pack %op packed_sizes = [0, 4]", 1, "no padding value is harmless"),
        (RUNNING_DIFFERENCE, "split_reduction %op {split_factor = 2}", 4, "neutral element"),
        (RUNNING_DIFFERENCE, "tile_reduction_using_for %op by tile_sizes = [0, 2]", 4, "neutral"),
        (REDUCTIONS["sum"], "split_reduction %op {split_factor = 4}", 4, "multiple of 4"),
        (
            REDUCTIONS["product"],
            """pad %op pad_to_multiple_of [4]
               {padding_dimensions = [1], padding_values = [0.0 : f32]}""",
            3,
            "would take part in the reduction over loop 1",
        ),
    ],
)
def test_refusals(program, step, results, reason):
    with pytest.raises(DiagnosticError, match=reason):
        run(program, step, results)


@pytest.mark.parametrize("options", ["", "mnk-order=2,0,1", "mnk-padded-multiples=0,4,0"])
def test_blocks(options):
    program = REDUCTIONS["matmul"]
    text, options = function(program, dynamic=True), f"block-factors=2,3,4 {options}"
    assert rewritten(program, text, "linalg-block-pack-matmul", options).count("linalg.pack") == 3


def test_softmax():
    body = "%r = linalg.softmax dimension(0) ins(%a : <5x3>) outs(%c : <5x3>) -> <5x3>"
    program = Program("%a: <5x3>, %c: <5x3>", body, "<5x3>", "")
    after = rewritten(program, function(program, dynamic=True), "linalg-decompose-composite-ops")
    assert after.count("linalg.generic") == 4


PACKS = {
    "transposes around a pack": Program(
        "%a: <7x5>, %b: <5x7>, %c: <3x2x4!x2!>, %d: <2x3x2!x4!>",
        """%one = arith.constant 1.0 : f32
           %t = linalg.transpose ins(%a : <7x5>) outs(%b : <5x7>) permutation = [1, 0]
           %p = linalg.pack %t padding_value(%one : f32) inner_dims_pos = [1, 0]
               inner_tiles = [4, 2] into %c : <5x7> -> <3x2x4!x2!>
           %r = linalg.transpose ins(%p : <3x2x4!x2!>) outs(%d : <2x3x2!x4!>)
               permutation = [1, 0, 3, 2]""",
        "<2x3x2!x4!>",
        "",
    ),
    "transposes around an unpack": Program(
        "%a: <2x3x4x2!>, %b: <3x4x2x2!>, %c: <3x7x2>, %d: <2x3x7>",
        """%t = linalg.transpose ins(%a : <2x3x4x2!>) outs(%b : <3x4x2x2!>)
               permutation = [1, 2, 0, 3]
           %u = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [2] into %c
               : <3x4x2x2!> -> <3x7x2>
           %r = linalg.transpose ins(%u : <3x7x2>) outs(%d : <2x3x7>) permutation = [2, 0, 1]""",
        "<2x3x7>",
        "",
    ),
}


@pytest.mark.parametrize("program", PACKS.values(), ids=PACKS)
@pytest.mark.parametrize("dynamic", [False, True])
def test_folding_into_packs(program, dynamic):
    mode = "test-linalg-transform-patterns", "test-fold-into-pack-and-unpack"
    assert "linalg.transpose" not in rewritten(program, function(program, dynamic), *mode)


def test_a_plugins_named_op_is_recognized():
    class Distances(linalg.NamedOp, name="metric.distances"):
        formula = linalg.Formula("D[i, j] += abs(A[i, k] - B[j, k])")

    body = """%d = arith.subf %x0, %x1 : f32
              %e = math.absf %d : f32
              %y = arith.addf %e, %x2 : f32"""
    text = generic(["k, i", "j, i", "k, j"], "rpp", "%a, %b : <4x3>, <5x3>", "%c : <4x5>", body)
    module = pyopt.parse(
        function(Program("%a: <4x3>, %b: <5x3>, %c: <4x5>", text, "<4x5>", ""), False)
    )
    pyopt.run_pass(module, "linalg-specialize-generic-ops")
    assert len(module.walk(Distances)) == 1


def test_every_pattern_descriptor_has_its_patterns():
    kinds = definitions_in("transform").values()
    descriptors = [each for each in kinds if issubclass(each, transform.PatternDescriptor)]
    assert transform.CanonicalizationPatterns in descriptors
    for kind in descriptors:
        assert list(patterns_of(kind.create())), kind.name
