"""Steps that write vector ops. Their numbers are small integers, so every sum is exact."""

import math
from functools import partial, wraps

from programs.buffers import buffer_for, leave
from programs.writer import Value, joined, step

KINDS = ("add", "add", "minimumf", "maximumf", "maxnumf", "minnumf")
BOX = (3, 4, 5)


def vec(shape, element="f32"):
    return f"vector<{''.join(f'{size}x' for size in shape)}{element}>"


def part(shape):
    return vec(shape) if shape else "f32"


def affine_map(num_dims, results):
    dims = ", ".join(f"d{dim}" for dim in range(num_dims))
    return f"affine_map<({dims}) -> ({', '.join('0' if r is None else f'd{r}' for r in results)})>"


def vector_step(function):
    """Makes a step of `function(w)`, which gives a new vector and its shape."""

    @step(0.5)
    @wraps(function)
    def take(w, x):
        w.keep(x)
        return as_tensor(w, *function(w))

    return take


def zeros(w, shape):
    return f"[{joined([w.constant(0)] * len(shape))}]"


def as_tensor(w, name, shape):
    empty = w.empty(shape, "f32")
    if not shape:
        return w.with_element(empty, name)
    text = f"vector.transfer_write {name}, {empty.name}{zeros(w, shape)}"
    return w.define(f"{text} : {vec(shape)}, RESULT", *empty[1:])


def any_shape(w, *ranks):
    return [w.random.randint(1, 3) for _ in range(w.random.choice(ranks or (1, 2, 3)))]


def shuffled(w, items):
    return w.random.sample(list(items), len(items))


def value(w, shape):
    """An argument, a part of a tensor, or the result of an op that its user may fold."""
    if not shape:
        return w.scalar("f32")
    type, flat = vec(shape), [math.prod(shape)]
    match w.random.randrange(12):
        case 0:
            return w.constant(f"dense<{w.numbers(shape * w.chance(0.5), 'f32').tolist()}>", type)
        case 1:
            source = [w.random.choice([1, n]) for n in shape[w.random.randint(0, len(shape)) :]]
            return w.write(f"vector.broadcast {value(w, source)} : {part(source)} to {type}")
        case 2:
            return w.write(f"vector.shape_cast {value(w, flat)} : {vec(flat)} to {type}")
        case 3:
            order = shuffled(w, range(len(shape)))
            source = [shape[order.index(d)] for d in range(len(shape))]
            text = f"vector.transpose {value(w, source)}, {order}"
            return w.write(f"{text} : {vec(source)} to {type}")
        case 4 if len(shape) < 3:
            whole, row = [2, *shape], w.random.randrange(2)
            return w.write(f"vector.extract {value(w, whole)}[{row}] : {type} from {vec(whole)}")
        case 5 | 6:
            x = w.random.choice(w.tensors) if w.tensors else w.operand(shape, "f32")
            x = w.adapt(x, shape, "f32") if x.element != "f32" else w.operand(shape, "f32")
            text = f"vector.transfer_read {x.name}{zeros(w, shape)}, {w.scalar('f32')}"
            return w.write(f"{text} : {x.type}, {type}")
    return w.parameter(type, w.numbers(shape, "f32"))


def mask(w, shape):
    type, way = vec(shape, "i1"), w.random.randrange(4)
    if way == 0:
        return w.write(f"vector.constant_mask {[w.random.randint(1, n) for n in shape]} : {type}")
    if way == 1:
        sizes = ", ".join(w.index(w.random.randint(-1, size + 2)) for size in shape)
        return w.write(f"vector.create_mask {sizes} : {type}")
    return w.write(f"arith.cmpf oge, {value(w, shape)}, {value(w, shape)} : {vec(shape)}")


def maybe_masked(w, text, lanes, shape):
    if w.random.random() < 0.5:
        text = f"vector.mask {mask(w, lanes)} {{ {text} }} : {vec(lanes, 'i1')} -> {part(shape)}"
    return w.write(text), shape


