"""Random nests of affine loops compute the same after each pass that rewrites them."""

import sys
from random import Random

import numpy as np
import pytest
from programs import parse, seeds

from pyopt.analysis.dependences.relations import parse_relation
from pyopt.dialects import affine
from pyopt.interpreter import compare_modules
from pyopt.ir import DiagnosticError
from pyopt.passes import run_pass
from pyopt.rewrite import Rewriter

GRID = "memref<24x24xi32>"
SHIFTED = "memref<23x23xi32, strided<[24, 1], offset: 25>>"


class Program:
    """Stores that tell every order apart, to arguments, to a view of one, and to a temporary."""

    def __init__(self, rng):
        self.rng, self.lines, self.count = rng, [], 0
        self.is_tame = rng.random() < 0.5  # plain bounds and subscripts, on which more passes fire
        self.buffers = {"%a": GRID, "%b": GRID, "%t": GRID}
        if not self.is_tame:
            self.buffers["%view"] = SHIFTED

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def emit(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def bounds(self, counters):
        if self.is_tame:
            return self.rng.choice(["0 to 4"] * 6 + ["0 to 3", "0 to 1", "0 to %n"])
        choices = ["0 to 4", "1 to 5", "0 to 5 step 2", "2 to 2", "0 to %n", "%n to 4", "1 to %n"]
        choices += ["0 to min affine_map<()[s0] -> (s0, 3)>()[%n]"]
        choices += [f"affine_map<(d0) -> (d0)>({each}) to 4" for each in counters[:1]]
        return self.rng.choice(choices)

    def place(self, counters):
        rng, buffer = self.rng, self.rng.choice(list(self.buffers))
        picked = rng.sample([*counters, "0", "0"][: max(2, len(counters))], 2)
        if self.is_tame:
            picked = [*counters, "0", "0"][:2] if rng.random() < 0.7 else picked
            subscripts = [f"{each} + {rng.choice([8] * 7 + [9])}" for each in picked]
        else:
            forms = ["{} + 8", "{} + 9", "{} * 2 + 8", "12 - {}", "{} floordiv 2 + 8", "8"]
            subscripts = [rng.choice(forms).format(each) for each in picked]
        return f"{buffer}[{', '.join(subscripts)}] : {self.buffers[buffer]}"

    def statement(self, counters, value):
        value = self.emit(f"arith.muli {value}, %x : i32")
        loaded = self.emit(f"affine.load {self.place(counters)}")
        value = self.emit(f"arith.addi {value}, {loaded} : i32")
        if is_guarded := not self.is_tame and counters and self.rng.random() < 0.2:
            self.lines.append(f"affine.if affine_set<(d0) : (d0 mod 2 == 0)>({counters[-1]}) {{")
        self.lines.append(f"affine.store {value}, {self.place(counters)}" + "}" * bool(is_guarded))
        return loaded

    def loop(self, counters, depth, value):
        rng, counter, carried, result = self.rng, self.name(), self.name(), self.name()
        head = f"affine.for {counter} = {self.bounds(counters)}"
        carries = rng.random() < 0.15
        signature = f"iter_args({carried} = {value}) -> i32"
        self.lines.append(f"{result} = {head} {signature} {{" if carries else f"{head} {{")
        counters, last = [*counters, counter], carried if carries and rng.random() < 0.4 else "%x"
        for _ in range(rng.choice([1, 1, 1, 2])):
            is_loop = depth > 1 and rng.random() < 0.85
            last = (
                self.loop(counters, depth - 1, last) if is_loop else self.statement(counters, last)
            )
        if carries:
            self.lines.append(
                f"affine.yield {self.emit(f'arith.addi {carried}, {last} : i32')} : i32"
            )
        self.lines.append("}")
        return result if carries else value

    def text(self, nests, temporary):
        value, fill = "%x", f"linalg.fill ins(%x : i32) outs(%t : {GRID})"
        for _ in range(nests):
            value = self.loop([], self.rng.choice([1, 2, 2, 2, 3]), value)
            if self.rng.random() < 0.15:
                self.statement([], value)
        head = f"%t = memref.alloc() : {GRID}\n{fill}" if temporary else ""
        head += f"\n%view = memref.subview %a[1, 1] [23, 23] [1, 1] : {GRID} to {SHIFTED}"
        body = "\n".join(self.lines)
        if not temporary:  # so that the function starts with a loop
            head, body = (
                "",
                body.replace("%t[", "%b[").replace("%view", "%a").replace(SHIFTED, GRID),
            )
        arguments = f"%a: {GRID}, %b: {GRID}, %x: i32, %n: index"
        return f"func.func @main({arguments}) -> i32 {{\n{head}\n{body}\nreturn {value} : i32\n}}"


@pytest.mark.parametrize(
    "passes",
    [
        "lower-affine",
        "canonicalize",
        "affine-loop-tile=tile-size=2",
        "affine-loop-tile=tile-sizes=3,2 separate",
        "affine-loop-unroll=unroll-factor=3;affine-scalrep",
        "affine-loop-unroll=unroll-factor=-1 unroll-num-reps=2;canonicalize",
        "affine-loop-unroll-jam=unroll-jam-factor=2",
        "affine-loop-normalize=promote-single-iter;affine-loop-coalescing",
        "lower-affine;affine-loop-coalescing",
        "affine-loop-invariant-code-motion",
        "affine-scalrep",
        "affine-parallelize=parallel-reductions",
        "affine-loop-fusion",
        "affine-loop-fusion=maximal;affine-scalrep",
    ],
)
def test_memory_and_results_end_up_the_same(passes):
    changed = 0
    for seed in seeds(24 if "fusion" in passes else 8):
        rng = Random(seed)
        text = Program(rng).text(3 if "fusion" in passes else 1, "jam" not in passes)
        before, after = parse(text), parse(text)
        for name, _, options in (each.partition("=") for each in passes.split(";")):
            run_pass(after, name, options)
        run_parallel_loops_backwards(after)
        if str(after) == str(before):
            continue
        changed += 1
        grids = np.random.default_rng(seed).integers(-99, 99, (2, 24, 24), np.int32)
        inputs = [*grids, np.int32(3), np.int64(rng.choice([-2, 0, 3, 5]))]
        [comparison] = compare_modules(before, parse(str(after)), inputs=inputs).values()
        assert comparison.verdict == "same", f"seed {seed}: {comparison}\n{before}\n{after}"
    assert changed


def run_parallel_loops_backwards(module):
    """The interpreter runs them in order, which would hide a dependence."""
    for loop in module.walk(affine.Parallel):
        [(counter, lower, upper, step)] = loop.ranges()
        if step == 1 and len(upper.results) == 1:
            both = lower.joined(upper).joined(affine.Application.identity([counter]))
            start, end, count = both.results
            mirrored = both.with_results([start + end - 1 - count])
            rewriter = Rewriter.at(loop.body.first)
            apply = rewriter.insert(affine.Apply.create(mirrored.map, mirrored.operands))
            rewriter.replace_uses(counter, apply.result, unless_in=apply)


def test_a_missing_islpy_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "islpy", None)
    parse_relation.cache_clear()
    module = parse("""func.func @f(%m: memref<4xindex>) {
      affine.for %i = 0 to 4 { affine.store %i, %m[%i] : memref<4xindex> }
      return
    }""")
    with pytest.raises(DiagnosticError, match="pip install islpy"):
        run_pass(module, "affine-parallelize")
