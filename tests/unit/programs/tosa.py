"""Steps that write tosa ops, none of which takes an empty tensor."""

from math import prod

from programs.writer import joined, step, typed


def write(w, name, operands, shape, element, properties="", dynamic=None):
    """An operand is a tensor, or a list that becomes a `tosa.const_shape`."""
    names, types = [], []
    for each in operands:
        if isinstance(each, list):
            types.append(f"!tosa.shape<{len(each)}>")
            values = f"dense<{each or ''}> : tensor<{len(each)}xindex>"
            names.append(w.write(f"tosa.const_shape {{values = {values}}} : () -> {types[-1]}"))
        else:
            names.append(each.name)
            types.append(each.type)
    text = f"tosa.{name} {joined(names)} {{{properties}}} : ({joined(types)}) -> RESULT"
    return w.define(text, shape, dynamic or w.hide(shape), element)


def constant(w, numbers, element, shape=(1,)):
    text = f'"tosa.const"() <{{values = dense<{numbers}> : RESULT}}> : () -> RESULT'
    return w.define(text, shape, [False] * len(shape), element)


def zero_point(w, element):
    return constant(w, {"f32": 0.0, "i32": 0}.get(element, w.random.choice([0, -7, 100])), element)


def array(name, numbers, type="i64"):
    return f"{name} = array<{type}: {joined(numbers)}>"


def sizes(w, count):
    return [w.random.randint(1, 3) for _ in range(count)]


def image(w, x, shape, dynamism=True):
    element = "f32" if x.element == "f32" else "i8"
    return w.adapt(x, shape, element, w.hide(shape) if dynamism else None)


@step(0)
def tosa_elementwise(w, x):
    if 0 in x.shape:
        return None
    y = w.operand([w.random.choice([n, n, 1]) for n in x.shape], x.element)
    name = w.random.choice(["add", "sub", "maximum", "minimum"])
    result = write(w, name, w.some([x, y], 2), x.shape, x.element)
    return write(w, "identity", [result], x.shape, x.element, dynamic=result.dynamic)


@step(0)
def tosa_unranked(w, x):
    if 0 in x.shape:
        return None
    unranked = f"tensor<*x{x.element}>"
    name = w.write(f"tosa.abs {x.name} : ({x.type}) -> {unranked}")
    return w.define(f"tosa.sub {name}, {name} : ({unranked}, {unranked}) -> RESULT", *x[1:])


@step(0)
def tosa_reduction(w, x):
    if not x.shape or 0 in x.shape:
        return None
    axis, shape = w.random.randrange(len(x.shape)), list(x.shape)
    name = w.random.choice(["reduce_sum", "reduce_max", "reduce_min", "argmax"])
    shape[axis : axis + 1], element = ([], "i32") if name == "argmax" else ([1], x.element)
    return write(w, name, [x], shape, element, f"axis = {axis} : i32")


@step(0)
def tosa_of_constant(w, x):
    w.keep(x)
    shape = sizes(w, 2)
    return tosa_reduction(w, constant(w, w.numbers(shape, "i32").tolist(), "i32", shape))


@step(0)
def tosa_layout(w, x):
    if not x.shape or 0 in x.shape:
        return None
    rank, shape = len(x.shape), list(x.shape)
    axis = w.random.randrange(rank)
    match w.random.choice(["reshape", "slice", "pad", "concat", "tile", "reverse", "transpose"]):
        case "reshape":
            shape = [*w.some(shape, rank), *[1] * w.random.randrange(2)]
            given = [-1 if i == axis else n for i, n in enumerate(shape)]
            return write(w, "reshape", [x, given], shape, x.element)
        case "slice":
            starts = [w.random.randrange(n) for n in shape]
            shape = [n - start for n, start in zip(shape, starts, strict=True)]
            given = [w.random.choice([n, -1]) for n in shape]
            return write(w, "slice", [x, starts, given], shape, x.element)
        case "pad":
            widths = [w.random.randrange(2) for _ in range(2 * rank)]
            shape = list(map(sum, zip(shape, widths[::2], widths[1::2], strict=True)))
            padding = w.adapt(w.operand([1], x.element), [1], x.element)
            return write(w, "pad", [x, widths, padding], shape, x.element)
        case "concat":
            shape[axis] = 2
            y = w.operand(shape, x.element)
            shape[axis] += x.shape[axis]
            return write(w, "concat", [x, y], shape, x.element, f"axis = {axis} : i32")
        case "tile":
            shape[axis] *= 2
            return write(w, "tile", [x, [1 + (i == axis) for i in range(rank)]], shape, x.element)
        case "reverse":
            return write(w, "reverse", [x], shape, x.element, f"axis = {axis} : i32")
    order = w.some(range(rank), rank)
    shape = [shape[i] for i in order]
    return write(w, "transpose", [x], shape, x.element, array("perms", order, "i32"))


def window(w, x, kernel, dilation=(1, 1)):
    """An image, the pixels of the result, and the properties that lead from one to the other."""
    counts, stride, pad, pixels = sizes(w, 2), sizes(w, 2), [], []
    for count, each, size, gap in zip(counts, stride, kernel, dilation, strict=True):
        whole = (count - 1) * each + (size - 1) * gap + 1
        pad += [w.random.randrange(size), 0] if w.chance(0.5) else [0, w.random.randrange(size)]
        pixels.append(whole - sum(pad[-2:]))
    x = image(w, x, [w.random.randint(1, 2), *pixels, *sizes(w, 1)])
    return x, counts, f"{array('stride', stride)}, {array('pad', pad)}"


