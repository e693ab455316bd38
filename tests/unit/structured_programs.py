"""Small programs around one structured op, scripts for them, and the check of their values."""

import re
from typing import NamedTuple

import numpy as np

from pyopt.interpreter import compare_modules
from pyopt.ir.source import Source
from pyopt.ir.verifier import verify
from pyopt.passes import run_pass
from pyopt.syntax.parser import parse_source

SHAPE = r"(?<!dense)<([\d!x]+)>"


class Program(NamedTuple):
    """`<5x7>` is a tensor of f32, whose sizes may be made dynamic unless they end in `!`."""

    arguments: str
    body: str  # defines %r, with the op to tile
    result: str
    loops: str  # of that op: parallel, reduction, or one that it refuses to cut (x)

    @property
    def root(self):
        return re.search(r"%r = ([\w.]+)", self.body)[1]


def generic(maps, loops, inputs, init, body):
    """`%r`, from the scalars %x0, %x1, ... of its operands and the result %y of its body."""
    counters = ", ".join("ijk"[: len(loops)])
    kinds = ", ".join('"reduction"' if loop == "r" else '"parallel"' for loop in loops)
    maps = [f"affine_map<({counters}) -> ({results})>" for results in maps]
    scalars = ", ".join(f"%x{i}: f32" for i in range(len(maps)))
    return f"""
      %r = linalg.generic {{indexing_maps = [{", ".join(maps)}], iterator_types = [{kinds}]}}
          ins({inputs}) outs({init}) {{
      ^bb0({scalars}):
        {body}
        linalg.yield %y : f32
      }} -> {init.partition(":")[2]}"""


def shape_of(text):
    return [int(size) for size in re.findall(r"\d+", text)]


def function(program, dynamic):
    def tensor(match):
        sizes = re.sub(r"\d+(?=x|$)", "?", match[1]) if dynamic else match[1]
        return f"tensor<{sizes.replace('!', '')}xf32>"

    head = f"func.func @main({program.arguments}) -> {program.result}"
    return re.sub(SHAPE, tensor, f"{head} {{\n{program.body}\nreturn %r : {program.result}\n}}\n")


def script(program, step, loops, then=""):
    any_op = "!transform.any_op"
    types = f"({any_op}) -> ({', '.join([any_op] * (loops + 1))})"
    return f"""
      module attributes {{transform.with_named_sequence}} {{
        transform.named_sequence @__transform_main(%root: {any_op} {{transform.readonly}}) {{
          %op = transform.structured.match ops{{["{program.root}"]}} in %root
              : ({any_op}) -> {any_op}
          {f"%tiled:{loops + 1} = transform.structured.{step} : {types}" if step else ""}
          {then}
          transform.yield
        }}
      }}"""


def rewritten(program, text, name, options=""):
    """The text after a pass, once it is known to compute the same."""
    before, after = (parse_source(Source(text.encode())) for _ in range(2))
    run_pass(after, name, options)
    verify(after)
    random = np.random.default_rng(0)
    shapes = map(shape_of, re.findall(SHAPE, program.arguments))
    inputs = [random.integers(-9, 9, shape).astype(np.float32) for shape in shapes]
    comparison = compare_modules(before, after, inputs=inputs)["main"]
    assert comparison.verdict == "same", f"{comparison}\n{after}"
    assert "undefined" not in comparison.reason
    return str(after)
