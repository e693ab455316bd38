"""Random generic ops on memrefs compute the same as loops, and without their unit dimensions."""

from random import Random

import numpy as np
import pytest
from programs import parse, seeds

from pyopt.interpreter import compare_modules
from pyopt.passes import run_pass


def random_program(rng):
    """The text of a function, and inputs for it. Its body tells every iteration apart."""
    sizes = [rng.choice([1, 1, 2, 3]) for _ in range(rng.randint(1, 3))]
    loops = range(len(sizes))
    every_loop = [(f"d{i}", sizes[i]) for i in rng.sample(loops, len(sizes))]
    i, j = rng.choices(loops, k=2)
    window = [(f"d{i} * 2 + d{j}", (sizes[i] - 1) * 2 + sizes[j]), ("0", 1)]
    written = rng.sample(loops, rng.randint(0, len(sizes)))
    operands = [every_loop, window, [(f"d{i}", sizes[i]) for i in written]]

    dims = ", ".join(f"d{i}" for i in loops)
    maps = [f"affine_map<({dims}) -> ({', '.join(e for e, _ in each)})>" for each in operands]
    shapes = [[size for _, size in each] for each in operands]
    a, b, c = (
        f"memref<{''.join(rng.choice([f'{n}x', f'{n}x', '?x']) for n in shape)}index>"
        for shape in shapes
    )
    iterators = ", ".join('"parallel"' if i in written else '"reduction"' for i in loops)
    text = f"""
      func.func @main(%a: {a}, %b: {b}, %c: {c}) {{
        linalg.generic {{indexing_maps = [{", ".join(maps)}], iterator_types = [{iterators}]}}
            ins(%a, %b : {a}, {b}) outs(%c : {c}) {{
        ^bb0(%x: index, %y: index, %z: index):
          %i = linalg.index {rng.choice(loops)} : index
          %0 = arith.muli %z, %y : index
          %1 = arith.addi %0, %x : index
          %2 = arith.addi %1, %i : index
          linalg.yield %2 : index
        }}
        return
      }}"""
    numbers = np.random.default_rng(rng.randrange(2**32))
    return text, [numbers.integers(2, 9, shape) for shape in shapes]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("convert-linalg-to-loops", ""),
        ("linalg-fold-unit-extent-dims", ""),
        ("linalg-fold-unit-extent-dims", "use-rank-reducing-slices"),
    ],
)
def test_memory_ends_up_the_same(name, options):
    changed = 0
    for seed in seeds(40):
        text, inputs = random_program(Random(seed))
        before, after = parse(text), parse(text)
        run_pass(after, name, options)
        changed += str(after) != str(before)
        comparison = compare_modules(before, after, inputs=inputs)["main"]
        assert comparison.verdict == "same", f"{comparison}\n{before}\n{after}"
    assert changed
