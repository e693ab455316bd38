"""A step that adds a transform script for what has been written so far."""

from programs.writer import joined, step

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
    return [
        f"transform.apply_patterns to {handle} {{ transform.apply_patterns.{name} }} : {OP}"
        for name in sets
    ]


@step(0)
def schedule(w, x):
    options = joined(each for each in VECTORIZING_OPTIONS if w.chance(0.4))
    text = f"vectorize_children_and_apply_patterns %main {{{options}}} : ({OP}) -> {OP}"
    steps = [f"%new = transform.structured.{text}", *tidying(w.random, "%new")]
    w.symbols["script"] = script(steps)
    return x
