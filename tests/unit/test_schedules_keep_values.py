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


MATMUL = REDUCTIONS["matmul"]
WINDOWS = Program(
    "%a: <16>, %b: <3>, %c: <5>",
    generic(
        ["i * 2 + j", "j", "i"],
        "pr",
        "%a, %b : <16>, <3>",
        "%c : <5>",
        "%p = arith.mulf %x0, %x1 : f32\n%y = arith.addf %p, %x2 : f32",
    ),
    "<5>",
    "pr",
)


def pointwise(index="i, j", body=WEIGHT + "\n%y = arith.addf %w, %x0 : f32"):
    text = generic([index, "i, j"], "pp", "%a : <4x4>", "%c : <4x4>", body)
    return Program("%a: <4x4>, %c: <4x4>", text, "<4x4>", "pp")


def run_steps(program, steps, dynamic=False):
    """The steps start from `%op`. `!op` is any op, and `$` stands for `transform.structured.`"""
    steps = steps.replace("!op", "!transform.any_op").replace("$", "transform.structured.")
    text = function(program, dynamic) + script(program, None, 0, then=steps)
    return rewritten(program, text, "transform-interpreter").partition("module attributes")[0]


@pytest.mark.parametrize(
    ("program", "loop", "point", "dynamic"),
    [
        (MATMUL, 1, 3, False),
        (MATMUL, 2, 9, True),
        (SUM_OF_COUNTERS, 1, 4, True),
        (RUNNING_DIFFERENCE, 1, 1, False),
        (WINDOWS, 0, 2, False),
    ],
)
def test_splitting_a_loop(program, loop, point, dynamic):
    after = run_steps(program, f"$split %op after {point} {{dimension = {loop}}} : !op", dynamic)
    assert after.count(f"= {program.root}") == 2


TWO_SIZES = """
    %s:3 = $multitile_sizes %op {dimension = 1, target_size = 3} : (!op) -> !op
    %parts = $split %op after %s#2 {dimension = 1} : !op, !op
    %sizes = transform.merge_handles %s#0, %s#1 : !op
    $tile_using_for %parts tile_sizes [0, %sizes] : (!op, !op) -> (!op, !op)"""
FALLING_SIZES = """
    %s:2 = $continuous_tile_sizes %op {dimension = 1, target_size = 5} : (!op) -> !op
    %parts = $split %op after %s#1 {dimension = 1, multiway} : !op, !op
    transform.foreach %parts, %s#0 with_zip_shortest : !op, !op {
    ^bb0(%part: !op, %size: !op):
      $tile_using_for %part tile_sizes [0, %size] : (!op, !op) -> (!op, !op)
    }"""
EMPTY_SUM = REDUCTIONS["sum"]._replace(
    arguments="%a: <5x0>, %c: <5>", body=REDUCTIONS["sum"].body.replace("5x6", "5x0")
)


@pytest.mark.parametrize("steps", [TWO_SIZES, FALLING_SIZES], ids=["two", "falling"])
@pytest.mark.parametrize(
    ("program", "dynamic"), [(MATMUL, False), (MATMUL, True), (EMPTY_SUM, True)]
)
def test_tiles_of_several_sizes(steps, program, dynamic):
    assert run_steps(program, steps, dynamic).count("scf.for") >= 2


def test_scalarizing():
    assert run_steps(SUM_OF_COUNTERS, "$scalarize %op : (!op) -> !op", True).count("scf.for") == 2


FLATTEN = "$flatten_elementwise %op : (!op) -> !op"


@pytest.mark.parametrize("dynamic", [False, True])
def test_flattening(dynamic):
    assert 'iterator_types = ["parallel"]' in run_steps(pointwise(), FLATTEN, dynamic)


@pytest.mark.parametrize("dynamic", [False, True])
def test_packing_greedily(dynamic):
    step = """pack_greedily %op matmul_packed_sizes = [2, 0, 4]
              matmul_padded_sizes_next_multiple_of = [0, 3, 0]
              matmul_inner_dims_order = [2, 0, 1]"""
    assert run(MATMUL, step, 1, dynamic).count("= linalg.pack") == 3


def pad_loops(sizes):
    return f"$pad_tiling_interface %op to padding_sizes {sizes} : (!op) -> (!op, !op)"


@pytest.mark.parametrize("program", [MATMUL, REDUCTIONS["maximum of negatives"], WINDOWS])
@pytest.mark.parametrize(("sizes", "dynamic"), [("[6]", False), ("[2] pad_to_multiple_of", True)])
def test_padding_loops(program, sizes, dynamic):
    assert "tensor.pad" in run_steps(program, pad_loops(sizes), dynamic)


def test_padding_a_reduction_loop():
    assert "0x7FC00000" in run_steps(REDUCTIONS["minimum"], pad_loops("[0, 8]"), True)


def hoist_pad(operand, how, sizes="[2, 3, 4]", loops=3, licm=""):
    return f"""
      %t, %l:{loops} = $tile_using_for %op tile_sizes {sizes} : (!op) -> (!op{", !op" * loops})
      %p:3 = $pad %t {{padding_dimensions = [0, 1, 2], copy_back_op = "none"}}
          : (!op) -> (!op, !op, !op)
      %pad = transform.get_producer_of_operand %p#0[{operand}] : (!op) -> !op
      {licm and f"transform.apply_licm to {licm} : !op"}
      $hoist_pad %pad by {how} : (!op) -> !op"""


