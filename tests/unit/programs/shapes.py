"""Steps that reshape, cut, pad and pack tensors."""

from math import prod

from programs.writer import joined, step


@step(3)
def expand(w, x):
    shape, dynamic, groups = [], [], []
    for size, hidden in zip(x.shape, x.dynamic, strict=True):
        factor = w.random.choice([n for n in range(1, size + 1) if size % n == 0] or [1])
        parts = [factor, size // factor] if w.chance(0.5) else [size]
        groups.append(list(range(len(shape), len(shape) + len(parts))))
        chosen = w.some(range(len(parts)), at_least=1) if hidden else []
        shape, dynamic = shape + parts, dynamic + [n in chosen for n in range(len(parts))]
    if len(shape) == len(x.shape):
        return None
    text = f"tensor.expand_shape {x.name} {groups} output_shape {w.mixed(shape, dynamic)}"
    return w.define(f"{text} : {x.type} into RESULT", shape, dynamic, x.element)


@step(3)
def collapse(w, x):
    groups = []
    for d in range(len(x.shape)):
        if groups and w.chance(0.5):
            groups[-1].append(d)
        else:
            groups.append([d])
    if len(groups) == len(x.shape):
        return None
    shape = [prod(x.shape[d] for d in group) for group in groups]
    dynamic = [any(x.dynamic[d] for d in group) for group in groups]
    text = f"tensor.collapse_shape {x.name} {groups} : {x.type} into RESULT"
    return w.define(text, shape, dynamic, x.element)


@step(2)
def pad(w, x):
    if not x.shape:
        return None
    low, high = ([w.random.choice([0, 0, 1, 2]) for _ in x.shape] for _ in range(2))
    hide_low, hide_high = w.hide(low), w.hide(high)
    shape = map(sum, zip(low, x.shape, high, strict=True))
    dynamic = map(any, zip(hide_low, x.dynamic, hide_high, strict=True))
    body = f"tensor.yield {w.scalar(x.element)} : {x.element}"
    if x.element != "f32" and w.chance(0.15):
        body = f"%n = arith.index_cast %i0 : index to {x.element} tensor.yield %n : {x.element}"
    head = f"tensor.pad {x.name} low{w.mixed(low, hide_low)} high{w.mixed(high, hide_high)}"
    arguments = joined(f"%i{d}: index" for d in range(len(x.shape)))
    return w.define(
        f"{head} {{ ^bb0({arguments}): {body} }} : {x.type} to RESULT",
        shape,
        dynamic,
        x.element,
    )


@step(4)
def extract_slice(w, x):
    if not x.shape or 0 in x.shape:
        return None
    offsets = [w.random.choice([0, w.random.randrange(n)]) for n in x.shape]
    strides = [w.random.choice([1, 1, 1, 2]) for _ in x.shape]
    most = [len(range(*each)) for each in zip(offsets, x.shape, strides, strict=True)]
    sizes = [w.random.choice([n, w.random.randint(w.chance(0.95), n)]) for n in most]
    dynamic = w.hide(sizes)
    box = f"{w.mixed(offsets)} {w.mixed(sizes, dynamic)} {w.mixed(strides)}"
    kept = [d for d, n in enumerate(sizes) if n != 1 or dynamic[d] or w.chance(0.6)]
    text = f"tensor.extract_slice {x.name}{box} : {x.type} to RESULT"
    return w.define(text, [sizes[d] for d in kept], [dynamic[d] for d in kept], x.element)


@step(2)
def insert_slice(w, x):
    if not x.shape or 0 in x.shape:
        return None
    sizes, dynamic = list(x.shape), list(x.dynamic)
    if w.chance(0.25):
        sizes.insert(d := w.random.randint(0, len(sizes)), 1)
        dynamic.insert(d, False)
    offsets = [w.random.choice([0, 0, 1]) for _ in sizes]
    strides = [w.random.choice([1, 1, 2]) for _ in sizes]
    ends = zip(offsets, sizes, strides, strict=True)
    whole = w.operand([o + (n - 1) * s + 1 + w.chance(0.3) for o, n, s in ends], x.element)
    box = f"{w.mixed(offsets)} {w.mixed(sizes, dynamic)} {w.mixed(strides)}"
    text = f"tensor.insert_slice {x.name} into {whole.name}{box} : {x.type} into RESULT"
    return w.define(text, *whole[1:])


@step(2)
def cast(w, x):
    dynamic = [w.chance(0.5) for _ in x.shape]
    return w.define(f"tensor.cast {x.name} : {x.type} to RESULT", x.shape, dynamic, x.element)


@step(1)
def concat(w, x):
    if not x.shape:
        return None
    d, more, shape = w.random.randrange(len(x.shape)), w.size(), list(x.shape)
    other = w.operand([*shape[:d], more, *shape[d + 1 :]], x.element)
    shape[d] += more
    parts = w.random.sample([x, other], 2)
    names, types = joined(part.name for part in parts), joined(part.type for part in parts)
    text = f"tensor.concat dim({d}) {names} : ({types}) -> RESULT"
    return w.define(text, shape, w.hide(shape), x.element)


@step(1)
def pack(w, x):
    """Into tiles, and often out of them again."""
    if not x.shape or 0 in x.shape:
        return None
    tiled, order = w.some(range(len(x.shape)), at_least=1)[:2], w.order(len(x.shape))
    tiles = {d: w.random.randint(1, 3) for d in tiled}
    outer = [-(-x.shape[d] // tiles.get(d, 1)) for d in order]
    sizes = joined(w.index(n) for n, d in zip(outer, order, strict=True) if x.dynamic[d])
    dynamic = [x.dynamic[d] for d in order] + [False] * len(tiles)
    dest = w.define(
        f"tensor.empty({sizes}) : RESULT", [*outer, *tiles.values()], dynamic, x.element
    )
    pads = any(x.shape[d] % tile for d, tile in tiles.items()) or w.chance(0.2)
    padding = f"padding_value({w.scalar(x.element)} : {x.element})" if pads else ""
    tiling = f"outer_dims_perm = {order} inner_dims_pos = {tiled}"
    tiling += f" inner_tiles = {list(tiles.values())}"
    packed = w.define(
        f"linalg.pack {x.name} {padding} {tiling} into {dest.name} : {x.type} -> RESULT",
        *dest[1:],
    )
    if w.chance(0.5):
        return packed
    dest = w.empty(x.shape, x.element)
    return w.define(
        f"linalg.unpack {packed.name} {tiling} into {dest.name} : {packed.type} -> RESULT",
        *dest[1:],
    )


@step(1)
def size_as_element(w, x):
    if not x.shape:
        return None
    position = w.constant(w.random.randrange(len(x.shape)))
    size = w.write(f"tensor.dim {x.name}, {position} : {x.type}")
    return w.with_element(x, w.convert(size, "index", x.element))


def inner_box(w, shape, whole):
    """The place of a part that has this shape, or that lacks the first of its dimensions."""
    sizes = [1] * (len(whole) - len(shape)) + list(shape)
    offsets = [w.random.randint(0, n - size) for n, size in zip(whole, sizes, strict=True)]
    return f"{w.mixed(offsets)} {sizes} {[1] * len(sizes)}"


@step(1)
def nested_insertions(w, x):
    """The first one adds a dimension, and most often fills its destination."""
    x = w.adapt(x, x.shape, x.element)
    for spare in w.chance(0.3), 1:
        shape = [1] * (not spare or w.chance(0.3)) + [n + spare for n in x.shape]
        whole = w.adapt(w.operand(shape, x.element), shape, x.element)
        text = f"tensor.insert_slice {x.name} into {whole.name}{inner_box(w, x.shape, shape)}"
        x = w.define(f"{text} : {x.type} into RESULT", *whole[1:])
    return x


@step(1)
def nested_slices(w, x):
    if len(x.shape) < 2 or 0 in x.shape:
        return None
    for _ in range(2):
        shape = [w.random.choice([n, w.random.randint(1, n)]) for n in x.shape[w.chance(0.5) :]]
        text = f"tensor.extract_slice {x.name}{inner_box(w, shape, x.shape)} : {x.type} to RESULT"
        x = w.define(text, shape, [False] * len(shape), x.element)
    return x


@step(0.5)
def add_unit_dimension(w, x):
    """By a reshape, which may undo the slice before it or be undone by the one after."""
    if not x.shape:
        return None
    shape, dynamic = (1, *x.shape), (False, *x.dynamic)
    groups = [[0, 1], *([d] for d in range(2, len(shape)))]
    text = f"tensor.expand_shape {x.name} {groups} output_shape {w.mixed(shape, dynamic)}"
    return w.define(f"{text} : {x.type} into RESULT", shape, dynamic, x.element)
