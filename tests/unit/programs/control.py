"""Steps that update tensors and read them again, and that put other steps in regions and calls.

A buffer that is reused too eagerly, freed too early or not freed at all shows when these run.
"""

from copy import copy

from programs.buffers import View, to_buffer, to_tensor
from programs.structured import named
from programs.writer import ARITHMETIC, MAX_DEPTH, Value, joined, step, typed

UPDATES = ["insert", "fill", "combine", "update_row", "move_row", "select"]


def alike(w, x):
    """A tensor in scope of the same type and size, most often a recent one."""
    found = [each for each in [*w.tensors, x] if each[1:] == x[1:]]
    if len(set(found)) == 1 and w.chance(0.7):
        return w.adapt(w.operand(x.shape, x.element), x.shape, x.element, x.dynamic)
    return w.random.choice(found + found[-2:])


@step(1)
def insert(w, x):
    if 0 in x.shape:
        return None
    source = alike(w, x)
    return w.with_element(
        x, w.write(f"tensor.extract {source.name}{w.position(x.shape)} : {x.type}")
    )


@step(1)
def fill(w, x):
    w.keep(x)
    return named(w, "fill", [Value(w.scalar(x.element), x.element)], x)


@step(1)
def combine(w, x):
    return named(w, "add", [x, alike(w, x)], alike(w, x))


@step(1)
def select(w, x):
    return w.define(f"arith.select {w.condition()}, {x.name}, {alike(w, x).name} : RESULT", *x[1:])


@step(1)
def arithmetic_on_tensors(w, x):
    operator = w.random.choice(ARITHMETIC[x.element[0]])
    return w.define(f"arith.{operator} {x.name}, {alike(w, x).name} : RESULT", *x[1:])


def row_box(w, x, row=None):
    row = row or w.index(w.random.randrange(x.shape[0]))
    sizes, rank = w.mixed([1, *x.shape[1:]], [False, *x.dynamic[1:]]), len(x.shape)
    return f"[{joined([row] + [0] * (rank - 1))}] {sizes} {[1] * rank}"


def row_of(w, x, box):
    text = f"tensor.extract_slice {x.name}{box} : {x.type} to RESULT"
    return w.define(text, (1, *x.shape[1:]), (False, *x.dynamic[1:]), x.element)


def with_row(w, x, row, box):
    return w.define(
        f"tensor.insert_slice {row.name} into {x.name}{box} : {row.type} into RESULT", *x[1:]
    )


def added_row(w, x, box):
    old = row_of(w, x, box)
    return named(w, "add", [row_of(w, alike(w, x), row_box(w, x)), old], old)


@step(1)
def update_row(w, x):
    if not x.shape or 0 in x.shape:
        return None
    box = row_box(w, x)
    return with_row(w, x, added_row(w, x, box), box)


@step(1)
def move_row(w, x):
    if not x.shape or 0 in x.shape:
        return None
    return with_row(w, x, row_of(w, alike(w, x), row_box(w, x)), row_box(w, x))


# Regions. Each passes on two tensors of one type.


def inner_steps(w, x, most=2):
    """Some steps that end in the type that they start from."""
    names = UPDATES + w.palette * (w.depth <= MAX_DEPTH and w.chance(0.6))
    return w.adapt(w.wander(x, 0, most, names), x.shape, x.element, x.dynamic)


def body(w, x, end="scf.yield", arguments=(), first=()):
    with w.scope():
        w.tensors += arguments
        last = inner_steps(w, w.random.choice(arguments or [x]))
        w.lines.append(f"{end} {typed([*first, *w.random.sample([last, alike(w, last)], 2)])} }}")


def either(w, results):
    w.tensors += results
    if w.chance(0.5):
        w.keep(results[1])
    return results[0]


def two_like(w, x):
    return [x._replace(name=w.name()) for _ in range(2)]


@step(2)
def choose(w, x):
    results = w.write_like(f"scf.if {w.condition()} -> ({x.type}, {x.type}) {{", [x, x])
    body(w, x)
    w.lines.append("else {")
    body(w, x)
    return either(w, results)


@step(1)
def switch(w, x):
    selector = w.index(w.random.choice([2, 2, 0, -1]))
    results = w.write_like(f"scf.index_switch {selector} -> {x.type}, {x.type}", [x, x])
    for case in "case 2 {", "default {":
        w.lines.append(case)
        body(w, x)
    return either(w, results)


@step(3)
def loop(w, x):
    lower, upper, stride = (w.index(w.random.choice(n)) for n in ([0, 0, 1], range(4), [1, 1, 2]))
    own = two_like(w, x)
    carried = f"iter_args({own[0].name} = {x.name}, {own[1].name} = {alike(w, x).name})"
    head = f"scf.for {w.name()} = {lower} to {upper} step {stride} {carried}"
    results = w.write_like(f"{head} -> ({x.type}, {x.type}) {{", [x, x])
    body(w, x, arguments=own)
    return either(w, results)


