"""Tiling and the rewrites around it keep values, with any tile sizes and dynamic shapes."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from structured_programs import Program, function, generic, rewritten, script, shape_of

from pyopt.ir import DiagnosticError

quick = settings(max_examples=5, deadline=None, derandomize=True, database=None)


ACCUMULATE = "%y = arith.addf %x0, %x1 : f32"
PAD = """tensor.pad %a low[0, 3, 0] high[0, 2, 1] {
    ^bb0(%i: index, %j: index, %k: index):
      %one = arith.constant 1.0 : f32
      tensor.yield %one : f32
    } : <2x6x2> to <2x11x3>"""

PROGRAMS = {
    "matmul of a fill": Program(
        "%a: <5x7>, %b: <7x6>, %c: <5x6>",
        """%one = arith.constant 1.0 : f32
           %init = linalg.fill ins(%one : f32) outs(%c : <5x6>) -> <5x6>
           %r = linalg.matmul ins(%a, %b : <5x7>, <7x6>) outs(%init : <5x6>) -> <5x6>""",
        "<5x6>",
        "ppr",
    ),
    "broadcast of a matmul": Program(
        "%a: <5x7>, %b: <7x6>, %c: <5x6>, %d: <6x3x5>",
        "%m = linalg.matmul ins(%a, %b : <5x7>, <7x6>) outs(%c : <5x6>) -> <5x6>"
        + generic(["k, i", "i, j, k"], "ppp", "%m : <5x6>", "%d : <6x3x5>", ACCUMULATE),
        "<6x3x5>",
        "ppp",
    ),
    "convolution of a pad": Program(
        "%a: <2x6x2>, %w: <3x3x5>, %c: <2x4x5>",
        f"""%padded = {PAD}
            %r = linalg.conv_1d_nwc_wcf
                {{strides = dense<2> : vector<1xi64>, dilations = dense<2> : vector<1xi64>}}
                ins(%padded, %w : <2x11x3>, <3x3x5>) outs(%c : <2x4x5>) -> <2x4x5>""",
        "<2x4x5>",
        "ppprr",
    ),
    "counters": Program(
        "%a: <7x9>, %c: <7x5>",
        generic(
            ["i, j + 2", "i, j"],
            "pp",
            "%a : <7x9>",
            "%c : <7x5>",
            """%i = linalg.index 0 : index
               %j = linalg.index 1 : index
               %below = arith.cmpi ult, %j, %i : index
               %y = arith.select %below, %x0, %x1 : f32""",
        ),
        "<7x5>",
        "pp",
    ),
    "sum that keeps its dimension": Program(
        "%a: <7x5>, %c: <7x1>",
        generic(["i, j", "i, 0"], "pr", "%a : <7x5>", "%c : <7x1>", ACCUMULATE),
        "<7x1>",
        "pr",
    ),
    "gather": Program(
        "%a: <5x4x3>, %c: <5x7x8>",
        generic(
            ["i, k floordiv 2, j mod 3", "i, j, k"],
            "ppp",
            "%a : <5x4x3>",
            "%c : <5x7x8>",
            ACCUMULATE,
        ),
        "<5x7x8>",
        "pxx",
    ),
    "reversal": Program(
        "%a: <5x7>, %c: <5x7>",
        generic(["i, 6 - j", "i, j"], "pp", "%a : <5x7>", "%c : <5x7>", ACCUMULATE),
        "<5x7>",
        "px",
    ),
    "softmax": Program(
        "%a: <5x7x4>, %c: <5x7x4>",
        """%e = linalg.abs ins(%a : <5x7x4>) outs(%c : <5x7x4>) -> <5x7x4>
           %r = linalg.softmax dimension(1) ins(%e : <5x7x4>) outs(%c : <5x7x4>) -> <5x7x4>""",
        "<5x7x4>",
        "pxp",
    ),
    "pad": Program("%a: <2x6x2>", f"%r = {PAD}", "<2x11x3>", "ppp"),
    "pack": Program(
        "%a: <13x7>, %c: <4x5x2!x3!>",
        """%one = arith.constant 1.0 : f32
           %r = linalg.pack %a padding_value(%one : f32) outer_dims_perm = [1, 0]
               inner_dims_pos = [1, 0] inner_tiles = [2, 3] into %c : <13x7> -> <4x5x2!x3!>""",
        "<4x5x2!x3!>",
        "pp",
    ),
    "unpack": Program(
        "%a: <4x3x2!x4!>, %c: <11x7>",
        """%r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
               inner_tiles = [2, 4] into %c : <4x3x2!x4!> -> <11x7>""",
        "<11x7>",
        "pp",
    ),
    "window of an unpack": Program(
        "%a: <5x2!>, %b: <10>, %c: <8>",
        """%u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %b : <5x2!> -> <10>
           %s = tensor.extract_slice %u[1] [8] [1] : <10> to <8!>
           %w = tensor.cast %s : <8!> to <8>
           %r = linalg.add ins(%s, %w : <8!>, <8>) outs(%c : <8>) -> <8>""",
        "<8>",
        "p",
    ),
    "reshapes": Program(
        "%a: <2!x6!x5!>, %c: <3x4x5>",
        """%e = linalg.abs ins(%a : <2!x6!x5!>) outs(%a : <2!x6!x5!>) -> <2!x6!x5!>
           %m = tensor.collapse_shape %e [[0, 1], [2]] : <2!x6!x5!> into <12!x5!>
           %s = tensor.expand_shape %m [[0, 1], [2]] output_shape [3, 4, 5]
               : <12!x5!> into <3!x4!x5!>
           %r = linalg.negf ins(%s : <3!x4!x5!>) outs(%c : <3x4x5>) -> <3x4x5>""",
        "<3x4x5>",
        "ppp",
    ),
}

each_program = pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)


def sizes_for(program, kinds):
    """Sizes for the loops of these kinds; the first loop is always cut."""
    others = (st.integers(0, 6 * (loop in kinds)) for loop in program.loops[1:])
    return st.tuples(st.integers(1, 4), *others).map(list)


@each_program
@quick
@given(data=st.data(), dynamic=st.booleans(), fuse=st.booleans())
def test_sequential_loops(program, data, dynamic, fuse):
    sizes = data.draw(sizes_for(program, "pr"))
    order = data.draw(st.permutations(range(len(sizes))))
    step = f"tile_using_for %op tile_sizes {sizes} interchange = {order}"
    if fuse:
        step = f"fuse %op tile_sizes {sizes} interchange {order} {{apply_cleanup}}"
    loops = len(sizes) - sizes.count(0)
    text = function(program, dynamic) + script(program, step, loops)
    assert rewritten(program, text, "transform-interpreter").count("scf.for ") == loops


@each_program
@quick
@given(data=st.data(), dynamic=st.booleans())
def test_parallel_loop(program, data, dynamic):
    step = data.draw(
        st.sampled_from(
            [
                "tile_using_forall %op tile_sizes {}",
                "tile_using_forall %op num_threads {}",
                "fuse %op tile_sizes {} {{use_forall}}",
            ]
        )
    ).format(data.draw(sizes_for(program, "p")))
    text = function(program, dynamic) + script(program, step, 1)
    assert "scf.forall" in rewritten(program, text, "transform-interpreter")


@each_program
@quick
@given(data=st.data(), dynamic=st.booleans(), fuse=st.booleans())
def test_pass(program, data, dynamic, fuse):
    sizes = ",".join(map(str, data.draw(sizes_for(program, "pr"))))
    options = f"sizes={sizes} fuse={int(fuse)} ops={program.root}"
    assert "scf.for" in rewritten(program, function(program, dynamic), "linalg-tile", options)


@pytest.mark.parametrize(
    "name", ["matmul of a fill", "broadcast of a matmul", "convolution of a pad", "softmax"]
)
@quick
@given(data=st.data(), dynamic=st.booleans(), by=st.sampled_from(["tile_sizes", "num_threads"]))
def test_fusing_into_a_parallel_loop(name, data, dynamic, by):
    program, any_op = PROGRAMS[name], "!transform.any_op"
    producer = re.search(r"linalg\.\w+|tensor\.pad", program.body)[0]
    then = f"""
      %producer = transform.structured.match ops{{["{producer}"]}} in %root : ({any_op}) -> {any_op}
      %fused:2 = transform.structured.fuse_into_containing_op %producer into %tiled#1
          : ({any_op}, {any_op}) -> ({any_op}, {any_op})"""
    step = f"tile_using_forall %op {by} {data.draw(sizes_for(program, 'p'))}"
    text = function(program, dynamic) + script(program, step, 1, then)
    loop = rewritten(program, text, "transform-interpreter").partition("scf.forall")[2]
    assert producer in loop.partition("in_parallel")[0]


@pytest.mark.parametrize("name", ["gather", "reversal", "softmax"])
@quick
@given(data=st.data(), dynamic=st.booleans())
def test_other_cuts_are_right_or_refused(name, data, dynamic):
    program = PROGRAMS[name]
    sizes = data.draw(sizes_for(program, "px"))
    step = f"tile_using_for %op tile_sizes {sizes}"
    text = function(program, dynamic) + script(program, step, len(sizes) - sizes.count(0))
    try:
        rewritten(program, text, "transform-interpreter")
    except DiagnosticError as refusal:
        assert "cannot tile" in str(refusal)


@each_program
@quick
@given(data=st.data(), dynamic=st.booleans(), slices=st.booleans())
def test_dropping_the_unit_dimensions_of_tiles(program, data, dynamic, slices):
    sizes = ",".join(map(str, [1, *data.draw(sizes_for(program, "pr"))[1:]]))
    text = rewritten(program, function(program, dynamic), "linalg-generalize-named-ops")
    text = rewritten(program, text, "linalg-tile", f"sizes={sizes} fuse")
    options = f"use-rank-reducing-slices={int(slices)}"
    rewritten(program, text, "linalg-fold-unit-extent-dims", options)


@st.composite
def spans(draw, extent):
    size, stride = draw(st.integers(1, (extent + 1) // 2)), draw(st.integers(1, 2))
    return draw(st.integers(0, extent - 1 - (size - 1) * stride)), size, stride


@each_program
@quick
@given(data=st.data(), dynamic=st.booleans(), drop=st.booleans())
def test_bubbling_up(program, data, dynamic, drop):
    box = [data.draw(spans(extent)) for extent in shape_of(program.result)]
    offsets, sizes, strides = map(list, zip(*box, strict=True))
    part = "tensor<" + "".join(f"{size}x" for size in sizes if size > 1 or not drop) + "f32>"
    body = f"""{program.body.replace("%r =", "%all =")}
        %r = tensor.extract_slice %all{offsets} {sizes} {strides} : {program.result} to {part}"""
    sliced = program._replace(body=body, result=part)
    rewritten(program, function(sliced, dynamic), "linalg-bubble-up-extract-slice")
