"""Seeded random programs, each with a script that vectorizes it or hoists its transfers."""

from random import Random

import numpy as np
from programs import WINDOW_OPS, Program, Writer, joined, parse

from pyopt.dialects import func, linalg, tensor
from pyopt.ir.types import DYNAMIC

OP = "!transform.any_op"
PATTERN_SETS = [
    "vector.reduction_to_contract",
    "vector.transfer_permutation_patterns",
    "vector.cast_away_vector_leading_one_dim",
    "vector.rank_reducing_subview_patterns",
    "vector.lower_masked_transfers",
    "vector.sink_ops",
    "vector.fold_arith_extension",
    "tensor.fold_tensor_subset_ops_into_vector_transfers",
    "canonicalization",
]
CHILDREN_OPTIONS = [
    "vectorize_padding",
    "vectorize_nd_extract",
    "flatten_1d_depthwise_conv",
    "fold_type_extensions_into_contract",
    "disable_multi_reduction_to_contract_patterns",
    "disable_transfer_permutation_map_lowering_patterns",
]


def scripted(program, steps):
    """The steps may use %main, a handle to the function."""
    lines = [
        "module attributes {transform.with_named_sequence} {",
        f"transform.named_sequence @__transform_main(%root: {OP} {{transform.readonly}}) {{",
        f'%main = transform.structured.match ops{{["func.func"]}} in %root : ({OP}) -> {OP}',
        *steps,
        "transform.yield\n}\n}\n",
    ]
    return program._replace(text=program.text + "\n".join(lines))


def tidying(random, handle):
    sets = random.sample(PATTERN_SETS, random.choice([0, 1, 2, 4]))
    return [
        f"transform.apply_patterns to {handle} {{ transform.apply_patterns.{name} }} : {OP}"
        for name in sets
    ]


class OneOpWriter(Writer):
    """A function that returns the result of one op that may be vectorized."""

    STEPS = (
        "elementwise", "named_elementwise", "reduction", "convert", "matmul", "transpose",
        "broadcast", "row_window", "lookup", "division", "pad", "pack", "insert_slice",
    )  # fmt: skip

    def program(self, step):
        result = None
        while result is None:
            shape = [self.size() for _ in range(self.random.choice([0, 1, 1, 2, 2, 2, 3, 3]))]
            result = getattr(self, step)(
                self.operand(shape, self.random.choice(["i32", "f32", "i8"]))
            )
        head = f"func.func @main({joined(self.parameters)}) -> {result.type}"
        lines = [f"{head} {{", *self.lines, f"return {result.name} : {result.type}", "}\n"]
        return Program("\n".join(lines), self.inputs)

    def row_window(self, x):
        self.dynamism /= 4
        rows = [op for op in WINDOW_OPS if op.formula.maps()[0].dim_positions.count(None) == 1]
        return self.windowed(self.random.choice(rows), x.element)

    def lookup(self, x):
        """Each index is a sum of counters and other terms, which the table is large enough for."""
        rank, body, indices, extents = len(x.shape), [], [], []
        counters = [(f"linalg.index {d} : index", n - 1) for d, n in enumerate(x.shape)]
        for dim in range(self.random.choice([0, 1, 1, 2, 2, 3])):
            terms = [*counters, *counters[-1:] * 3, ("arith.constant 1 : index", 1)]
            chosen = self.random.choices(terms, k=self.random.choice([1, 1, 2]))
            names = [f"%t{dim}{n}" for n in range(len(chosen))]
            body += [f"{name} = {text}" for name, (text, _) in zip(names, chosen, strict=True)]
            reach = sum(most for _, most in chosen)
            if self.chance(0.3):
                names, reach = [*names, self.index(2)], reach + 2
            last = names[0]
            for n, name in enumerate(names[1:]):
                body.append(f"%s{dim}{n} = arith.addi {last}, {name} : index")
                last = f"%s{dim}{n}"
            if self.chance(0.15):
                body.append(f"%a{dim}x = affine.apply affine_map<(i) -> (i floordiv 2)>({last})")
                last = f"%a{dim}x"
            indices.append(last)
            extents.append(reach + 1)
        table, loops = self.operand(extents, x.element), [f"d{d}" for d in range(rank)]
        body.append(f"%e = tensor.extract {table.name}[{joined(indices)}] : {table.type}")
        return self.generic(rank, [(x, loops)] * 2, [*body, f"linalg.yield %e : {x.element}"])

    def division(self, x):
        """No divisor is zero, but that of an idle lane might be."""
        if x.element == "f32":
            return None
        loops = [f"d{d}" for d in range(len(x.shape))]
        name = self.parameter(x.type, abs(self.numbers(x.shape, x.element)) + 1)
        operator = self.random.choice(["divsi", "remui", "ceildivsi"])
        body = [f"%q = arith.{operator} %x0, %x1 : {x.element}", f"linalg.yield %q : {x.element}"]
        accesses = [(x, loops), (x._replace(name=name), loops), (x, loops)]
        return self.generic(len(loops), accesses, body)


