"""Steps that write the layers of exported networks, which `--optimize-for-cpu` fuses."""

from programs.structured import access, generic
from programs.writer import step


def arithmetic(x):
    """The names of its ops: add, subtract, multiply and maximum."""
    if x.element[0] == "f":
        return "addf", "subf", "mulf", "maximumf"
    return "addi", "subi", "muli", "maxsi"


def weights(w):
    def make(shape, element):
        literal = (
            w.numbers(shape, element).tolist() if 0 not in shape else 0 * w.numbers((), element)
        )
        text = f"arith.constant dense<{literal}> : RESULT"
        return w.define(text, shape, [False] * len(shape), element)

    return make


def zeros(w):
    def make(shape, element):
        init, zero = w.empty(shape, element), w.constant(0 * w.numbers((), element), element)
        text = f"linalg.fill ins({zero} : {element}) outs({init.name} : {init.type}) -> RESULT"
        return w.define(text, *init[1:])

    return make


def whole(x):
    return x, [f"d{d}" for d in range(len(x.shape))]


def combine(w, op, x, other):
    """`other` is an operand and its indices."""
    body = [f"%t = {op} %x0, %x1 : {x.element}", f"linalg.yield %t : {x.element}"]
    return generic(w, len(x.shape), [whole(x), other, whole(w.empty(x.shape, x.element))], body)


def product(w, x, make):
    """Sums over one dimension. The other factor may share some more, as a batch."""
    rank, (add, _, multiply, _) = len(x.shape), arithmetic(x)
    depth, extents = w.random.choice([rank - 1, w.random.randrange(rank)]), [*x.shape, w.size()]
    right = [d for d in range(rank) if d == depth or w.chance(0.25)] + [rank]
    w.random.shuffle(right)
    output = [d for d in range(rank + 1) if d != depth]
    factors = [whole(x), access(w, make, right, extents, x.element)][:: w.random.choice([1, -1])]
    body = [
        f"%p = arith.{multiply} %x0, %x1 : {x.element}",
        f"%t = arith.{add} %x2, %p : {x.element}",
        f"linalg.yield %t : {x.element}",
    ]
    init = access(w, zeros(w), output, extents, x.element)
    return generic(w, rank + 1, [*factors, init], body, [depth])


@step(1)
def linear(w, x):
    return product(w, x, weights(w)) if x.shape else None


@step(0.5)
def constant_operand(w, x):
    add = f"arith.{arithmetic(x)[0]}"
    first, second = (weights(w)(x.shape, x.element) for _ in range(2))
    return combine(w, add, x, whole(combine(w, add, first, whole(second))))


@step(0.5)
def batch_normalization(w, x):
    if not x.shape or x.element != "f32":
        return None
    x = linear(w, x)
    channel = [f"d{len(x.shape) - 1}"]
    for op, numbers in ("subf", (-1, 0, 3)), ("mulf", (-2, 0.5, 4)), ("addf", (-1, 0, 2)):
        literal = [float(w.random.choice(numbers)) for _ in range(x.shape[-1])]
        constant = w.define(
            f"arith.constant dense<{literal}> : RESULT", x.shape[-1:], [False], "f32"
        )
        x = combine(w, f"arith.{op}", x, (constant, channel))
    return x


@step(1)
def normalization(w, x):
    """Takes something of each row from all its elements."""
    if not (rank := len(x.shape)):
        return None
    add, subtract, _, maximum = arithmetic(x)
    kept = range(w.random.choice([rank - 1, w.random.randrange(rank)]))
    op = w.random.choice([add, maximum, subtract])
    body = [f"%t = arith.{op} %x0, %x1 : {x.element}", f"linalg.yield %t : {x.element}"]
    init, indices = access(w, zeros(w), kept, x.shape, x.element)
    found = generic(w, rank, [whole(x), (init, indices)], body, range(len(kept), rank))
    return combine(w, f"arith.{subtract}", x, (found, indices))


@step(0.5)
def attention(w, x):
    if not x.shape:
        return None
    return product(w, normalization(w, product(w, x, w.operand)), w.operand)


@step(0.3)
def activation(w, x):
    """Its result is rounded, so nothing is computed from it."""
    source = w.operand([w.size(), w.size()], "f32")
    body = [
        f"%t = math.{w.random.choice(['exp', 'erf', 'tanh'])} %x0 : f32",
        "linalg.yield %t : f32",
    ]
    w.keep(generic(w, 2, [whole(source), whole(w.empty(source.shape, "f32"))], body))
    w.tensors.pop()
    return x
