"""A step that calls a function of scalar code: loops, branches, recursion, views and a cell."""

import re
from itertools import count

import numpy as np

from programs.writer import Value, step

VIEW = "memref<2x4xindex, strided<[8, 2], offset: ?>>"
CALLEES = """
  func.func @mix(%x: index, %y: index, %unused: index) -> (index, index) {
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
    "R = index.maxu X, Y",
    "R = index.ceildivs N, %c3",
    "R_p = ub.poison : index\nR_t = arith.constant true\nR = arith.select R_t, X, R_p : index",
    "R = affine.linearize_index [N, %c2] by (9, 3) : index",
    """R_o = arith.andi X, %c7 : index
    R_, R = affine.delinearize_index R_o into (3, 3) : index, index""",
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


@step(3)
def scalar_code(w, x):
    rng = w.random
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
    w.symbols["callees"] = CALLEES
    callee = w.symbol(f"""
      func.func private @NAME(%n: index, %k: index, %m: memref<4x8xindex>) -> index {{
        {constants}
        %cell = memref.alloca() : memref<index>
        memref.store %k, %cell[] : memref<index>
        {body}
        %held = memref.load %cell[] : memref<index>
        %both = arith.xori {last}, %held : index
        return %both : index
      }}""")
    n, k = (w.index(rng.randint(-3, 6)) for _ in "nk")
    grid = w.parameter("memref<4x8xindex>", np.arange(32).reshape(4, 8))
    type = "(index, index, memref<4x8xindex>) -> index"
    result = w.write(f"func.call {callee}({n}, {k}, {grid}) : {type}")
    w.keep(Value(result, "index"))
    return w.with_element(x, w.convert(result, "index", x.element))