@vector_step
def vector_broadcast(w):
    shape = any_shape(w)
    source = [w.random.choice([1, size]) for size in shape[w.random.randint(0, len(shape)) :]]
    return w.write(f"vector.broadcast {value(w, source)} : {part(source)} to {vec(shape)}"), shape


@vector_step
def vector_transpose(w):
    source = any_shape(w, 2, 3)
    order = shuffled(w, range(len(source)))
    shape = [source[dim] for dim in order]
    return w.write(
        f"vector.transpose {value(w, source)}, {order} : {vec(source)} to {vec(shape)}"
    ), shape


@vector_step
def vector_shape_cast(w):
    a, b, c = any_shape(w, 3)
    source, shape = w.random.sample(
        [[a, b, c, 2], [2 * a, b * c], [b, 2 * c, a], [1, 2 * a * b, c]], 2
    )
    return w.write(f"vector.shape_cast {value(w, source)} : {vec(source)} to {vec(shape)}"), shape


@vector_step
def vector_slices(w):
    whole = [size + 1 for size in any_shape(w)]
    sizes = [w.random.randint(1, size) for size in whole]
    ones, source = [1] * len(whole), value(w, whole)
    first, second = (
        [w.random.randint(0, n - m) for n, m in zip(whole, sizes, strict=True)] for _ in "12"
    )
    piece = w.write(
        f"vector.extract_strided_slice {source} {{offsets = {first}, sizes = {sizes}, "
        f"strides = {ones}}} : {vec(whole)} to {vec(sizes)}"
    )
    return w.write(
        f"vector.insert_strided_slice {piece}, {value(w, whole)} "
        f"{{offsets = {second}, strides = {ones}}} : {vec(sizes)} into {vec(whole)}"
    ), whole


@vector_step
def vector_move(w):
    shape = any_shape(w)
    depth = w.random.randint(1, len(shape))
    first, second = (
        ", ".join(w.random.choice([str, w.index])(w.random.randrange(n)) for n in shape[:depth])
        for _ in "12"
    )
    inner, whole = part(shape[depth:]), vec(shape)
    piece = w.write(f"vector.extract {value(w, shape)}[{first}] : {inner} from {whole}")
    return w.write(
        f"vector.insert {piece}, {value(w, shape)}[{second}] : {inner} into {whole}"
    ), shape


@vector_step
def vector_shuffle(w):
    inner = any_shape(w, 0, 1)
    lhs, rhs, shape = ([w.random.randint(1, 3), *inner] for _ in "123")
    mask = [w.random.randrange(lhs[0] + rhs[0]) for _ in range(shape[0])]
    return w.write(
        f"vector.shuffle {value(w, lhs)}, {value(w, rhs)} {mask} : {vec(lhs)}, {vec(rhs)}"
    ), shape


@vector_step
def vector_interleave(w):
    half = any_shape(w)
    shape = [*half[:-1], 2 * half[-1]]
    halves = w.name()
    w.lines.append(
        f"{halves}:2 = vector.deinterleave {value(w, shape)} : {vec(shape)} -> {vec(half)}"
    )
    return w.write(f"vector.interleave {halves}#1, {halves}#0 : {vec(half)} -> {vec(shape)}"), shape


@vector_step
def vector_elements(w):
    shape, elements = any_shape(w), w.name()
    size = math.prod(shape)
    w.lines.append(f"{elements}:{size} = vector.to_elements {value(w, shape)} : {vec(shape)}")
    listed = ", ".join(f"{elements}#{w.random.randrange(size)}" for _ in range(size))
    return w.write(f"vector.from_elements {listed} : {vec(shape)}"), shape


