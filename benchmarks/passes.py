"""Times each pass on four shapes of program, at one size and at ten times that: `make bench`.

    python benchmarks/passes.py [PASS ...]

The programs are made of the steps on which the tests see the pass fire. A figure is the ratio of
the CPU times for ten times as many ops, so 10 is linear.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "unit"))
from pass_needs import FLAGS, candidates, name_of
from programs import parse
from programs.writer import Writer

import pyopt
from pyopt import Operation, Rewriter
from pyopt.dialects import arith, func, scf
from pyopt.ir.limits import bulk_work
from pyopt.passes import Pipeline, make_pass, run_pipeline

REPEATS = 40
DEPTH = 12  # ten times this is within the limit on nesting
TOO_QUICK = 0.05  # seconds, at the larger size


def long_block(steps: str, count: int, keeps_all: bool = False) -> Operation:
    w = Writer(steps)
    x = w.any_tensor()
    for name in (steps or "elementwise loop").split() * count:
        x = w.take(name, x)
        if keeps_all:
            w.keep(x)
    return parse(w.program([x]).text)


def many_buffers(steps: str, count: int) -> Operation:
    """Every step's result is returned, so all are live at once."""
    return long_block(steps, count, keeps_all=True)


def many_functions(steps: str, count: int) -> Operation:
    module = long_block(steps, 3)
    main = module.walk(func.Func)[0]
    for number in range(count // 3):
        Rewriter.at(main).clone(main).sym_name = f"copy{number}"
    return module


def deep_nest(steps: str, count: int) -> Operation:
    """The same few steps, in more and more loops."""
    module = long_block(steps, 3)
    main = module.walk(func.Func)[0]
    body, end = main.body, main.body.terminator
    inits = [body.add_argument(type) for type in end.operand_types]
    main.function_type = pyopt.FunctionType(body.argument_types, end.operand_types)
    rewriter = Rewriter.at(end)
    for _ in range(count * DEPTH // REPEATS):
        ops = body.without_terminator()
        bounds = [rewriter.emit(arith.Constant.of(each)) for each in (0, 2, 1)]
        loop = rewriter.insert(scf.For.create(*bounds, inits))
        for op in ops:
            rewriter.before(loop.terminator).move(op)
        loop.terminator.set_operands(end.operands)
        end.set_operands(loop.results)
    return module


SHAPES = long_block, deep_nest, many_functions, many_buffers


def seconds_and_ops(module: Operation, *flags: str) -> tuple[float, int]:
    """Those of the last flag, which the others prepare for."""
    for flag in flags:
        pipeline = Pipeline.of(module.name, [make_pass(*flag.split("=", 1))])
        ops, began = len(module.walk()), time.process_time()
        run_pipeline(module, pipeline, verify_each=False)
    return time.process_time() - began, ops


def growth(flag: str, shape: Callable[[str, int], Operation]) -> str:
    steps, preparation = candidates(flag)[0]
    with suppress(pyopt.DiagnosticError):
        _, (small, few), (large, many) = (
            seconds_and_ops(shape(steps, count), *preparation, flag)
            for count in (3, REPEATS, 10 * REPEATS)  # the first loads the pass
        )
        ratio = large / small * 10 * few / many if shape is not deep_nest else large / small
        return "quick" if large < TOO_QUICK else f"{ratio:.0f}x, {large:.2f} s"
    return "refused"


if __name__ == "__main__":
    titles = (shape.__name__.replace("_", " ").capitalize() for shape in SHAPES)
    print(f"| Pass | {' | '.join(titles)} |\n" + "|---" * (len(SHAPES) + 1) + "|")
    with bulk_work():
        for name, flag in sorted({name_of(flag): flag for flag in reversed(FLAGS)}.items()):
            if name in (sys.argv[1:] or [name]):
                print(f"| {name} | {' | '.join(growth(flag, s) for s in SHAPES)} |", flush=True)
