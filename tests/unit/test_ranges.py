"""Every range holds all the values that it speaks of."""

import itertools
import random

import numpy as np
import pytest

import pyopt
from pyopt.analysis.ranges import fits_in, known_divisor, range_of, upper_bound
from pyopt.analysis.ranges.integers import IntegerRange
from pyopt.analysis.ranges.ops import result_range
from pyopt.dialects import arith, func
from pyopt.ir.affine import Dim
from pyopt.ir.affine.ranges import Range, evaluate_range

OPS = """
    addi subi muli divsi divui floordivsi ceildivsi ceildivui remsi remui
    maxsi maxui minsi minui andi ori xori shli shrsi shrui
""".split()  # noqa: SIM905
PAIRS = np.array(list(itertools.product(range(-8, 8), repeat=2)))


@pytest.mark.parametrize("name", OPS + [f"cmpi {each}," for each in arith.CmpI.predicates])
def test_an_op_stays_in_its_range(name):
    pairs = PAIRS
    if "div" in name or "rem" in name:
        pairs = pairs[(pairs[:, 1] != 0) & (pairs != (-8, -1)).any(1)]
    if "sh" in name:
        pairs = pairs[(pairs[:, 1] >= 0) & (pairs[:, 1] < 4)]
    width, size = 1 if "cmp" in name else 4, len(pairs)
    type, result = f"vector<{size}xi4>", f"vector<{size}xi{width}>"
    module = pyopt.parse(f"""func.func @main(%a: {type}, %b: {type}) -> {result} {{
        %r = arith.{name} %a, %b : {type}
        return %r : {result} }}""")
    [op] = module.walk(arith.Computation)
    bits = pyopt.run_function(module, None, *pairs.T.astype(np.int8))[0].astype(int) % (1 << width)
    numbers, rng = bits - (bits >> width - 1 << width), random.Random(name)
    for _ in range(150):
        operands, chosen = [], True
        for column in pairs.T:
            signed = rng.random() < 0.5
            low, high = sorted(rng.randrange(16) - 8 * signed for _ in range(2))
            operands.append(IntegerRange.of(Range(low, high), 4, signed))
            read = column if signed else column % 16
            chosen = chosen & (low <= read) & (read <= high)
        found = result_range(op, operands)
        for values, (low, high, _) in (numbers, found.signed), (bits, found.unsigned):
            assert all(low <= value <= high for value in values[chosen]), operands


@pytest.mark.parametrize(
    "expr", [(Dim(0) * 4 + 2) % 6 * 3, Dim(0) // 3 - Dim(0).ceildiv(2), (Dim(0) * -6) // 3 + 4]
)
def test_an_expression_stays_in_its_range(expr):
    for low, high in itertools.combinations_with_replacement(range(-5, 6), 2):
        found = evaluate_range(expr, {Dim(0): Range(low, high)})
        for value in (expr.evaluate([point]) for point in range(low, high + 1)):
            assert found.low <= value <= found.high
            assert value % found.divisor == 0 if found.divisor else value == 0


def test_questions_about_values():
    module = pyopt.parse("""func.func @f(%n: index, %k: i32) {
      affine.for %i = 0 to 100 step 8 {
        %size = affine.min affine_map<(i)[n] -> (n - i, 8)>(%i)[%n]
        %start = affine.apply affine_map<(i) -> (i * 3 + 12)>(%i)
        %cast = arith.index_cast %k : i32 to index
        %sum = arith.addi %cast, %i : index
        func.call @g(%size, %start, %cast, %sum) : (index, index, index, index) -> ()
      }
      return
    }
    func.func private @g(index, index, index, index)""")
    size, start, cast, total = module.walk(func.Call)[0].operands
    assert (upper_bound(size), upper_bound(cast)) == (8, None)
    assert (known_divisor(start), range_of(start)[:2]) == (12, (12, 309))
    assert [fits_in(each, 32) for each in (size, start, cast, total)] == [False, True, True, False]
