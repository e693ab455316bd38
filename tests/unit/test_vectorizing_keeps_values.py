"""Vectorizing, and tidying up after it, keeps the values of random programs or says why not."""

import pytest
from programs import generate, parse, seeds
from programs.schedules import OP, script, tidying
from programs.writer import Writer, joined
from trials import Refusal, Trial

from pyopt.dialects import func, linalg, tensor
from pyopt.ir.types import DYNAMIC

STEPS = (
    "elementwise", "named_elementwise", "reduction", "convert", "matmul", "transpose",
    "broadcast", "row_window", "lookup", "division", "pad", "pack", "insert_slice",
)  # fmt: skip


def after_script(program, steps=()):
    """The rewritten text, or None if the script refuses."""
    text = program.text + script(steps) * bool(steps)
    try:
        trial = Trial(program._replace(text=text)).then("transform-interpreter")
    except Refusal as refusal:
        assert "Attempted to vectorize, but failed" in str(refusal), text
        return None
    trial.check()
    return str(trial.signature)


def sizes_to_cover(op):
    if isinstance(op, linalg.StructuredOp):
        return op.static_loop_sizes
    if isinstance(op, linalg.Relayout):
        return op.packed_type.shape
    return (op.source if isinstance(op, tensor.InsertSlice) else op.result).type.shape


def vectorize_one_op(seed, step):
    w = Writer(seed)
    w.share_on_buffers, w.dynamism = 0, w.dynamism / (4 if step == "row_window" else 1)
    program, options = w.program([w.take(step, w.any_tensor())]), ["vectorize_nd_extract"]
    [end] = parse(program.text).walk(func.Return)
    wanted, sizes = sizes_to_cover(end.operands[0].owner), ""
    if wanted and (DYNAMIC in wanted or step == "pad" or w.chance(0.5)):
        # No dynamic size is larger: a pad adds at most 4.
        largest = 4 + max((n for each in w.inputs for n in each.shape), default=0)
        spare = [0] if step == "pack" else [0, 0, 1, 2]
        given = [max(largest, 10) if n == DYNAMIC else n + w.random.choice(spare) for n in wanted]
        sizes = f"vector_sizes {given}"
    options += ["create_named_contraction"] * (step == "matmul" and w.chance(0.3))
    steps = [
        f'%end = transform.structured.match ops{{["func.return"]}} in %main : ({OP}) -> {OP}',
        f"%op = transform.get_producer_of_operand %end[0] : ({OP}) -> {OP}",
        f"transform.structured.vectorize %op {sizes} {{{joined(options)}}} : {OP}",
    ]
    return after_script(program, [*steps, *tidying(w.random, "%main")])


@pytest.mark.parametrize("step", STEPS)
def test_one_op(step):
    results = [vectorize_one_op(seed, step) for seed in seeds(16)]
    assert any("vector." in text for text in results if text)


def test_whole_functions():
    results = [
        after_script(generate(seed, "elementwise vectorizing_schedule")) for seed in seeds(20)
    ]
    assert all(results)
    assert any("vector." in text for text in results)


def test_hoisting():
    results = []
    for seed in seeds(40):
        option = "{verify_non_zero_trip}" * (seed % 2)
        step = f"structured.hoist_redundant_vector_transfers %main {option} : ({OP}) -> {OP}"
        program = generate(seed, "transfers_in_loops", alone=True)
        results.append(after_script(program, [f"transform.{step}"]))
    assert any("iter_args" in text for text in results)
