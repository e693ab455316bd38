"""Steps that write linalg's ops, on tensors or on strided views that hold copies of them."""

from programs.buffers import to_buffer, to_tensor
from programs.writer import ARITHMETIC, Value, joined, step, typed
from pyopt.dialects import linalg
from pyopt.ir.registry import all_ops

CONVERSIONS = {("i8", "i32"): "extsi", ("i32", "i8"): "trunci", ("i8", "f32"): "sitofp"}
WINDOW_OPS = [
    op for op in all_ops().values() if issubclass(op, linalg.Convolution | linalg.Pooling)
]


def structured(w, head, inputs, inits, body=""):
    """Gives the op's results."""
    if w.chance(w.share_on_buffers):
        inputs = [to_buffer(w, each) if hasattr(each, "shape") else each for each in inputs]
        inits = [to_buffer(w, each) for each in inits]
        w.lines.append(f"{head} ins({typed(inputs)}) outs({typed(inits)}) {body}")
        return [to_tensor(w, each) for each in inits]
    types = joined(each.type for each in inits)
    return w.write_like(
        f"{head} ins({typed(inputs)}) outs({typed(inits)}) {body} -> ({types})", inits
    )


def named(w, name, inputs, init, attributes=""):
    return structured(w, f"linalg.{name} {attributes}", inputs, [init])[0]


def generic(w, rank, accesses, body, reduced=(), outputs=1):
    """`accesses` pairs each operand with its indices. The body's arguments are %x0, %x1, ..."""
    operands, loops = [tensor for tensor, _ in accesses], joined(f"d{d}" for d in range(rank))
    maps = joined(f"affine_map<({loops}) -> ({joined(indices)})>" for _, indices in accesses)
    kinds = joined('"reduction"' if d in reduced else '"parallel"' for d in range(rank))
    arguments = joined(f"%x{n}: {each.element}" for n, each in enumerate(operands))
    head = f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}"
    region = "\n".join([f"{{ ^bb0({arguments}):", *body, "}"])
    results = structured(w, head, operands[:-outputs], operands[-outputs:], region)
    w.tensors += results
    return w.random.choice(results)


def mix(w, values, element, rank):
    """A body that combines the values, and perhaps a loop counter, in %s0, %s1, ..."""
    lines, values = [], list(values)
    if rank and w.chance(0.3):
        lines += [f"%i = linalg.index {w.random.randrange(rank)} : index"]
        lines += [f"%n = arith.index_cast %i : index to {element.replace('f', 'i')}"]
        lines += ["%f = arith.sitofp %n : i32 to f32"] * (element == "f32")
        values.append("%f" if element == "f32" else "%n")
    last = values[0]
    for n, value in enumerate(values[1:] or [last] * w.chance(0.7)):
        operator = w.random.choice(ARITHMETIC[element[0]])
        lines.append(f"%s{n} = arith.{operator} {last}, {value} : {element}")
        last = f"%s{n}"
    return lines, last


def access(w, make, loops, extents, element):
    return make([extents[d] for d in loops], element), [f"d{d}" for d in loops]


@step(10)
def elementwise(w, x):
    rank, element, order = len(x.shape), x.element, w.order(len(x.shape))
    extents = [x.shape[order.index(d)] for d in range(rank)]
    extents += [w.size()] * w.chance(0.15)
    rank = len(extents)
    accesses = [(x, [f"d{d}" for d in order])]
    for _ in range(w.random.choice([0, 1, 1, 2])):
        loops = w.some(range(rank)) if w.chance(0.4) else w.order(rank)
        if w.chance(0.2):
            indices = [f"d{d}" if d in loops else 0 for d in range(rank)]
            shape = [n if d in loops else 1 for d, n in enumerate(extents)]
            accesses.append((w.operand(shape, element), indices))
        else:
            accesses.append(access(w, w.operand, loops, extents, element))
    reads_init, outputs = w.chance(0.2), 1 + w.chance(0.12)
    body, last = mix(w, [f"%x{n}" for n in range(len(accesses) + reads_init)], element, rank)
    for _ in range(outputs):
        make = w.operand if reads_init or w.chance(0.15) else w.empty
        accesses.append(access(w, make, w.order(rank), extents, element))
    body.append(f"linalg.yield {joined([last, '%x0'][:outputs])} : {joined([element] * outputs)}")
    return generic(w, rank, accesses, body, outputs=outputs)


