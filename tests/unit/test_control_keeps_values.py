"""The classic passes and the lowerings keep the values of random loops, calls and views."""

import re
from functools import cache
from itertools import count, product
from random import Random

import numpy as np
import pytest
from programs import parse, seeds

from pyopt.analysis.graphs import strongly_connected
from pyopt.analysis.inequalities import Facts
from pyopt.interpreter import compare_modules
from pyopt.ir.affine import Constant, Symbol
from pyopt.passes import run_pass

VIEW = "memref<2x4xindex, strided<[8, 2], offset: ?>>"
CALLEES = """
  func.func private @mix(%x: index, %y: index, %unused: index) -> (index, index) {
    %less = arith.cmpi slt, %x, %y : index
    %r = scf.if %less -> index { scf.yield %x : index } else {
      %d = arith.subi %x, %y : index
      scf.yield %d : index
    }
    return %r, %unused : index, index
  }
  func.func private @halve(%x: index) -> index {
    %c0 = arith.constant 0 : index
    %c9 = arith.constant 9 : index
    %more = arith.cmpi sgt, %x, %c0 : index
    %r = scf.if %more -> index {
      %y = arith.shrui %x, %c9 : index
      %z = func.call @halve(%y) : (index) -> index
      %s = arith.addi %z, %x : index
      scf.yield %s : index
    } else { scf.yield %c9 : index }
    return %r : index
  }"""

# In each, R is the result, X and Y are any values, and N is small and perhaps negative.
STATEMENTS = [
    "R = arith.addi X, Y : index",
    "R = arith.muli X, Y : index",
    "R = arith.maxsi X, Y : index",
    "R = arith.floordivsi N, %c3 : index",
    "R = arith.ceildivsi N, %c2 : index",
    "R, R_ = func.call @mix(X, Y, N) : (index, index, index) -> (index, index)",
    "R = func.call @halve(X) : (index) -> index",
    "R = memref.load %cell[] : memref<index>\nmemref.store X, %cell[] : memref<index>",
    f"""R_o = arith.andi X, %c1 : index
    R_v = memref.subview %m[R_o, 1] [2, 4] [1, 2] : memref<4x8xindex> to {VIEW}
    R = memref.load R_v[R_o, %c3] : {VIEW}
    memref.store Y, R_v[%c1, R_o] : {VIEW}""",
    """R_f = memref.collapse_shape %m [[0, 1]] : memref<4x8xindex> into memref<32xindex>
    R_e = memref.expand_shape R_f [[0, 1]] output_shape [2, 16]
      : memref<32xindex> into memref<2x16xindex>
    R_o = arith.andi X, %c7 : index
    R = memref.load R_e[%c1, R_o] : memref<2x16xindex>""",
    """scf.forall (R_i, R_j) in (2, %c3) { memref.store X, %m[R_i, R_j] : memref<4x8xindex> }
    R = memref.load %m[%c1, %c2] : memref<4x8xindex>""",
    """R = scf.parallel (R_i, R_j) = (%c0, %c1) to (N, %c3) step (%c2, %c1) init (X) -> index {
      R_p = arith.muli R_i, R_j : index
      scf.reduce(R_p : index) { ^bb0(R_a: index, R_b: index):
        R_s = arith.addi R_a, R_b : index
        scf.reduce.return R_s : index }
    }""",
    """R_t = tensor.from_elements X, Y, N : tensor<3xindex>
    R_u = scf.for R_i = %c0 to N step %c1 iter_args(R_a = R_t) -> tensor<3xindex> {
      R_p = tensor.extract_slice R_a[1] [1] [1] : tensor<3xindex> to tensor<1xindex>
      R_q = tensor.extract_slice R_a[OFFSET] [1] [1] : tensor<3xindex> to tensor<1xindex>
      R_s = arith.addi R_p, R_q : tensor<1xindex>
      R_b = tensor.insert_slice R_s into R_a[1] [1] [1] : tensor<1xindex> into tensor<3xindex>
      scf.yield R_b : tensor<3xindex>
    }
    R = tensor.extract R_u[%c1] : tensor<3xindex>""",
]
# Each BODY is a random block, which may use the values that end in _i, _a and _m.
NESTS = [
    "R_c = arith.cmpi slt, X, Y : index\nR = scf.if R_c -> index { BODY } else { BODY }",
    "R = scf.index_switch N -> index case 1 { BODY } case 2 { BODY } default { BODY }",
    "R = scf.execute_region -> index { BODY }",
    """R_n = arith.subi N, %c0 : index
    R_s = arith.constant STEP : index
    R = scf.for R_i = N to R_n step R_s iter_args(R_a = X) -> index {
      R_m = affine.min affine_map<(i)[n] -> (STEP, n - i)>(R_i)[R_n]
      BODY }""",
    """R, R_ = scf.while (R_b = X, R_k = %c0) : (index, index) -> (index, index) {
      R_c = arith.cmpi slt, R_k, N : index
      R_n = arith.addi R_k, %c2 : index
      scf.condition(R_c) R_b, R_n : index, index
    } do { ^bb0(R_a: index, R_i: index): BODY_AND_COUNTER }""",
]


