"""The benchmarks' inputs: ResNets laid out as torch-mlir exports them, and some awkward shapes."""

import math
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

EACH = "affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>"
PER_CHANNEL = "affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>"
VECTOR = "affine_map<(d0) -> (d0)>"

ONE_CONVOLUTION = """
func.func @main(%i: tensor<1x8x8x3xf32>, %k: tensor<3x3x3x4xf32>, %o: tensor<1x6x6x4xf32>)
    -> tensor<1x6x6x4xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf
      {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%i, %k : tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>)
      outs(%o : tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32>
  return %0 : tensor<1x6x6x4xf32>
}
"""


class Tensor(NamedTuple):
    name: str
    shape: tuple[int, ...]

    @property
    def type(self) -> str:
        return f"tensor<{'x'.join(map(str, self.shape))}xf32>"


class Network:
    """Writes the body of a function, one layer at a time."""

    def __init__(self) -> None:
        self.lines = ["%zero = arith.constant 0.0 : f32", "%one = arith.constant 1.0 : f32"]
        self.lines.append("%epsilon = arith.constant 1.0e-5 : f64")
        self.weights: dict[str, int] = {}

    def add(self, shape: Sequence[int], text: str) -> Tensor:
        result = Tensor(f"%v{len(self.lines)}", tuple(shape))
        self.lines.append(f"{result.name} = {text.replace('RESULT', result.type)}")
        return result

    def weight(self, *shape: int) -> Tensor:
        name = f"weight{len(self.weights)}"
        self.weights[name] = math.prod(shape)
        return self.add(shape, f"arith.constant dense_resource<{name}> : RESULT")

    def elementwise(self, inputs: Sequence[Tensor], *body: str) -> Tensor:
        shape = inputs[0].shape
        init = self.add(shape, "tensor.empty() : RESULT")
        maps = {1: "#vector", 3: "#channel", 4: "#each"}
        used = ", ".join(maps[len(each.shape)] for each in [*inputs, init])
        kinds = ", ".join(['"parallel"'] * len(shape))
        arguments = "".join(f"%{letter}: f32, " for letter in "ab"[: len(inputs)])
        return self.add(
            shape,
            f"linalg.generic {{indexing_maps = [{used}], iterator_types = [{kinds}]}} "
            f"ins({typed(inputs)}) outs({typed([init])}) {{\n^bb0({arguments}%out: f32):\n"
            + "".join(f"  {line}\n" for line in body)
            + "  linalg.yield %r : f32\n} -> RESULT",
        )

    def convolution(self, image: Tensor, channels: int, window: int, stride: int = 1) -> Tensor:
        _, depth, size, _ = image.shape
        if pad := window // 2:
            indices = ", ".join(f"%i{d}: index" for d in range(4))
            image = self.add(
                (1, depth, size + 2 * pad, size + 2 * pad),
                f"tensor.pad {image.name} low[0, 0, {pad}, {pad}] high[0, 0, {pad}, {pad}] {{\n"
                f"^bb0({indices}):\n  tensor.yield %zero : f32\n}} : {image.type} to RESULT",
            )
        shape = (1, channels, size // stride, size // stride)
        empty = self.add(shape, "tensor.empty() : RESULT")
        init = self.add(shape, f"linalg.fill ins(%zero : f32) outs({typed([empty])}) -> RESULT")
        inputs = typed([image, self.weight(channels, depth, window, window)])
        steps = f"dilations = dense<1> : vector<2xi64>, strides = dense<{stride}> : vector<2xi64>"
        text = f"linalg.conv_2d_nchw_fchw {{{steps}}} ins({inputs}) outs({typed([init])}) -> RESULT"
        return self.batch_norm(self.add(shape, text))

    def batch_norm(self, image: Tensor) -> Tensor:
        channels = image.shape[1]
        mean, variance, scale, shift = (self.weight(channels) for _ in range(4))
        narrow = "%e = arith.truncf %epsilon : f64 to f32"
        padded = self.elementwise([variance], narrow, "%r = arith.addf %a, %e : f32")
        inverse = self.elementwise(
            [self.elementwise([padded], "%r = math.sqrt %a : f32")],
            "%ok = arith.cmpf one, %a, %zero : f32",
            'cf.assert %ok, "division by zero"',
            "%r = arith.divf %one, %a : f32",
        )
        for op, vector in (("subf", mean), ("mulf", inverse), ("mulf", scale), ("addf", shift)):
            column = self.add(
                (channels, 1, 1),
                f"tensor.expand_shape {vector.name} [[0, 1, 2]] output_shape [{channels}, 1, 1] "
                f": {vector.type} into RESULT",
            )
            image = self.elementwise([image, column], f"%r = arith.{op} %a, %b : f32")
        return image

    def relu(self, image: Tensor) -> Tensor:
        test = "%positive = arith.cmpf ugt, %a, %zero : f32"
        return self.elementwise([image], test, "%r = arith.select %positive, %a, %zero : f32")

    def residual(self, image: Tensor, layers: Sequence[tuple[int, int]], stride: int) -> Tensor:
        path = image
        for number, (channels, window) in enumerate(layers):
            path = self.relu(path) if number else path
            path = self.convolution(path, channels, window, 1 if number else stride)
        if path.shape != image.shape:
            image = self.convolution(image, path.shape[1], 1, stride)
        return self.relu(self.elementwise([path, image], "%r = arith.addf %a, %b : f32"))


def typed(values: Sequence[Tensor]) -> str:
    return f"{', '.join(v.name for v in values)} : {', '.join(v.type for v in values)}"


def function(
    arguments: str, lines: Sequence[str], result: str, type: str, name: str = "main"
) -> str:
    body = "\n".join(lines)
    return f"func.func @{name}({arguments}) -> {type} {{\n{body}\nreturn {result} : {type}\n}}\n"


def module(network: Network, argument: Tensor, result: Tensor) -> str:
    aliases = f"#each = {EACH}\n#channel = {PER_CHANNEL}\n#vector = {VECTOR}\n"
    signature = f"{argument.name}: {argument.type}"
    return aliases + function(signature, network.lines, result.name, result.type)


def write_resnet(path: Path, depth: int, weights: bool) -> None:
    """The convolutional trunk of ResNet-18 or ResNet-152, with positive random weights or none."""
    network, argument = Network(), Tensor("%image", (1, 3, 224, 224))
    image = network.relu(network.convolution(argument, 64, 7, stride=4))
    for stage, count in enumerate({18: (2, 2, 2, 2), 152: (3, 8, 36, 3)}[depth]):
        width = 64 << stage
        layers = [(width, 3)] * 2 if depth == 18 else [(width, 1), (width, 3), (4 * width, 1)]
        for block in range(count):
            image = network.residual(image, layers, 2 if stage and not block else 1)
    with path.open("w") as file:
        file.write(module(network, argument, image))
        if weights:
            noise = random.Random(0)
            file.write("{-# dialect_resources: { builtin: {")
            for number, (name, size) in enumerate(network.weights.items()):
                data = bytearray(noise.randbytes(4 * size))
                data[3::4] = b"\x3b" * size  # the sign and exponent of about 0.004
                file.write(f'{"," * bool(number)}\n{name}: "0x04000000{data.hex().upper()}"')
            file.write("\n} } #-}\n")


def long_block(size: int) -> str:
    lines = ["%v0 = arith.addi %x, %x : i32"]
    for i in range(size // 4):
        lines.append(f"%c{i} = arith.constant {i % 500 + 2} : i32")
        lines += [f"%{twin}{i} = arith.muli %v{i}, %c{i} : i32" for twin in "pq"]
        lines.append(f"%v{i + 1} = arith.maxsi %p{i}, %q{i} : i32")
    return function("%x: i32", lines, f"%v{size // 4}", "i32")


def many_uses(size: int) -> str:
    lines = ["%zero = arith.constant 0 : i32", "%y = arith.addi %x, %zero : i32"]
    lines += [f"%v{i + 1} = arith.muli %v{i}, %y : i32" for i in range(size)]
    return function("%x: i32, %v0: i32", lines, f"%v{size}", "i32")


def many_branches(size: int) -> str:
    lines = []
    for i in range(size // 4):
        lines += [f"%k{i} = arith.constant {i} : i32", f"%c{i} = arith.cmpi slt, %x, %k{i} : i32"]
        lines += [f"cf.cond_br %c{i}, ^exit(%k{i} : i32), ^next{i}", f"^next{i}:"]
    return function("%x: i32", [*lines, "cf.br ^exit(%x : i32)", "^exit(%r: i32):"], "%r", "i32")


def many_functions(size: int, separator: str = "") -> str:
    lines = ["%zero = arith.constant 0 : i32", "%y = arith.addi %x, %zero : i32"]
    return separator.join(
        function("%x: i32", lines, "%y", "i32", f"f{i}") for i in range(size // 4)
    )


def many_chunks(size: int) -> str:
    return many_functions(size, "// -----\n")


def fusable_chain(size: int) -> str:
    network = Network()
    argument = value = Tensor("%x", (16,))
    for _ in range(size // 4):
        value = network.elementwise([value], "%r = math.tanh %a : f32")
    return module(network, argument, value)


def inline_constant(size: int) -> str:
    noise, type = random.Random(0), f"tensor<{size}x10xf32>"
    rows = ("[" + ", ".join(f"{noise.random():.6f}" for _ in range(10)) + "]" for _ in range(size))
    return function("", [f"%c = arith.constant dense<[{', '.join(rows)}]> : {type}"], "%c", type)


def chain_with_weights(size: int) -> str:
    """Each step brings another operand, and so makes the fused op wider as well as longer."""
    network = Network()
    argument = value = Tensor("%x", (16,))
    for _ in range(size // 5):
        value = network.elementwise([value, network.weight(16)], "%r = arith.mulf %a, %b : f32")
    return module(network, argument, value)


def wide_generic(size: int) -> str:
    """One op with very many inputs: results of other ops, splat constants and unread ones."""
    type, each = "tensor<16xf32>", max(size // 8, 1)
    head = 'linalg.generic {{indexing_maps = [{}], iterator_types = ["parallel"]}}'
    tanh = "{ ^bb0(%a: f32, %o: f32): %r = math.tanh %a : f32  linalg.yield %r : f32 }"
    producer = f"{head.format(f'{VECTOR}, {VECTOR}')} ins(%x : {type}) outs(%x : {type}) {tanh}"
    lines = [f"%p{i} = {producer} -> {type}" for i in range(each)]
    lines += [f"%c{i} = arith.constant dense<{i}.0> : {type}" for i in range(each)]
    inputs = [f"%{kind}{i}" for kind in "pc" for i in range(each)] + ["%x"] * each
    lines += [
        f"%r = {head.format(', '.join([VECTOR] * (len(inputs) + 1)))}",
        f"ins({', '.join(inputs)} : {', '.join([type] * len(inputs))}) outs(%x : {type}) {{",
        f"^bb0({''.join(f'%a{i}: f32, ' for i in range(len(inputs)))}%s0: f32):",
        *(f"%s{i + 1} = arith.addf %s{i}, %a{i} : f32" for i in range(2 * each)),
        f"linalg.yield %s{2 * each} : f32 }} -> {type}",
    ]
    return function(f"%x: {type}", lines, "%r", type)


def updates(size: int) -> str:
    """A chain of updates that can all be made in one buffer."""
    type = "tensor<?xindex>"
    lines = [f"%t{i + 1} = tensor.insert %i into %t{i}[%i] : {type}" for i in range(size)]
    return function(f"%t0: {type}, %i: index", lines, f"%t{size}", type)


def measured_updates(size: int) -> str:
    """A `tensor.dim` of every link in a chain of in-place updates."""
    lines = ["%zero = arith.constant 0 : index"]
    for i in range(size // 2):
        lines.append(f"%d{i} = tensor.dim %t{i}, %zero : tensor<?xindex>")
        lines.append(f"%t{i + 1} = tensor.insert %d{i} into %t{i}[%zero] : tensor<?xindex>")
    return function("%t0: tensor<?xindex>", lines, f"%t{size // 2}", "tensor<?xindex>")


def loop_of_insertions(size: int) -> str:
    """For `pyopt-run`. Both the tensor and the loop grow with the size."""
    type = f"tensor<{size}x100xindex>"
    lines = [
        "%c0 = arith.constant 0 : index",
        "%c1 = arith.constant 1 : index",
        f"%n = arith.constant {size} : index",
        f"%zeros = arith.constant dense<0> : {type}",
        f"%r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %zeros) -> {type} {{",
        f"  %next = tensor.insert %i into %t[%i, %c0] : {type}",
        f"  scf.yield %next : {type}",
        "}",
    ]
    return function("", lines, "%r", type)