@vector_step
def vector_multi_reduction(w):
    source = any_shape(w)
    dims = sorted(w.random.sample(range(len(source)), w.random.randint(1, len(source))))
    shape = [size for dim, size in enumerate(source) if dim not in dims]
    operands = f"<{w.random.choice(KINDS)}>, {value(w, source)}, {value(w, shape)}"
    return maybe_masked(
        w,
        f"vector.multi_reduction {operands} {dims} : {vec(source)} to {part(shape)}",
        source,
        shape,
    )


@vector_step
def vector_scan(w):
    shape, results = any_shape(w, 2, 3), w.name()
    dim, inclusive = w.random.randrange(len(shape)), w.random.choice(["true", "false"])
    kept = shape[:dim] + shape[dim + 1 :]
    w.lines.append(
        f"{results}:2 = vector.scan <add>, {value(w, shape)}, {value(w, kept)} "
        f"{{inclusive = {inclusive}, reduction_dim = {dim}}} : {vec(shape)}, {vec(kept)}"
    )
    w.keep(Value(f"{results}#1", vec(kept)))
    return f"{results}#0", shape


@vector_step
def vector_outer_product(w):
    shape = any_shape(w, 1, 2)
    operands = ", ".join(map(partial(value, w), (shape[:1], shape[1:], shape)))
    kind, types = w.random.choice(KINDS), f"{vec(shape[:1])}, {part(shape[1:])}"
    text = f"vector.outerproduct {operands} {{kind = #vector.kind<{kind}>}} : {types}"
    return maybe_masked(w, text, shape, shape)


@vector_step
def vector_contract(w):
    """A role says which of lhs, rhs and the result a loop indexes."""
    roles = w.random.choice([["lr"], ["lo", "lr"], ["lr", "ro"], *[["lo", "ro", "lr"]] * 3])
    roles = [*roles, *w.random.choice([[], [], ["lro"], ["lr"]])]
    sizes = any_shape(w, len(roles))
    loops = [shuffled(w, [i for i, role in enumerate(roles) if side in role]) for side in "lro"]
    lhs, rhs, shape = ([sizes[loop] for loop in each] for each in loops)
    maps = ", ".join(affine_map(len(roles), each) for each in loops)
    iterators = ", ".join('"parallel"' if "o" in role else '"reduction"' for role in roles)
    operands = ", ".join(map(partial(value, w), (lhs, rhs, shape)))
    text = (
        f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{iterators}], "
        f"kind = #vector.kind<{w.random.choice(['add'] * 4 + ['maxnumf'])}>}} "
        f"{operands} : {vec(lhs)}, {vec(rhs)} into {part(shape)}"
    )
    return maybe_masked(w, text, sizes, shape)


def transfer(w, box, dims):
    """The vector's shape, its place in the box, and the text that follows the operands."""
    shape, starts = any_shape(w, len(dims)), [w.random.randrange(size) for size in BOX]
    in_bounds = [
        dim is None or (starts[dim] + size <= BOX[dim] and w.chance(0.7))
        for dim, size in zip(dims, shape, strict=True)
    ]
    lanes = [shape[dims.index(dim)] for dim in range(3) if dim in dims]
    masked = f", {mask(w, lanes)}" if lanes and w.chance(0.5) else ""
    options = f"in_bounds = {str(in_bounds).lower()}, permutation_map = {affine_map(3, dims)}"
    return shape, f"{box.name}[{joined(map(w.index, starts))}]", f"{masked} {{{options}}}"


@step(1)
def vector_read(w, x):
    box = buffer_for(w, x, BOX, "f32") if w.chance(0.7) else w.operand(BOX, "f32")
    dims = w.random.sample([0, 1, 2, None, None], w.random.randint(1, 3))
    shape, place, rest = transfer(w, box, dims)
    text = f"vector.transfer_read {place}, {w.scalar('f32')}{rest} : {box.type}, {vec(shape)}"
    w.keep(x)
    return as_tensor(w, w.write(text), shape)