@step(2)
def named_elementwise(w, x):
    name = w.random.choice(["add", "sub", "mul", "max", "copy"])
    inputs = [x] if name == "copy" else [x, w.operand(x.shape, x.element)]
    return named(w, name, inputs, w.empty(x.shape, x.element))


@step(2)
def odd_read(w, x):
    """Reversed, strided, repeated, shifted, wrapped or fixed, in each dimension."""
    if 0 in x.shape:
        return None
    choices = [
        [
            (f"d{d}", n), (f"{n - 1} - d{d}", n), (f"d{d} * 2", (n + 1) // 2),
            (f"d{d} floordiv 2", 2 * n), (f"d{d} + {n // 2}", n - n // 2),
            (f"d{d} mod {n}", 2 * n), (n - 1, 2),
        ]
        for d, n in enumerate(x.shape)
    ]  # fmt: skip
    picked = [w.random.choice(each) for each in choices]
    rank, extents = len(picked), [extent for _, extent in picked]
    body, last = mix(w, ["%x0"], x.element, rank)
    output = access(w, w.empty, range(rank), extents, x.element)
    accesses = [(x, [index for index, _ in picked]), output]
    return generic(w, rank, accesses, [*body, f"linalg.yield {last} : {x.element}"])


@step(1)
def odd_write(w, x):
    """To every other element, to a diagonal, in reverse, or shifted."""
    if not x.shape or 0 in x.shape:
        return None
    (n, *rest), rank = x.shape, len(x.shape)
    indices, sizes = w.random.choice(
        [
            (["d0 * 2"], [2 * n]),
            (["d0", "d0"], [n, n]),
            ([f"{n - 1} - d0"], [n]),
            (["d0 + 1"], [n + 1]),
        ]
    )
    output = w.operand(sizes + rest, x.element), indices + [f"d{d}" for d in range(1, rank)]
    body, last = mix(w, ["%x0", "%x1"][: 1 + w.chance(0.3)], x.element, rank)
    accesses = [(x, [f"d{d}" for d in range(rank)]), output]
    return generic(w, rank, accesses, [*body, f"linalg.yield {last} : {x.element}"])


@step(3)
def reduction(w, x):
    rank, element = len(x.shape), x.element
    kept = w.some(range(rank))
    body, last = mix(w, ["%x0"], element, rank)
    operator = w.random.choice([each for each in ARITHMETIC[element[0]] if each != "mulf"])
    body += [f"%t = arith.{operator} %x1, {last} : {element}", f"linalg.yield %t : {element}"]
    accesses = [
        (x, [f"d{d}" for d in range(rank)]),
        access(w, w.operand, kept, x.shape, element),
    ]
    return generic(w, rank, accesses, body, set(range(rank)) - set(kept))


@step(1)
def convert(w, x):
    if not (targets := [to for source, to in CONVERSIONS if source == x.element]):
        return None
    target, rank = w.random.choice(targets), len(x.shape)
    init, indices = access(w, w.empty, range(rank), x.shape, target)
    if w.chance(0.4):
        cast = w.random.choice(["cast_signed", "cast_unsigned"])
        return named(w, "copy", [x], init, f"{{cast = #linalg.type_fn<{cast}>}}")
    body = [f"%t = arith.{CONVERSIONS[x.element, target]} %x0 : {x.element} to {target}"]
    return generic(w, rank, [(x, indices), (init, indices)], [*body, f"linalg.yield %t : {target}"])


@step(2)
def matmul(w, x):
    if not (name := {1: "vecmat", 2: "matmul", 3: "batch_matmul"}.get(len(x.shape))):
        return None
    n = w.size()
    rhs = w.operand([*x.shape[:-2], x.shape[-1], n], x.element)
    return named(w, name, [x, rhs], w.operand([*x.shape[:-1], n], x.element.replace("i8", "i32")))


@step(2)
def convolution(w, x):
    """Mostly two-dimensional. Any op of the family will do, since its maps give the shapes."""
    w.keep(x)
    planar = [op for op in WINDOW_OPS if "conv_2d" in op.name]
    return windowed(w, w.random.choice(planar if w.chance(0.8) else WINDOW_OPS), x.element)


@step(1)
def window_op(w, x):
    fitting = [op for op in WINDOW_OPS if len(op.formula.maps()[0].results) == len(x.shape)]
    return (
        windowed(w, w.random.choice(fitting), x.element, x)
        if fitting and 0 not in x.shape
        else None
    )


@step(1)
def row_window(w, x):
    w.keep(x)
    rows = [op for op in WINDOW_OPS if op.formula.maps()[0].dim_positions.count(None) == 1]
    return windowed(w, w.random.choice(rows), x.element)


def windowed(w, op, element, image=None):
    if element == "f32" and "unsigned" in op.name:
        element, image = "i32", None
    image_map = op.formula.maps()[0]
    spatial = image_map.dim_positions.count(None) if hasattr(op, "strides") else 0
    strides, dilations = (
        tuple(w.random.choice([1, 1, 2]) for _ in range(spatial)) for _ in range(2)
    )
    maps = op.formula.maps(strides, dilations)
    extents = [w.random.randint(1, 3) for _ in range(image_map.num_dims)]

    def reach(map):
        return [last + 1 for last in map.evaluate([n - 1 for n in extents])]

    if image is None:
        spare = [loop is None and w.chance(0.3) for loop in image_map.dim_positions]
        image = w.operand(
            [n + more for n, more in zip(reach(maps[0]), spare, strict=True)], element
        )
    for dim, (size, index) in enumerate(zip(image.shape, maps[0].results, strict=True)):
        if (loop := image_map.dim_positions[dim]) is not None:
            extents[loop] = size
        while reach(maps[0])[dim] > size:
            extents[max(index.dims, key=extents.__getitem__)] -= 1
    wide = element.replace("i8", "i32")
    inputs = [image, w.operand(reach(maps[1]), element)]
    inputs += [Value(w.scalar(wide), wide) for _ in maps[2:-1]]
    steps = {"strides": strides, "dilations": dilations} if spatial else {}
    attributes = joined(
        f"{key} = dense<{list(v)}> : tensor<{spatial}xi64>" for key, v in steps.items()
    )
    init = w.operand(reach(maps[-1]), wide)
    return structured(w, f"{op.name} {{{attributes}}}", inputs, [init])[0]


def with_init(w, name, x, shape, dynamic, numbers):
    sizes = joined(w.index(n) for n, hidden in zip(shape, dynamic, strict=True) if hidden)
    init = w.define(f"tensor.empty({sizes}) : RESULT", shape, dynamic, x.element)
    return w.define(f"linalg.{name} ins({typed([x])}) outs({typed([init])}) {numbers}", *init[1:])


@step(1)
def transpose(w, x):
    order = w.random.sample(range(len(x.shape)), len(x.shape))
    shape, dynamic = ([each[d] for d in order] for each in (x.shape, x.dynamic))
    return with_init(w, "transpose", x, shape, dynamic, f"permutation = {order}")


@step(1)
def broadcast(w, x):
    d = w.random.randint(0, len(x.shape))
    shape, dynamic = list(x.shape), list(x.dynamic)
    shape.insert(d, w.size())
    dynamic.insert(d, w.chance(w.dynamism))
    return with_init(w, "broadcast", x, shape, dynamic, f"dimensions = [{d}]")


@step(1)
def lookup(w, x):
    """Each index is a sum of counters and other terms, which the table is large enough for."""
    rank, body, indices, extents = len(x.shape), [], [], []
    counters = [(f"linalg.index {d} : index", n - 1) for d, n in enumerate(x.shape)]
    for dim in range(w.random.choice([0, 1, 1, 2, 2, 3])):
        terms = [*counters, *counters[-1:] * 3, ("arith.constant 1 : index", 1)]
        chosen = w.random.choices(terms, k=w.random.choice([1, 1, 2]))
        names = [f"%t{dim}{n}" for n in range(len(chosen))]
        body += [f"{name} = {text}" for name, (text, _) in zip(names, chosen, strict=True)]
        reach = sum(most for _, most in chosen)
        if w.chance(0.3):
            names, reach = [*names, w.index(2)], reach + 2
        last = names[0]
        for n, name in enumerate(names[1:]):
            body.append(f"%s{dim}{n} = arith.addi {last}, {name} : index")
            last = f"%s{dim}{n}"
        if w.chance(0.15):
            body.append(f"%a{dim}x = affine.apply affine_map<(i) -> (i floordiv 2)>({last})")
            last = f"%a{dim}x"
        indices.append(last)
        extents.append(reach + 1)
    table, loops = w.operand(extents, x.element), [f"d{d}" for d in range(rank)]
    body.append(f"%e = tensor.extract {table.name}[{joined(indices)}] : {table.type}")
    return generic(w, rank, [(x, loops)] * 2, [*body, f"linalg.yield %e : {x.element}"])


@step(1)
def division(w, x):
    """No divisor is zero, but that of an idle lane might be."""
    if x.element == "f32":
        return None
    loops = [f"d{d}" for d in range(len(x.shape))]
    name = w.parameter(x.type, abs(w.numbers(x.shape, x.element)) + 1)
    operator = w.random.choice(["divsi", "remui", "ceildivsi"])
    body = [f"%q = arith.{operator} %x0, %x1 : {x.element}", f"linalg.yield %q : {x.element}"]
    accesses = [(x, loops), (x._replace(name=name), loops), (x, loops)]
    return generic(w, len(loops), accesses, body)


@step(1)
def window_of_loops(w, x):
    """A reduction that reads along two loops at once, and whose body tells every order apart."""
    if not x.shape or 0 in x.shape or x.element == "f32":
        return None
    loops = range(len(x.shape))
    i, j = w.random.choices(loops, k=2)
    window = w.operand([(x.shape[i] - 1) * 2 + x.shape[j], 1], x.element)
    written = w.some(loops)
    accesses = [
        (x, [f"d{d}" for d in loops]),
        (window, [f"d{i} * 2 + d{j}", 0]),
        access(w, w.operand, written, x.shape, x.element),
    ]
    body, last = mix(w, ["%p", "%x0"], x.element, len(loops))
    body = [f"%p = arith.muli %x2, %x1 : {x.element}", *body, f"linalg.yield {last} : {x.element}"]
    return generic(w, len(loops), accesses, body, set(loops) - set(written))


@step(1)
def float_matmul(w, x):
    return matmul(w, w.adapt(x, [w.size(), w.size()], "f32"))


@step(0.3)
def unit_multiplier(w, x):
    image = w.adapt(x, [1, 3, 3, 2], x.element)
    kernel, init = (w.operand(shape, x.element) for shape in ([2, 2, 2, 1], [1, 2, 2, 2, 1]))
    return named(w, "depthwise_conv_2d_nhwc_hwcm", [image, kernel], init)


@step(0.5)
def softmax(w, x):
    """Its result is rounded, so nothing is computed from it."""
    logits = w.operand([w.size(), w.size()], "f32")
    init, dimension = w.empty(logits.shape, "f32"), w.random.randrange(2)
    operands = f"ins({typed([logits])}) outs({typed([init])})"
    w.keep(w.define(f"linalg.softmax dimension({dimension}) {operands} -> RESULT", *init[1:]))
    return x
