"""Each small rewrite of tensors does its job and keeps values, at static and at dynamic sizes."""

import pytest
from structured_programs import Program, function, generic, rewritten

import pyopt

OP = "!transform.any_op"
DIMS = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index"
ONE = "%one = arith.constant 1.0 : f32"
SUM = "%y = arith.addf %x0, %x1 : f32"


def program(arguments, body, result):
    return Program(arguments, body, result, "")


def patterns(name):
    return f"""%f = transform.structured.match ops{{["func.func"]}} in %root : ({OP}) -> {OP}
               transform.apply_patterns to %f {{ transform.apply_patterns.{name} }} : {OP}"""


def step(name, results=OP, operand=OP):
    """Applies a structured transform to the op that gives %r."""
    count = results.count("!")
    return f"""%op = transform.structured.match ops{{["ROOT"]}} in %root : ({OP}) -> {operand}
               %new:{count} = transform.structured.{name} : ({operand}) -> ({results})"""


def handles(*names):
    return ", ".join(f'!transform.op<"{name}">' for name in names)


UNIT_DIMS = program(
    "%a: <1!x6>, %c: <1!x6>",
    generic(["i, j", "i, j"], "pp", "%a : <1!x6>", "%c : <1!x6>", SUM),
    "<1!x6>",
)
UNREAD_INPUT = program(
    "%a: <5>, %b: <5>, %c: <5>",
    generic(["i", "i", "i"], "p", "%a, %b : <5>, <5>", "%c : <5>", "%y = arith.negf %x1 : f32"),
    "<5>",
)
SCALAR_INPUT = program(
    "%a: <3!>, %b: <5>, %c: <5>",
    generic(["2", "i", "i"], "p", "%a, %b : <3!>, <5>", "%c : <5>", SUM),
    "<5>",
)
ADDED_PRODUCT = program(
    "%a: <5!x6>, %b: <6x7!>, %c: <5!x7!>",
    """%zero = arith.constant 0.0 : f32
       %e = tensor.empty() : <5!x7!>
       %z = linalg.fill ins(%zero : f32) outs(%e : <5!x7!>) -> <5!x7!>
       %p = linalg.matmul ins(%a, %b : <5!x6>, <6x7!>) outs(%z : <5!x7!>) -> <5!x7!>
       %r = linalg.add ins(%p, %c : <5!x7!>, <5!x7!>) outs(%e : <5!x7!>) -> <5!x7!>""",
    "<5!x7!>",
)
PACK = program(
    "%a: <5x7>, %c: <4x2x4!x2!>",
    f"""{ONE}
        %r = linalg.pack %a padding_value(%one : f32) outer_dims_perm = [1, 0]
            inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %c : <5x7> -> <4x2x4!x2!>""",
    "<4x2x4!x2!>",
)
UNPACK = program(
    "%a: <4!x2!x4!x2!>, %c: <5x7>",
    """%r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
           inner_tiles = [4, 2] into %c : <4!x2!x4!x2!> -> <5x7>""",
    "<5x7>",
)
ONE_TILE = program(
    "%a: <3x2>, %c: <1!x1!x2!x4!>",
    f"""{ONE}
        %r = linalg.pack %a padding_value(%one : f32) inner_dims_pos = [1, 0]
            inner_tiles = [2, 4] into %c : <3x2> -> <1!x1!x2!x4!>""",
    "<1!x1!x2!x4!>",
)
PACK_OF_EMPTY = program(
    "%c: <2!x4!>",
    f"""{ONE}
        %e = tensor.empty() : <8!>
        %p = linalg.pack %e inner_dims_pos = [0] inner_tiles = [4] into %c : <8!> -> <2!x4!>
        %r = linalg.fill ins(%one : f32) outs(%p : <2!x4!>) -> <2!x4!>""",
    "<2!x4!>",
)
PACK_OF_PAD = program(
    "%a: <7!>, %c: <2!x4!>",
    f"""{ONE}
        %p = tensor.pad %a low[0] high[1] {{ ^bb0(%i: index): tensor.yield %one : f32 }}
            : <7!> to <8!>
        %r = linalg.pack %p inner_dims_pos = [0] inner_tiles = [4] into %c : <8!> -> <2!x4!>""",
    "<2!x4!>",
)
PAD = program(
    "%a: <5x6>",
    """%r = tensor.pad %a low[1, 0] high[2, 1] {
       ^bb0(%i: index, %j: index):
         %k = arith.index_cast %i : index to i32
         %x = arith.sitofp %k : i32 to f32
         tensor.yield %x : f32
       } : <5x6> to <8x7>""",
    "<8x7>",
)
SLICE_OF_EXPANSION = program(
    "%a: <24!>",
    """%e = tensor.expand_shape %a [[0, 1]] output_shape [4, 6] : <24!> into <4!x6!>
       %r = tensor.extract_slice %e[1, 0] [2, 6] [1, 1] : <4!x6!> to <2!x6!>""",
    "<2!x6!>",
)
SLICE_OF_EMPTY = program(
    "%a: <2!>",
    """%e = tensor.empty() : <9!>
       %s = tensor.extract_slice %e[1] [2] [1] : <9!> to <2!>
       %r = linalg.abs ins(%a : <2!>) outs(%s : <2!>) -> <2!>""",
    "<2!>",
)
CONCAT = program(
    "%a: <2x3>, %b: <2x4>", "%r = tensor.concat dim(1) %a, %b : (<2x3>, <2x4>) -> <2x7>", "<2x7>"
)
TWO_INSERTIONS = program(
    "%a: <3!>, %b: <1!x3!>, %c: <4x6>",
    """%i = tensor.insert_slice %a into %b[0, 0] [1, 3] [1, 1] : <3!> into <1!x3!>
       %r = tensor.insert_slice %i into %c[2, 1] [1, 3] [1, 1] : <1!x3!> into <4x6>""",
    "<4x6>",
)
ELEMENT_OF_FILL = program(
    "%a: <4>",
    f"""{ONE}\n{DIMS}
        %f = linalg.fill ins(%one : f32) outs(%a : <4>) -> <4>
        %x = tensor.extract %f[%c1] : <4>
        %r = tensor.insert %x into %a[%c0] : <4>""",
    "<4>",
)
MATMUL = "linalg.matmul ins(%a, %b : <5x6>, <6x7>) outs(%c : <5x7>) -> <5x7>"
PRODUCT = program("%a: <5x6>, %b: <6x7>, %c: <5x7>", f"%r = {MATMUL}", "<5x7>")
SIZE_OF_PRODUCT = program(
    PRODUCT.arguments,
    f"""{DIMS}
        %p = {MATMUL}
        %n = tensor.dim %p, %c1 : <5x7>
        %k = arith.index_cast %n : index to i32
        %x = arith.sitofp %k : i32 to f32
        %r = tensor.insert %x into %a[%c0, %c0] : <5x6>""",
    "<5x6>",
)
DIFFERENCE = program(
    "%a: <5>, %b: <5>, %c: <5>",
    "%r = linalg.sub ins(%a, %b : <5>, <5>) outs(%c : <5>) -> <5>",
    "<5>",
)
SWAPPED_DIFFERENCE = DIFFERENCE._replace(
    body=generic(["i"] * 3, "p", "%a, %b : <5>, <5>", "%c : <5>", "%y = arith.subf %x1, %x0 : f32")
)
FLAT_CONVOLUTION = program(
    "%a: <2x1!x7x3>, %b: <4x1!x3x3>, %c: <2x1!x3x4>",
    """%r = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>}
           ins(%a, %b : <2x1!x7x3>, <4x1!x3x3>) outs(%c : <2x1!x3x4>) -> <2x1!x3x4>""",
    "<2x1!x3x4>",
)
FLAT_POOLING = program(
    "%a: <2x1!x7x3>, %b: <1!x3>, %c: <2x1!x5x3>",
    """%r = linalg.pooling_nhwc_max
           ins(%a, %b : <2x1!x7x3>, <1!x3>) outs(%c : <2x1!x5x3>) -> <2x1!x5x3>""",
    "<2x1!x5x3>",
)
UNIT_MULTIPLIER = program(
    "%a: <1x4x4x3>, %b: <2x2x3x1!>, %c: <1x3x3x3x1!>",
    """%r = linalg.depthwise_conv_2d_nhwc_hwcm
           ins(%a, %b : <1x4x4x3>, <2x2x3x1!>) outs(%c : <1x3x3x3x1!>) -> <1x3x3x3x1!>""",
    "<1x3x3x3x1!>",
)
SOFTMAX = program(
    "%a: <5x3>, %c: <5x3>",
    "%r = linalg.softmax dimension(1) ins(%a : <5x3>) outs(%c : <5x3>) -> <5x3>",
    "<5x3>",
)

