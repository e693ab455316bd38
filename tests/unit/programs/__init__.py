"""Seeded random programs, each with inputs on which it is defined.

A program is a chain of steps, and each step writes some ops that make one tensor from another. To
add one, write a function under `@step` in any module here.
"""

import os
from importlib import import_module
from pkgutil import iter_modules

from programs.writer import SIZES, STEPS, Program, Writer
from pyopt.ir.source import Source
from pyopt.syntax.parser import parse_source

__all__ = ["STEPS", "Program", "generate", "parse", "seeds"]

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")


def generate(seed, steps="", alone=False, sizes=SIZES):
    """`steps` names some that it must have, in a row. Others surround them, unless `alone`."""
    w = Writer(f"{seed} {steps}", sizes)
    least, most = (0, 0) if alone else (0, 1) if steps else (1, 3)
    x = w.wander(w.any_tensor(), least, most)
    for name in steps.split():
        x = w.take(name, x)
    x = w.wander(x, least, most)
    if w.chance(0.25):
        w.keep(w.random.choice(w.tensors))
    return w.program([x])


def parse(text):
    return parse_source(Source(text.encode()), allow_unregistered=True)


def seeds(default):
    """For the tests that have no long mode: PYOPT_PROGRAMS from PYOPT_FIRST_SEED on."""
    first = int(os.environ.get("PYOPT_FIRST_SEED", 0))
    return range(first, first + int(os.environ.get("PYOPT_PROGRAMS", default)))