@pytest.mark.parametrize(
    ("steps", "loops", "dynamic"),
    [
        (hoist_pad(0, "3 loops"), 5, True),
        (hoist_pad(1, "2 loops, transpose by [1, 0]"), 5, False),
        (hoist_pad(0, "1 loops, transpose by [1, 0]", "[2, 3]", 2), 2, False),
        (hoist_pad(2, "1 loops", licm="%l#2"), 3, True),
    ],
    ids=["packed", "transposed", "invariant", "carried"],
)
def test_hoisting_pads(steps, loops, dynamic):
    assert run_steps(MATMUL, steps, dynamic).count("scf.for") == loops


def test_a_hoisted_pad_is_transposed_back():
    text = (
        """%r = linalg.batch_matmul ins(%a, %b : <3x5x4>, <3x4x2>) outs(%c : <3x5x2>) -> <3x5x2>"""
    )
    program = Program("%a: <3x5x4>, %b: <3x4x2>, %c: <3x5x2>", text, "<3x5x2>", "pppr")
    steps = hoist_pad(0, "1 loops, transpose by [1, 2, 0]", "[0, 2]", 1)
    assert "permutation = [2, 0, 1]" in run_steps(program, steps)


@pytest.mark.parametrize("trips", [0, 3])
def test_hoisting_broadcasts(trips):
    body = f"""%zero = arith.constant 0 : index
               %one = arith.constant 1 : index
               %end = arith.constant {trips} : index
               %no = arith.constant 0.0 : f32
               %v = vector.transfer_read %a[%zero, %zero], %no : <3x4>, vector<3x4xf32>
               %r = scf.for %i = %zero to %end step %one iter_args(%w = %v) -> vector<3x4xf32> {{
                 %row = vector.extract %w[1] : vector<4xf32> from vector<3x4xf32>
                 %twice = arith.addf %row, %row : vector<4xf32>
                 %rows = vector.broadcast %twice : vector<4xf32> to vector<3x4xf32>
                 scf.yield %rows : vector<3x4xf32>
               }}"""
    steps = """%f = transform.get_parent_op %op : (!op) -> !op
               $hoist_redundant_vector_broadcasts %f : (!op) -> !op"""
    assert "-> (vector<4xf32>)" in run_steps(
        Program("%a: <3x4>", body, "vector<3x4xf32>", ""), steps
    )


INSERTION = Program(
    "%a: <3>, %c: <4x5!>",
    """%part = tensor.extract_slice %a[0] [3] [1] : <3> to <3!>
       %r = tensor.insert_slice %part into %c[2, 0] [1, 3] [1, 2] : <3!> into <4x5!>""",
    "<4x5!>",
    "",
)
COUNTING_PAD = Program(
    "%a: <3x4>",
    """%r = tensor.pad %a low[1, 0] high[0, 2] {
        ^bb0(%i: index, %j: index):
          %k = arith.index_cast %j : index to i32
          %w = arith.sitofp %k : i32 to f32
          tensor.yield %w : f32
        } : <3x4> to <4x6>""",
    "<4x6>",
    "",
)


def test_an_insertion_becomes_a_copy():
    assert "linalg.copy" in run_steps(INSERTION, "$insert_slice_to_copy %op : (!op) -> !op")


@pytest.mark.parametrize(
    ("program", "options"),
    [
        (MATMUL, ""),
        (MATMUL, "bufferize_destination_only"),
        (INSERTION, 'memcpy_op = "memref.copy"'),
        (COUNTING_PAD, 'memcpy_op = "linalg.copy"'),
    ],
)
def test_bufferizing_to_an_allocation(program, options):
    steps = f"$bufferize_to_allocation %op {{{options}}} : !op"
    assert "memref.alloc(" in run_steps(program, steps, dynamic=True)


@pytest.mark.parametrize(
    ("program", "steps", "reason"),
    [
        (WINDOWS, "$split %op after 0 {dimension = 0} : !op", "a part may be empty"),
        (MATMUL, "$split %op after -1 {dimension = 0} : !op", "negative"),
        (MATMUL, TWO_SIZES.replace("= 3", "= 3, divisor = 2"), "a positive multiple of 2 times"),
        (MATMUL, TWO_SIZES.replace("= 3", "= 0"), "a size is not positive"),
        (MATMUL, FALLING_SIZES.replace("= 1,", "= 3,"), "it has no loop 3"),
        (pointwise("j, i"), FLATTEN, "not neighbours in every operand"),
        (MATMUL, pad_loops("[4]"), "loop 0 cannot be padded to 4"),
        (SUM_OF_COUNTERS, pad_loops("[0, 8]"), "no padding value is harmless"),
        (pointwise("3 - i, j"), pad_loops("[8]"), "does not grow with its loops"),
        (MATMUL, hoist_pad(0, "0 loops"), "not directly in an scf.for"),
        (MATMUL, hoist_pad(0, "1 loops, transpose by [0]"), "does not have its rank"),
        (MATMUL, hoist_pad(2, "3 loops"), "depends on more than the loops' counters"),
        (MATMUL, hoist_pad(2, "1 loops, transpose by [1, 0]", licm="%l#2"), "is not the init of"),
    ],
    ids=lambda each: each if isinstance(each, str) and "$" not in each else "",
)
def test_steps_that_refuse(program, steps, reason):
    with pytest.raises(DiagnosticError, match=reason):
        run_steps(program, steps)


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