PACK_PARTS = handles("tensor.pad", "tensor.expand_shape", "linalg.transpose")
UNPACK_PARTS = handles(
    "tensor.empty", "linalg.transpose", "tensor.collapse_shape", "tensor.extract_slice"
)

# A script, a program, and a text that must be gone afterwards.
SCRIPTS = [
    (patterns("linalg.tiling_canonicalization"), ELEMENT_OF_FILL, "linalg.fill"),
    (patterns("linalg.erase_unnecessary_inputs"), UNREAD_INPUT, "ins(%arg0"),
    (patterns("linalg.fold_add_into_dest"), ADDED_PRODUCT, "linalg.add"),
    (patterns("linalg.fold_pack_unpack_into_empty"), PACK_OF_EMPTY, "linalg.pack"),
    (patterns("linalg.fold_unit_extent_dims_via_reshapes"), UNIT_DIMS, "(d0, d1)"),
    (patterns("linalg.fold_unit_extent_dims_via_slices"), UNIT_DIMS, "(d0, d1)"),
    (patterns("linalg.decompose_pack_unpack"), ONE_TILE, "linalg.pack"),
    (patterns("tensor.bubble_up_extract_slice"), SLICE_OF_EXPANSION, "tensor<4x6x"),
    (patterns("tensor.decompose_concat"), CONCAT, "tensor.concat"),
    (patterns("tensor.fold_tensor_empty"), SLICE_OF_EMPTY, "extract_slice"),
    (patterns("tensor.fold_tensor_subset_ops"), TWO_INSERTIONS, "into %arg1"),
    (patterns("tensor.fold_into_pack_and_unpack"), PACK_OF_PAD, "tensor.pad"),
    (step("lower_pack %op", PACK_PARTS, handles("linalg.pack")), PACK, "= linalg.pack"),
    (step("lower_unpack %op", UNPACK_PARTS, handles("linalg.unpack")), UNPACK, "= linalg.unpack"),
    (step("rewrite_in_destination_passing_style %op"), PAD, "= tensor.pad"),
    (step("decompose %op"), FLAT_POOLING, "= linalg.pooling_nhwc"),
    (step("decompose_interface %op"), SOFTMAX, "= linalg.softmax"),
    (step("specialize %op"), SWAPPED_DIFFERENCE, "= linalg.generic"),
    (step("transpose_conv2d %op"), FLAT_CONVOLUTION, "= linalg.conv_2d_nhwc_fhwc"),
    (step("transpose_matmul %op"), PRODUCT, "ins(%arg0, %arg1"),
    (step("transpose_matmul %op <rhs>"), PRODUCT, "ins(%arg0, %arg1"),
]

