"""Steps that write the tm_tensor ops that torch-mlir exports."""

from programs.networks import arithmetic, zeros
from programs.writer import joined, step, typed


def write(w, head, inputs, dests, arguments=(), body=()):
    """The arguments of the body are `%x0`, `%x1` and so on, and it ends by giving `%t`."""
    ins = f"ins({typed(inputs)})" if inputs else ""
    region = ""
    if body:
        parameters = joined(f"%x{n}: {type}" for n, type in enumerate(arguments))
        type = "i1" if "cmp" in body else arguments[0]
        region = f"{{ ^bb0({parameters}): %t = {body} : {arguments[0]}"
        region += f"\n tm_tensor.yield %t : {type} }}"
    types = joined(each.type for each in dests)
    first, *others = w.write_like(
        f"tm_tensor.{head} {ins} outs({typed(dests)}) {region} -> {types}", dests
    )
    for each in others:
        w.keep(each)
    return first


def comparison(w, x):
    kind, sign = ("cmpf", "o") if x.element == "f32" else ("cmpi", "s")
    return f"arith.{kind} {sign}{w.random.choice(['lt', 'le', 'gt', 'ge'])}, %x0, %x1"


@step(0)
def scan(w, x):
    if not x.shape:
        return None
    dim = w.random.randrange(len(x.shape))
    dests = [w.empty(x.shape, x.element), w.operand(x.shape[:dim] + x.shape[dim + 1 :], x.element)]
    head = f"scan dimension({dim}) inclusive({w.random.choice(['true', 'false'])})"
    return write(w, head, [x], dests, [x.element] * 2, f"arith.{arithmetic(x)[1]} %x0, %x1")


@step(0)
def sort(w, x):
    if not x.shape:
        return None
    head = f"sort dimension({w.random.randrange(len(x.shape))})"
    dests = [x, w.operand(x.shape, "i8")]
    return write(w, head, [], dests, [x.element] * 2 + ["i8"] * 2, comparison(w, x))


@step(0)
def top_k(w, x):
    if not x.shape:
        return None
    dim = w.random.randrange(len(x.shape))
    kept = (*x.shape[:dim], w.size(), *x.shape[dim + 1 :])
    inputs = [x, w.operand(x.shape, "i32")] if w.chance(0.5) else [x]
    dests = [w.operand(kept, x.element), w.operand(kept, "i32")]
    return write(w, f"topk dimension({dim})", inputs, dests, [x.element] * 2, comparison(w, x))


@step(0)
def scatter_slices(w, x):
    if not x.shape or 0 in x.shape:
        return None
    rank, count = len(x.shape), w.size() or 1
    points = w.random.randint(0, rank)
    sizes = [1] * points + [w.random.randint(1, n) for n in x.shape[points:]]
    moved = w.random.sample(range(max(points, 1)), max(points, 1))
    starts = [[w.random.randint(0, x.shape[d] - sizes[d]) for d in moved] for _ in range(count)]
    indices = w.define(
        f"arith.constant dense<{starts}> : RESULT", (count, len(moved)), [False] * 2, "i64"
    )
    head = f"scatter {{dimension_map = array<i64: {joined(moved)}>}} unique_indices(false)"
    inputs = [w.operand([count, *sizes[points:]], x.element), indices]
    return write(w, head, inputs, [x], [x.element] * 2, f"arith.{arithmetic(x)[1]} %x0, %x1")


@step(0)
def fused_attention(w, x):
    """Its result is rounded, so nothing is computed from it."""
    batch, queries, keys, depth, width = (w.size() for _ in range(5))
    shapes = (queries, depth), (keys, depth), (keys, width), (queries, keys)
    inputs = [w.operand([batch, *shape], "f32") for shape in shapes[: w.random.randint(3, 4)]]
    w.keep(write(w, "attention", inputs, [zeros(w)([batch, queries, width], "f32")]))
    return x