def random_program(rng):
    names, small = count(), ["%n", "%k", "%c0", "%c1", "%c2", "%c7"]

    def block(known, depth):
        known, lines = list(known), []
        for _ in range(rng.randint(1, 3) + 2 * (depth == 0)):
            text = rng.choice(STATEMENTS + NESTS * 2 * (depth < 2))
            name = f"%v{next(names)}"
            inner = [name + end for end in ("_i", "_a", "_m") if f"R{end}" in text]
            text = text.replace("STEP", str(rng.randint(1, 3)))
            text = text.replace("OFFSET", str(rng.randint(0, 2)))

            def fill(word, name=name, inner=inner):
                if word[0].startswith("BODY"):
                    body, last = block(known + inner * 2, depth + 1)
                    if word[0] == "BODY":
                        return f"{body}\nscf.yield {last} : index"
                    return f"{body}\nscf.yield {last}, {name}_i : index, index"
                return {"R": name, "N": rng.choice(small)}.get(word[0]) or rng.choice(known)

            lines.append(re.sub(r"BODY\w*|\b[RXYN]", fill, text))
            known.append(name)
        return "\n".join(lines), known[-1]

    body, last = block(small, 0)
    constants = "\n".join(f"%c{i} = arith.constant {i} : index" for i in range(8))
    return f"""{CALLEES}
      func.func @main(%n: index, %k: index, %m: memref<4x8xindex>) -> (index, index) {{
        {constants}
        %cell = memref.alloca() : memref<index>
        memref.store %k, %cell[] : memref<index>
        {body}
        %held = memref.load %cell[] : memref<index>
        return {last}, %held : index, index
      }}"""


@cache
def program(seed):
    return parse(random_program(Random(seed)))


@pytest.mark.parametrize(
    "flags",
    [
        "inline",
        "sccp",
        "remove-dead-values",
        "inline=inlining-threshold=50 symbol-privatize=exclude=main symbol-dce",
        "loop-invariant-code-motion",
        "loop-invariant-subset-hoisting",
        "scf-for-loop-peeling",
        "scf-for-loop-peeling=peel-front",
        "scf-for-loop-canonicalization",
        "scf-for-to-while",
        "scf-forall-to-for",
        "arith-expand",
        "fold-memref-alias-ops",
        "expand-strided-metadata",
        "convert-scf-to-cf",
        "convert-scf-to-cf mem2reg",
        "convert-scf-to-cf mem2reg inline=default-pipeline= sccp remove-dead-values",
    ],
)
def test_passes_keep_values(flags):
    changed = 0
    for seed in seeds(12):
        rng = Random(seed)
        before = program(seed)
        after = before.clone()
        for flag in flags.split():
            earlier = str(after)
            run_pass(after, *flag.split("=", 1))
        changed += str(after) != earlier
        for n, k in (5, 2), (rng.randint(-3, 6), rng.randint(-3, 6)):
            inputs = [n, k, np.arange(32).reshape(4, 8)]
            comparison = compare_modules(before, after, entry="main", inputs=inputs)["main"]
            assert comparison.verdict == "same", f"seed {seed}: {comparison}\n{before}\n{after}"
    assert changed


def test_facts_imply_only_what_is_true():
    x, y, proved = Symbol(0), Symbol(1), 0
    for seed in seeds(150):
        rng = Random(seed)
        goal, *known = (
            x * rng.randint(-2, 2)
            + y * rng.randint(-2, 2) // rng.randint(1, 3)
            + rng.randint(-3, 3)
            for _ in range(3)
        )
        facts = Facts()
        facts.assume(*known)
        if facts.imply(goal):
            proved += 1
            for point in product(map(Constant, range(-6, 7)), repeat=2):
                wanted, *given = (e.substitute((), point).evaluate(()) for e in (goal, *known))
                assert wanted >= 0 or min(given) < 0, (goal, known, point)
    assert proved


def test_groups_of_callers_come_after_their_callees():
    for seed in seeds(50):
        rng = Random(seed)
        graph = {node: rng.sample(range(7), rng.randint(0, 2)) for node in range(7)}
        reach = {node: {node} for node in graph}
        for node in list(graph) * 7:
            reach[node].update(*(reach[each] for each in graph[node]))
        seen = set()
        for group in strongly_connected(graph):
            seen.update(group)
            assert set(group) == {each for each in reach[group[0]] if group[0] in reach[each]}
            assert reach[group[0]] <= seen
        assert len(seen) == 7