def _sizes_to_cover(op):
    if isinstance(op, linalg.StructuredOp):
        return op.static_loop_sizes
    if isinstance(op, linalg.Relayout):
        return op.packed_type.shape
    return (op.source if isinstance(op, tensor.InsertSlice) else op.result).type.shape


def vectorized_op(seed, step):
    writer = OneOpWriter(random := Random(seed))
    program, options = writer.program(step), ["vectorize_nd_extract"]
    [end] = parse(program.text).walk(func.Return)
    op = end.operands[0].owner
    wanted, sizes = _sizes_to_cover(op), ""
    if wanted and (DYNAMIC in wanted or step == "pad" or writer.chance(0.5)):
        # No dynamic size is larger: a pad adds at most 4.
        largest = 4 + max((n for each in writer.inputs for n in each.shape), default=0)
        spare = [0] if step == "pack" else [0, 0, 1, 2]
        given = [max(largest, 10) if n == DYNAMIC else n + random.choice(spare) for n in wanted]
        sizes = f"vector_sizes {given}"
    options += ["create_named_contraction"] * (step == "matmul" and writer.chance(0.3))
    steps = [
        f'%end = transform.structured.match ops{{["func.return"]}} in %main : ({OP}) -> {OP}',
        f"%op = transform.get_producer_of_operand %end[0] : ({OP}) -> {OP}",
        f"transform.structured.vectorize %op {sizes} {{{joined(options)}}} : {OP}",
    ]
    return scripted(program, [*steps, *tidying(random, "%main")])


def vectorized_function(seed):
    writer = Writer(random := Random(seed))
    writer.dynamism /= 4
    options = joined(each for each in CHILDREN_OPTIONS if writer.chance(0.4))
    step = f"vectorize_children_and_apply_patterns %main {{{options}}} : ({OP}) -> {OP}"
    steps = [f"%new = transform.structured.{step}", *tidying(random, "%new")]
    return scripted(writer.program(), steps)


def hoisted_loop(seed):
    """Two nested loops that read and update rows of two buffers, at times in each other's way."""
    random, buffer, row = Random(seed), "memref<12xi32>", "vector<4xi32>"

    def accesses(prefix, counters):
        for n in range(random.randint(0, 2) + len(counters) - 1):
            name, base = f"%{prefix}{n}", random.choice(["%a", "%b"])
            start = random.choice(["%c0", "%c0", "%c2", "%c4", "%c4", "%c10", "%n", *counters])
            place, kind = f"{base}[{start}]", random.randrange(8)
            yield f"{name} = vector.transfer_read {place}, %one : {buffer}, {row}"
            yield f"{name}x = arith.addi {name}, %ones : {row}"
            if kind == 0:
                yield f"memref.store %one, {place} : {buffer}"
            place = f"%b[{start}]" if kind in (1, 2) else place
            yield f"vector.transfer_write {name}x, {place} : {row}, {buffer}"

    lines = [
        f"func.func @main(%a: {buffer}, %b: {buffer}, %n: index) {{",
        *(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 2, 4, 10)),
        "%one = arith.constant 1 : i32",
        f"%ones = arith.constant dense<1> : {row}",
        "scf.for %i = %c0 to %c2 step %c1 {",
        *accesses("outer", ["%i"]),
        f"scf.for %j = %c0 to {random.choice(['%c2', '%n'])} step %c1 {{",
        *accesses("inner", ["%i", "%j"]),
        "}\n}\nreturn\n}\n",
    ]
    inputs = [np.arange(12) * 10, np.arange(12) * -100, np.array(random.randrange(4))]
    option = random.choice(["", "{verify_non_zero_trip}"])
    step = f"hoist_redundant_vector_transfers %main {option} : ({OP}) -> {OP}"
    return scripted(Program("\n".join(lines), inputs), [f"transform.structured.{step}"])
