"""Strided views that hold copies of tensors, and steps that work on them."""

from math import prod
from typing import NamedTuple

from programs.writer import Tensor, joined, step


class View(NamedTuple):
    name: str
    shape: tuple
    dynamic: tuple
    element: str
    layout: tuple = ()  # the offset and the strides, each a number or "?"; nothing if row-major
    whole: "View | None" = None  # the allocation that it is a part of

    @property
    def type(self):
        plain = Tensor(*self[:4]).type.replace("tensor", "memref")
        if not self.layout:
            return plain
        offset, *strides = self.layout
        return f"{plain[:-1]}, strided<[{joined(strides)}], offset: {offset}>>"


def define(w, text, like):
    return like._replace(name=w.write(text.replace("RESULT", like.type)))


def allocate(w, shape, dynamic, element):
    sizes = joined(w.index(n) for n, hidden in zip(shape, dynamic, strict=True) if hidden)
    buffer = define(w, f"memref.alloc({sizes}) : RESULT", View("", shape, dynamic, element))
    return buffer._replace(whole=buffer)


def allocate_view(w, x, unit_stride):
    """A part of a larger buffer, whose rows are seldom adjacent."""
    offsets = [w.random.choice([0, 0, 1]) for _ in x.shape]
    steps = [w.random.choice([1, 1, 2]) for _ in x.shape]
    hide_offsets, hide_steps = w.hide(offsets), list(w.hide(steps))
    if unit_stride:
        steps[-1], hide_steps[-1] = 1, False
    shape = tuple(o + max(n, 1) * s for o, n, s in zip(offsets, x.shape, steps, strict=True))
    whole = allocate(w, shape, (False,) * len(shape), x.element)
    filler = w.scalar(x.element)
    w.lines.append(f"linalg.fill ins({filler} : {x.element}) outs({whole.name} : {whole.type})")
    pitches = [prod(shape[d + 1 :]) for d in range(len(shape))]
    offset = "?" if any(hide_offsets) else sum(map(prod, zip(offsets, pitches, strict=True)))
    strides = ["?" if h else s * p for h, s, p in zip(hide_steps, steps, pitches, strict=True)]
    box = w.mixed(offsets, hide_offsets) + w.mixed(x.shape, x.dynamic) + w.mixed(steps, hide_steps)
    text = f"memref.subview {whole.name}{box} : {whole.type} to RESULT"
    return define(w, text, View(*x, (offset, *strides), whole))


def to_buffer(w, x, plain=False, unit_stride=False):
    plain = plain or not x.shape or prod(x.shape) > 100 or w.chance(0.4)
    view = allocate(w, *x[1:]) if plain else allocate_view(w, x, unit_stride)
    w.lines.append(
        f"bufferization.materialize_in_destination {x.name} in writable {view.name}"
        f" : ({x.type}, {view.type}) -> ()"
    )
    return view


def to_tensor(w, view):
    """After this, nothing may touch the buffer."""
    text = f"bufferization.to_tensor {view.name} restrict {'writable' * w.chance(0.5)}"
    return w.define(f"{text} : {view.type} to RESULT", *view[1:4])


def buffer_for(w, x, shape, element, plain=False, unit_stride=False):
    """An argument, or a new buffer with the elements of `x`. Give it to `leave` in the end."""
    dynamic = (False,) * len(shape) if plain else w.hide(shape)
    if w.chance(0.4):
        return to_buffer(w, w.adapt(x, shape, element, dynamic), plain, unit_stride)
    view = View("", tuple(shape), dynamic, element)
    if not plain and not any(dynamic) and w.chance(0.5):
        pitches = [prod(n + 1 for n in shape[d + 1 :]) for d in range(len(shape))]
        view = view._replace(layout=(3, *pitches))
    return view._replace(name=w.parameter(view.type, w.numbers(shape, element)))


def leave(w, view, x):
    """The tensor to go on with. What surrounds a view is seen too, in case it was written to."""
    return to_tensor(w, view.whole) if view.whole else x


def move_element(w, source, target):
    loaded = w.write(f"memref.load {source.name}{w.position(source.shape)} : {source.type}")
    w.lines.append(
        f"memref.store {loaded}, {target.name}{w.position(target.shape)} : {target.type}"
    )


