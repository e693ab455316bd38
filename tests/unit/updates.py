"""Seeded random programs that update tensors and read them again, under every kind of control flow.

A buffer that is reused too eagerly, freed too early or not freed at all shows when one runs.
"""

from itertools import count
from random import Random

import numpy as np

GRID, ROW, FLAT = "tensor<4x4xi32>", "tensor<4xi32>", "tensor<16xi32>"
PARAMETERS = f"%a: {GRID}, %b: {GRID}, %n: i32, %yes: i1, %no: i1, %two: index"
TYPES = f"{GRID}, {GRID}, i32, i1, i1, index"
INDICES = ("%c0", "%c1", "%c3", "%two")


def inputs():
    grid = np.arange(16, dtype=np.int32).reshape(4, 4)
    return [grid + 100, grid * 3, -7, True, False, 2]


def generate(seed):
    """The text of `@main`, and of the functions that it calls."""
    writer = _Writer(Random(seed))
    return writer.function("private @leaf", 2) + writer.function("@main", 6, callee="@leaf")


class _Writer:
    """Each step is given the grids in scope. It adds lines, and gives the grids that it made."""

    def __init__(self, random):
        self.random = random
        self.numbers = count()

    def function(self, name, steps, callee=""):
        self.callee, self.depth = callee, 0
        self.lines = [f"%c{n} = arith.constant {n} : index" for n in range(5)]
        self.body(["%a", "%b"], "return", 2, steps)
        return f"func.func {name}({PARAMETERS}) -> ({GRID}, {GRID}) {{\n{self.text}\n}}\n"

    @property
    def text(self):
        return "\n".join(self.lines)

    def name(self):
        return f"%v{next(self.numbers)}"

    def add(self, text, results=1):
        names = [self.name() for _ in range(results)]
        self.lines.append(f"{', '.join(names)} = {text}")
        return names

    def pick(self, grids):
        return self.random.choice([*grids, *grids[-2:]])

    def steps(self, grids, most):
        plain = [self.insert, self.fill, self.combine, self.transpose, self.update_row]
        plain += [self.move_row, self.select, self.create, self.flatten, self.diagonal]
        nested = [self.choose, self.switch, self.loop, self.repeat, self.spread, self.branch]
        kinds = plain + nested * (self.depth < 2) + [self.call] * bool(self.callee)
        grids = list(grids)
        self.depth += 1
        for _ in range(self.random.randint(most // 3, most)):
            grids += self.random.choice(kinds)(grids)
        self.depth -= 1
        return grids

    def body(self, grids, end, results, most=2, first=""):
        grids = self.steps(grids, most)
        values = ", ".join(self.pick(grids) for _ in range(results))
        operands = f"{first[0]}, {values} : {first[1]}, " if first else f"{values} : "
        self.lines.append(f"{end} {operands}{', '.join([GRID] * results)}")

    def index(self):
        return self.random.choice(INDICES)

    def condition(self):
        return self.random.choice(["%yes", "%no"])

    def row_of(self, grid, row):
        return self.add(f"tensor.extract_slice {grid}[{row}, 0] [1, 4] [1, 1] : {GRID} to {ROW}")[0]

    def with_row(self, source, grid, row):
        box = f"[{row}, 0] [1, 4] [1, 1]"
        return self.add(f"tensor.insert_slice {source} into {grid}{box} : {ROW} into {GRID}")

    def sum(self, first, second, init, type):
        ins = f"ins({first}, {second} : {type}, {type})"
        return self.add(f"linalg.add {ins} outs({init} : {type}) -> {type}")

    # Steps without regions.

    def insert(self, grids):
        [element] = self.add(f"tensor.extract {self.pick(grids)}[{self.index()}, %c1] : {GRID}")
        place = f"{self.pick(grids)}[{self.index()}, {self.index()}]"
        return self.add(f"tensor.insert {element} into {place} : {GRID}")

    def fill(self, grids):
        return self.add(f"linalg.fill ins(%n : i32) outs({self.pick(grids)} : {GRID}) -> {GRID}")

    def combine(self, grids):
        return self.sum(self.pick(grids), self.pick(grids), self.pick(grids), GRID)

    def transpose(self, grids):
        operands = f"ins({self.pick(grids)} : {GRID}) outs({self.pick(grids)} : {GRID})"
        return self.add(f"linalg.transpose {operands} permutation = [1, 0]")

    def diagonal(self, grids):
        maps = "[affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>]"
        return self.add(
            f'linalg.generic {{indexing_maps = {maps}, iterator_types = ["parallel"]}} '
            f"ins({self.row_of(self.pick(grids), 1)} : {ROW}) outs({self.pick(grids)} : {GRID}) "
            f"{{ ^bb0(%x: i32, %y: i32): linalg.yield %x : i32 }} -> {GRID}"
        )

    def update_row(self, grids):
        grid, row = self.pick(grids), self.index()
        old = self.row_of(grid, row)
        [new] = self.sum(self.row_of(self.pick(grids), self.index()), old, old, ROW)
        return self.with_row(new, grid, row)

    def move_row(self, grids):
        source = self.row_of(self.pick(grids), self.index())
        return self.with_row(source, self.pick(grids), self.index())

    def select(self, grids):
        choices = f"{self.pick(grids)}, {self.pick(grids)}"
        return self.add(f"arith.select {self.condition()}, {choices} : {GRID}")

    def create(self, grids):
        if self.random.random() < 0.5:
            return self.add(f"arith.constant dense<{self.random.randrange(3)}> : {GRID}")
        return self.fill(self.add(f"tensor.empty() : {GRID}"))

    def flatten(self, grids):
        [flat] = self.add(f"tensor.collapse_shape {self.pick(grids)} [[0, 1]] : {GRID} into {FLAT}")
        [new] = self.add(f"tensor.insert %n into {flat}[{self.index()}] : {FLAT}")
        shape = "[[0, 1]] output_shape [4, 4]"
        return self.add(f"tensor.expand_shape {new} {shape} : {FLAT} into {GRID}")

    def call(self, grids):
        arguments = f"{self.pick(grids)}, {self.pick(grids)}, %n, %no, %yes, %c1"
        return self.add(f"func.call {self.callee}({arguments}) : ({TYPES}) -> ({GRID}, {GRID})", 2)

    # Steps with regions.

    def regions(self, head, openings, grids):
        results = self.add(head, 2)
        for opening in openings:
            self.lines.append(opening)
            self.body(grids, "scf.yield", 2)
            self.lines.append("}")
        return results

    def choose(self, grids):
        return self.regions(
            f"scf.if {self.condition()} -> ({GRID}, {GRID})", ["{", "else {"], grids
        )

    def switch(self, grids):
        head = f"scf.index_switch {self.index()} -> {GRID}, {GRID}"
        return self.regions(head, ["case 2 {", "default {"], grids)

    def loop(self, grids):
        own = [self.name(), self.name()]
        carried = ", ".join(f"{each} = {self.pick(grids)}" for each in own)
        head = f"scf.for {self.name()} = %c0 to {self.index()} step %c1 iter_args({carried})"
        return self.regions(f"{head} -> ({GRID}, {GRID})", ["{"], grids + own)

    def repeat(self, grids):
        counter, before, again, after = (self.name() for _ in range(4))
        carried = f"({counter} = %c0, {before} = {self.pick(grids)})"
        _, result = self.add(f"scf.while {carried} : (index, {GRID}) -> (index, {GRID}) {{", 2)
        [more] = self.add(f"arith.cmpi ult, {counter}, {self.index()} : index")
        self.body([*grids, before], f"scf.condition({more})", 1, 1, (counter, "index"))
        self.lines.append(f"}} do {{ ^bb0({again}: index, {after}: {GRID}):")
        [following] = self.add(f"arith.addi {again}, %c1 : index")
        self.body([*grids, after], "scf.yield", 1, 2, (following, "index"))
        self.lines.append("}")
        return [result]

    def spread(self, grids):
        row, shared = self.name(), self.name()
        outputs = f"shared_outs({shared} = {self.pick(grids)}) -> {GRID}"
        results = self.add(f"scf.forall ({row}) in (4) {outputs} {{")
        old, other = self.row_of(shared, row), self.pick(self.steps(grids, 1))
        [new] = self.sum(self.row_of(other, self.index()), old, old, ROW)
        box = f"{shared}[{row}, 0] [1, 4] [1, 1] : {ROW} into {GRID}"
        self.lines.append(
            f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {new} into {box}"
        )
        self.lines.append("} }")
        return results

    def branch(self, grids):
        results = self.add(f"scf.execute_region -> {GRID} {{")
        passed, joined = self.name(), self.name()
        grids = self.steps(grids, 1)
        edges = f"^side({self.pick(grids)} : {GRID}), ^end({self.pick(grids)} : {GRID})"
        self.lines += [f"cf.cond_br {self.condition()}, {edges}", f"^side({passed}: {GRID}):"]
        last = self.pick(self.steps([*grids, passed], 2))
        self.lines += [f"cf.br ^end({last} : {GRID})", f"^end({joined}: {GRID}):"]
        self.body([*grids, joined], "scf.yield", 1)
        self.lines.append("}")
        return results