@step(1)
def repeat(w, x):
    zero, one, count = map(w.index, (0, 1, w.random.randrange(3)))
    counter, again = Value(w.name(), "index"), Value(w.name(), "index")
    before, after, types = two_like(w, x), two_like(w, x), f"(index, {x.type}, {x.type})"
    carried = f"{counter.name} = {zero}, {before[0].name} = {x.name}"
    carried += f", {before[1].name} = {alike(w, x).name}"
    _, *results = w.write_like(f"scf.while ({carried}) : {types} -> {types} {{", [counter, x, x])
    more = w.write(f"arith.cmpi ult, {counter.name}, {count} : index")
    body(w, x, f"scf.condition({more})", before, [counter])
    w.lines.append(f"do {{ ^bb0({joined(f'{v.name}: {v.type}' for v in (again, *after))}):")
    following = w.write_like(f"arith.addi {again.name}, {one} : index", [again])
    body(w, x, "scf.yield", after, following)
    return either(w, results)


@step(1)
def spread(w, x):
    if not x.shape or 0 in x.shape:
        return None
    row, shared = w.name(), x._replace(name=w.name())
    head = f"scf.forall ({row}) in ({w.mixed(x.shape[:1])[1:-1]})"
    [result] = w.write_like(f"{head} shared_outs({shared.name} = {x.name}) -> {x.type} {{", [x])
    with w.scope():
        box = row_box(w, x, row)
        old, other = row_of(w, shared, box), inner_steps(w, x, 1)
        new = named(w, "add", [row_of(w, other, row_box(w, x)), old], old)
    insertion = f"{new.name} into {shared.name}{box} : {new.type} into {x.type}"
    w.lines.append(f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {insertion} }} }}")
    return result


@step(1)
def branch(w, x):
    results = w.write_like(f"scf.execute_region -> ({x.type}, {x.type}) {{", [x, x])
    passed, met = two_like(w, x)
    with w.scope():
        edges = f"^side({typed([x])}), ^end({typed([alike(w, x)])})"
        w.lines += [f"cf.cond_br {w.condition()}, {edges}", f"^side({passed.name}: {x.type}):"]
        with w.scope():
            w.lines.append(f"cf.br ^end({typed([inner_steps(w, passed)])})")
        w.lines.append(f"^end({met.name}: {x.type}):")
        body(w, x, arguments=[met])
    return either(w, results)


def callee(w, x, on_buffers):
    """Writes a function of two tensors or buffers. Gives its name, type, operands and results."""
    given, inner = [x, alike(w, x)], copy(w)
    if on_buffers:
        given = [to_buffer(w, each, plain=True) for each in given]
    inner.start_function(takes_tensors=not on_buffers)
    inner.depth += 1
    own = [each._replace(name=inner.parameter(each.type, None)) for each in given]
    inner.tensors += [to_tensor(inner, each) for each in own] if on_buffers else own
    last = inner.wander(inner.tensors[0], 0, 3, UPDATES + w.palette * 2 * (w.depth < MAX_DEPTH))
    results = [last, w.random.choice(inner.tensors)]
    if on_buffers:
        results = [to_buffer(inner, each, plain=True) for each in results]
    results += [v for v in inner.kept if inner.takes_tensors or "tensor" not in v.type]
    others = zip(inner.parameters[2:], inner.inputs[2:], strict=True)
    operands = [each.name for each in given] + [w.parameter(v.type, array) for v, array in others]
    type = " -> ".join(f"({joined(v.type for v in each)})" for each in (inner.parameters, results))
    head = "private @NAME" if w.chance(0.8) else "@NAME"
    return w.symbol(inner.function(head, results)), type, joined(operands), results


def called(w, text, models):
    results = w.write_like(text, models)
    for each in results[2:]:
        w.keep(each)
    return either(w, [to_tensor(w, v) if isinstance(v, View) else v for v in results[:2]])


@step(3)
def call(w, x):
    name, type, operands, results = callee(w, x, on_buffers=w.chance(0.2))
    return called(w, f"func.call {name}({operands}) : {type}", results)


@step(1)
def call_indirectly(w, x):
    name, type, operands, results = callee(w, x, on_buffers=True)  # or it cannot be bufferized
    function = w.write(f"func.constant {name} : {type}")
    if w.chance(0.5):  # which no fold sees through
        twin = w.symbol(w.symbols[name].replace(name, "@NAME", 1))
        twin = w.write(f"func.constant {twin} : {type}")
        function = w.write(f"arith.select {w.condition()}, {function}, {twin} : {type}")
    return called(w, f"func.call_indirect {function}({operands}) : {type}", results)