PASSES = [
    ("linalg-morph-ops", "named-to-category", DIFFERENCE, "linalg.sub"),
    ("linalg-morph-ops", "named-to-generic", DIFFERENCE, "linalg.sub"),
    ("linalg-morph-ops", "generic-to-named", SWAPPED_DIFFERENCE, "linalg.generic"),
    ("linalg-inline-scalar-operands", "", SCALAR_INPUT, "ins(%arg0"),
    ("simplify-depthwise-conv", "", UNIT_MULTIPLIER, "hwcm"),
    ("fold-tensor-subset-ops", "", TWO_INSERTIONS, "into %arg1"),
    ("resolve-shaped-type-result-dims", "", SIZE_OF_PRODUCT, "linalg.matmul"),
    ("resolve-ranked-shaped-type-result-dims", "", SIZE_OF_PRODUCT, "linalg.matmul"),
]

static_and_dynamic = pytest.mark.parametrize("dynamic", [False, True])


@static_and_dynamic
@pytest.mark.parametrize(("steps", "program", "gone"), SCRIPTS, ids=[each[2] for each in SCRIPTS])
def test_scripts(steps, program, gone, dynamic):
    script = f"""
      module attributes {{transform.with_named_sequence}} {{
        transform.named_sequence @__transform_main(%root: {OP} {{transform.readonly}}) {{
          {steps.replace("ROOT", program.root)}
          transform.yield
        }}
      }}"""
    text = function(program, dynamic) + script
    assert gone in str(pyopt.parse(text))
    assert gone not in rewritten(program, text, "transform-interpreter")


@static_and_dynamic
@pytest.mark.parametrize(("name", "options", "program", "gone"), PASSES)
def test_passes(name, options, program, gone, dynamic):
    text = function(program, dynamic)
    assert gone in str(pyopt.parse(text))
    assert gone not in rewritten(program, text, name, options)
