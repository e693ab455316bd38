"""Steps that add a transform script for the whole program."""

from programs.writer import joined, step
from pyopt.ir.registry import all_ops

OP = "!transform.any_op"
PATTERN_SETS = sorted(name for name in all_ops() if name.startswith("transform.apply_patterns."))
VECTORIZING_OPTIONS = [
    "vectorize_padding",
    "vectorize_nd_extract",
    "flatten_1d_depthwise_conv",
    "fold_type_extensions_into_contract",
    "disable_multi_reduction_to_contract_patterns",
    "disable_transfer_permutation_map_lowering_patterns",
]


def script(steps):
    """The steps may use %main, a handle to the functions."""
    lines = [
        "module attributes {transform.with_named_sequence} {",
        f"transform.named_sequence @__transform_main(%root: {OP} {{transform.readonly}}) {{",
        f'%main = transform.structured.match ops{{["func.func"]}} in %root : ({OP}) -> {OP}',
        *steps,
        "transform.yield\n}\n}\n",
    ]
    return "\n".join(lines)


def tidying(random, handle):
    sets = random.sample(PATTERN_SETS, random.choice([0, 1, 2, 4]))
    return [f"transform.apply_patterns to {handle} {{ {name} }} : {OP}" for name in sets]


def any_transform(w):
    """What it matches, its text, and how many handles it gives."""
    sizes = [w.random.choice([0, 1, 2, 3]) for _ in range(w.random.randint(0, 2))] + [2]
    loops, order = len(sizes) - sizes.count(0), w.order(len(sizes))
    padding = f"{{padding_dimensions = {order}}}"
    structured = [
        (f"tile_using_for %op tile_sizes {sizes}", loops + 1),
        (f"tile_using_for %op tile_sizes {sizes} interchange = {order}", loops + 1),
        (f"tile_using_forall %op {w.random.choice(['tile_sizes', 'num_threads'])} {sizes}", 2),
        (f"fuse %op tile_sizes {sizes}", loops + 1),
        (f"tile_reduction_using_for %op by tile_sizes = {[0] * len(sizes[1:]) + [2]}", 4),
        (f"split_reduction %op {{split_factor = 2{', inner_parallel' * w.chance(0.5)}}}", 4),
        (f"pad %op pad_to_multiple_of {[n + 1 for n in sizes]} {padding}", 3),
        (f"pack %op packed_sizes = {sizes}", 1),
        (f"interchange %op iterator_interchange = {order}", 1),
        *((f"{name} %op", 1) for name in ("generalize", "specialize", "decompose", "promote")),
    ]
    return w.random.choice(
        [
            *(("interface{LinalgOp}", f"structured.{text}", n) for text, n in structured),
            ('ops{["tensor.pad"]}', "structured.rewrite_in_destination_passing_style %op", 1),
            ('ops{["func.func"]}', "structured.hoist_redundant_vector_transfers %op", 1),
        ]
    )


@step(0)
def schedule(w, x):
    """Tries a transform on each op that it is meant for, and goes on past refusals."""
    matched, text, results = any_transform(w)
    each_op = f"""%ops = transform.structured.match {matched} in %root : ({OP}) -> {OP}
      transform.foreach %ops : {OP} {{ ^bb0(%each: {OP}):
        transform.sequence %each : {OP} failures(suppress) {{ ^bb0(%op: {OP}):
          %new:{results} = transform.{text} : ({OP}) -> ({joined([OP] * results)})
        }}
      }}"""
    again = f'%new = transform.structured.match ops{{["func.func"]}} in %root : ({OP}) -> {OP}'
    w.symbols["script"] = script([each_op, again, *tidying(w.random, "%new")])
    return x


@step(0)
def vectorizing_schedule(w, x):
    options = joined(each for each in VECTORIZING_OPTIONS if w.chance(0.4))
    text = f"vectorize_children_and_apply_patterns %main {{{options}}} : ({OP}) -> {OP}"
    steps = [f"%new = transform.structured.{text}", *tidying(w.random, "%new")]
    w.symbols["script"] = script(steps)
    return x