@step(1)
def copy_between_views(w, x):
    source, target = to_buffer(w, x), to_buffer(w, w.operand(x.shape, x.element))
    w.lines.append(f"memref.copy {source.name}, {target.name} : {source.type} to {target.type}")
    return leave(w, target, x)


@step(2)
def chain_of_views(w, x):
    """Moves elements between views of one buffer, each made from the one before."""
    if not x.shape or 0 in x.shape:
        return None
    views = [to_buffer(w, x)]
    for _ in range(w.random.randint(1, 3)):
        views.append(w.random.choice([subview, subview, transposed, flattened])(w, views[-1]))
        move_element(w, w.random.choice(views), views[-1])
        move_element(w, views[-1], w.random.choice(views))
    return leave(w, views[0], x)


def any_layout(w, view):
    loose = view._replace(layout=("?",) * (len(view.shape) + 1))
    return define(w, f"memref.cast {view.name} : {view.type} to RESULT", loose)


def subview(w, view):
    view = any_layout(w, view)
    offsets = [w.random.randrange(n) for n in view.shape]
    steps = [w.random.choice([1, 2]) for _ in view.shape]
    shape = tuple(len(range(*each)) for each in zip(offsets, view.shape, steps, strict=True))
    part = view._replace(shape=shape, dynamic=w.hide(shape))
    box = w.mixed(offsets) + w.mixed(shape, part.dynamic) + w.mixed(steps)
    return define(w, f"memref.subview {view.name}{box} : {view.type} to RESULT", part)


def transposed(w, view):
    view, dims = any_layout(w, view), [f"d{d}" for d in range(len(view.shape))]
    text = f"memref.transpose {view.name} ({joined(dims)}) -> ({joined(dims[::-1])})"
    turned = view._replace(shape=view.shape[::-1], dynamic=view.dynamic[::-1])
    return define(w, f"{text} : {view.type} to RESULT", turned)


def flattened(w, view):
    if view.layout or len(view.shape) < 2:
        return view
    flat = view._replace(shape=(prod(view.shape),), dynamic=(any(view.dynamic),))
    groups = [list(range(len(view.shape)))]
    return define(w, f"memref.collapse_shape {view.name} {groups} : {view.type} into RESULT", flat)


@step(0.5)
def reshape_by_sizes(w, x):
    buffer = to_buffer(w, w.adapt(x, [6], x.element), plain=True)
    sizes = w.write("memref.alloca() : memref<2xindex>")
    for position, size in enumerate((2, 3)):
        place = f"{sizes}[{w.constant(position)}]"
        w.lines.append(f"memref.store {w.index(size)}, {place} : memref<2xindex>")
    text = f"memref.reshape {buffer.name}({sizes}) : ({buffer.type}, memref<2xindex>) -> RESULT"
    move_element(w, define(w, text, View("", (2, 3), w.hide((2, 3)), x.element)), buffer)
    return to_tensor(w, buffer)


@step(0.5)
def reallocate(w, x):
    old, new = w.size(), w.size()
    buffer = to_buffer(w, w.adapt(x, [old], x.element, [True]), plain=True)
    grown = define(w, f"memref.realloc {buffer.name}({w.index(new)}) : RESULT to RESULT", buffer)
    scalar = w.write(f"memref.load {grown.name}{w.position([min(old, new)])} : {grown.type}")
    w.lines.append(f"memref.dealloc {grown.name} : {grown.type}")
    return w.with_element(x, scalar)


@step(0.5)
def scratch_in_loop(w, x):
    """A buffer that one iteration fills and reads, and that none passes on."""
    zero, count, one = map(w.index, (0, w.random.randint(0, 3), 1))
    total, counter, like = w.name(), w.name(), View("", (2,), w.hide([2]), "index")
    head = f"scf.for {counter} = {zero} to {count} step {one} iter_args({total} = {one})"
    result = w.write(f"{head} -> index {{")
    scratch = allocate(w, *like[1:4])
    w.lines.append(f"linalg.fill ins({counter} : index) outs({scratch.name} : {scratch.type})")
    loaded = w.write(f"memref.load {scratch.name}[{one}] : {scratch.type}")
    w.lines.append(f"scf.yield {w.write(f'arith.addi {total}, {loaded} : index')} : index }}")
    return w.with_element(x, w.convert(result, "index", x.element))
