"""Winograd's convolution computes the convolution: as three ops, in tiles, and as loops."""

import numpy as np
import pytest
from programs import Program
from trials import Refusal, Trial

F_2_3, F_4_3, F_2_5 = range(3)
OP = "!transform.any_op"


def convolution(fmr, image, window, outputs, element="f64"):
    shapes = (2, *image, 3), (2, *window, 3), (2, *outputs, 2)
    a, f, c = (f"tensor<{'x'.join(map(str, shape))}x{element}>" for shape in shapes)
    text = f"""
      func.func @main(%a: {a}, %f: {f}, %c: {c}) -> {c} {{
        %r = linalg.conv_2d_nhwc_fhwc ins(%a, %f : {a}, {f}) outs(%c : {c}) -> {c}
        return %r : {c}
      }}
      module attributes {{transform.with_named_sequence}} {{
        transform.named_sequence @__transform_main(%root: {OP} {{transform.readonly}}) {{
          %op = transform.structured.match interface{{LinalgOp}} in %root : ({OP}) -> {OP}
          transform.structured.winograd_conv2d %op {{fmr = {fmr} : i32}} : ({OP}) -> {OP}
          transform.yield
        }}
      }}"""
    random = np.random.default_rng(0)
    return Trial(Program(text, [random.integers(1, 9, shape) for shape in shapes]))


@pytest.mark.parametrize(
    "case",
    [
        (F_2_3, (7, 6), (3, 3), (5, 4)),
        (F_4_3, (10, 7), (3, 3), (8, 5)),
        (F_2_5, (8, 7), (5, 5), (4, 3)),
        (F_2_3, (3, 6), (1, 3), (3, 4)),
        (F_4_3, (12, 3), (3, 1), (5, 2)),  # the image is larger than it needs to be
    ],
)
def test_keeps_values(case):
    transformed = convolution(*case).then("transform-interpreter")
    assert "conv_2d" not in transformed.text
    transformed.check()
    for sizes in "1,0,0,2", "0,0,0,0,1,2", "0,0,0,1", "0,0,2":
        tiled = transformed.then(f"linalg-tile=sizes={sizes}")
        assert "scf.for" in tiled.text
        tiled.check()
    loops = tiled.then("linalg-decompose-composite-ops")
    assert "linalg.winograd" not in loops.text
    loops.check()


def test_runs_natively():
    convolution(F_4_3, (7, 6), (3, 3), (5, 4)).then("transform-interpreter").run_natively()


def test_integers_are_refused():
    with pytest.raises(Refusal, match="only floats"):
        convolution(F_2_3, (4, 4), (3, 3), (2, 2), "i32").then("transform-interpreter")