def weighted(w, name, x, weights, shape, properties, dynamic=None):
    total = "f32" if x.element == "f32" else "i32"
    biases = [w.random.choice([1, shape[-1]])]
    bias = w.adapt(w.operand(biases, total), biases, total)
    operands = [x, weights, bias, zero_point(w, x.element), zero_point(w, x.element)]
    return write(w, name, operands, shape, total, f"{properties}, acc_type = {total}", dynamic)


@step(0)
def tosa_convolution(w, x):
    kernel, dilation, [filters] = sizes(w, 2), sizes(w, 2), sizes(w, 1)
    x, pixels, properties = window(w, x, kernel, dilation)
    name, weights = "conv2d", [filters, *kernel, x.shape[3]]
    if w.chance(0.4):
        name, weights = "depthwise_conv2d", [*kernel, x.shape[3], filters]
        filters = prod(weights[2:])
    properties += f", {array('dilation', dilation)}"
    shape = [x.shape[0], *pixels, filters]
    return weighted(w, name, x, w.operand(weights, x.element), shape, properties)


@step(0)
def tosa_transposed(w, x):
    is_static = w.chance(0.7)
    x = image(w, x, sizes(w, 4), not is_static)
    (filters, *kernel), stride = sizes(w, 3), sizes(w, 2)
    shape = [filters, *kernel, x.shape[3]]
    weights = w.adapt(w.operand(shape, x.element), shape, x.element)
    pad = [each for size in kernel for each in (w.random.randint(1 - size, 1), w.chance(0.3) * 1)]
    axes = zip(x.shape[1:3], stride, kernel, pad[::2], pad[1::2], strict=True)
    shape = [x.shape[0], *((n - 1) * s + sum(rest) for n, s, *rest in axes), filters]
    properties = f"{array('stride', stride)}, {array('out_pad', pad)}"
    return weighted(w, "transpose_conv2d", x, weights, shape, properties, [False] * 4)


@step(0)
def tosa_pooling(w, x):
    kernel = sizes(w, 2)
    x, pixels, properties = window(w, x, kernel)
    shape, properties = (
        [x.shape[0], *pixels, x.shape[3]],
        f"{properties}, {array('kernel', kernel)}",
    )
    if x.element == "f32" or w.chance(0.3):  # a mean of floats would be rounded
        return write(w, "max_pool2d", [x], shape, x.element, properties)
    operands = [x, zero_point(w, "i8"), zero_point(w, "i8")]
    return write(w, "avg_pool2d", operands, shape, "i8", f"{properties}, acc_type = i32")


@step(0)
def tosa_matmul(w, x):
    batch, rows, length, columns = sizes(w, 4)
    x = image(w, x, [batch, rows, length])
    y = w.operand([batch, length, columns], x.element)
    operands = [x, y, zero_point(w, x.element), zero_point(w, x.element)]
    total = "f32" if x.element == "f32" else "i32"
    return write(w, "matmul", operands, [batch, rows, columns], total)


@step(0)
def tosa_rescale(w, x):
    if x.element == "f32" or not x.shape or 0 in x.shape:
        return None
    count = x.shape[-1] if (per_channel := w.chance(0.5)) else 1
    multipliers = [w.random.randrange(1 << 30, 1 << 31) for _ in range(count)]
    shifts = [w.random.randint(31, 35) for _ in range(count)]
    factors = constant(w, multipliers, "i32", [count]), constant(w, shifts, "i8", [count])
    properties = (
        f"per_channel = {str(per_channel).lower()}, scale32 = true, input_unsigned = false, "
        f"output_unsigned = false, rounding_mode = {w.random.choice(['SINGLE', 'DOUBLE'])}_ROUND"
    )
    operands = [x, *factors, zero_point(w, x.element), zero_point(w, "i8")]
    return write(w, "rescale", operands, x.shape, "i8", properties)


@step(0)
def tosa_control(w, x):
    """Doubles the tensor in a loop, and then perhaps takes its absolute value."""
    if 0 in x.shape:
        return None
    count, i, y = constant(w, w.random.randrange(3), "i32", ()), w.name(), w.name()
    one, types = constant(w, 1, "i32", ()), f"{count.type}, {x.type}"
    _, x = w.write_like(
        f"""tosa.while_loop ({i} = {count.name}, {y} = {x.name}) : ({types}) -> ({types}) {{
          %more = tosa.greater_equal {i}, {one.name} : ({count.type}, {one.type}) -> tensor<i1>
          tosa.yield %more : tensor<i1>
        }} do {{
        ^bb0({i}: {count.type}, {y}: {x.type}):
          %left = tosa.sub {i}, {one.name} : ({count.type}, {one.type}) -> {count.type}
          %twice = tosa.add {y}, {y} : ({x.type}, {x.type}) -> {x.type}
          tosa.yield %left, %twice : {types}
        }}""",
        [count, x],
    )
    condition = w.write(f"tensor.from_elements {w.condition()} : tensor<i1>")
    return w.define(
        f"""tosa.cond_if {condition} : tensor<i1> -> RESULT {{
          %size = tosa.abs {x.name} : (RESULT) -> RESULT
          tosa.yield %size : RESULT
        }} else {{
          tosa.yield {typed([x])}
        }}""",
        *x[1:],
    )