@step(1)
def vector_write(w, x):
    box = buffer_for(w, x, BOX, "f32")
    shape, place, rest = transfer(w, box, w.random.sample(range(3), w.random.randint(1, 3)))
    operands = f"{value(w, shape)}, {place}{rest}"
    w.lines.append(f"vector.transfer_write {operands} : {vec(shape)}, {box.type}")
    return leave(w, box, x)


@step(0.5)
def vector_gather(w, x):
    row, shape = buffer_for(w, x, [12], "f32", unit_stride=True), any_shape(w, 1, 2)
    offsets = w.parameter(vec(shape, "i32"), abs(w.numbers(shape, "i32")))
    types = f"{row.type}, {vec(shape, 'i32')}, {vec(shape, 'i1')}, {vec(shape)}"
    operands = f"{row.name}[{w.index(5)}] [{offsets}], {mask(w, shape)}, {value(w, shape)}"
    w.keep(x)
    return as_tensor(w, w.write(f"vector.gather {operands} : {types} into {vec(shape)}"), shape)


@step(0.5)
def vector_load_and_store(w, x):
    box, shape = buffer_for(w, x, (4, 4, 5), "f32", unit_stride=True), any_shape(w)
    first, second = (w.position([2, 2, 2]) for _ in "12")
    loaded = w.write(f"vector.load {box.name}{first} : {box.type}, {vec(shape)}")
    w.lines.append(
        f"vector.maskedstore {box.name}{second}, {mask(w, shape)}, {loaded} "
        f": {box.type}, {vec(shape, 'i1')}, {vec(shape)}"
    )
    return leave(w, box, x)


@step(0.5)
def masked_transfers(w, x):
    """Copies a part of one buffer to another, under masks that are ops of their own."""
    source, target = (buffer_for(w, x, (4, 4), "f32") for _ in "12")
    shape = any_shape(w, 2)
    type, lanes, place = vec(shape), vec(shape, "i1"), w.position((3, 3))
    read = f"vector.transfer_read {source.name}{place}, {w.scalar('f32')} : {source.type}, {type}"
    row = w.write(f"vector.mask {mask(w, shape)} {{ {read} }} : {lanes} -> {type}")
    write = (
        f"vector.transfer_write {row}, {target.name}{w.position((3, 3))} : {type}, {target.type}"
    )
    w.lines.append(f"vector.mask {mask(w, shape)} {{ {write} }} : {lanes}")
    return leave(w, target, x)


@step(1)
def transfers_in_loops(w, x):
    """Two nested loops that read and update rows of two buffers, at times in each other's way."""
    buffers = [buffer_for(w, x, [12], "i32") for _ in "12"]
    zero, one, two, *starts = map(w.constant, (0, 1, 2, 0, 0, 4, 4, 10))
    count, type, unit = w.index(w.random.randrange(4)), "vector<4xi32>", w.constant(1, "i32")
    starts, ones = [*starts, two, count], w.constant("dense<1>", type)
    for depth, end in enumerate([two, w.random.choice([two, count])]):
        starts.append(w.name())
        w.lines.append(f"scf.for {starts[-1]} = {zero} to {end} step {one} {{")
        for _ in range(w.random.randint(0, 2) + depth):
            base, start = w.random.choice(buffers), w.random.choice(starts)
            row = w.write(
                f"vector.transfer_read {base.name}[{start}], {unit} : {base.type}, {type}"
            )
            row = w.write(f"arith.addi {row}, {ones} : {type}")
            if w.chance(0.12):
                w.lines.append(f"memref.store {unit}, {base.name}[{start}] : {base.type}")
            base = buffers[1] if w.chance(0.25) else base
            w.lines.append(
                f"vector.transfer_write {row}, {base.name}[{start}] : {type}, {base.type}"
            )
    w.lines.append("} }")
    w.keep(leave(w, buffers[0], x))
    return leave(w, buffers[1], x)
