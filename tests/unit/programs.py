"""Seeded random programs on tensors, with inputs on which they are defined.

`generate(seed)` gives one. PYOPT_PROGRAMS sets how many the property tests try, and
PYOPT_FIRST_SEED where they start.
"""

import os
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np

from pyopt.dialects import bufferization, linalg, memref, shaped
from pyopt.ir.registry import all_ops
from pyopt.ir.source import Source
from pyopt.ir.types import DYNAMIC, MemRefType, TensorType
from pyopt.rewrite import Rewriter
from pyopt.syntax.parser import parse_source

ARITHMETIC = {
    "i": ["addi", "subi", "muli", "maxsi", "minui", "xori"],
    "f": ["addf", "subf", "mulf", "maximumf"],
}
CONVERSIONS = {("i8", "i32"): "extsi", ("i32", "i8"): "trunci", ("i8", "f32"): "sitofp"}
WINDOW_OPS = [
    op for op in all_ops().values() if issubclass(op, linalg.Convolution | linalg.Pooling)
]
MAX_ELEMENTS = 3000


def seeds(default):
    first = int(os.environ.get("PYOPT_FIRST_SEED", 0))
    return range(first, first + int(os.environ.get("PYOPT_PROGRAMS", default)))


def parse(text):
    return parse_source(Source(text.encode()), allow_unregistered=True)


class Program(NamedTuple):
    text: str  # of a function @main
    inputs: list


class Tensor(NamedTuple):
    name: str
    shape: tuple  # at run time
    dynamic: tuple  # whether the type hides each size
    element: str

    @property
    def type(self):
        sizes = (
            "?" if hidden else size for size, hidden in zip(self.shape, self.dynamic, strict=True)
        )
        return f"tensor<{''.join(f'{size}x' for size in sizes)}{self.element}>"


def generate(seed):
    writer = Writer(Random(seed))
    return writer.program()


def move_to_buffers(module):
    """Make every structured op work on copies of its tensors in new memrefs."""
    for op in module.walk(linalg.StructuredOp):
        rewriter = Rewriter.at(op)
        operands = [copy_to_buffer(each, rewriter) for each in op.operands]
        inits = rewriter.insert(op.with_operands(operands)).inits
        pairs = zip(inits, op.result_types, strict=True)
        rewriter.replace(
            op, [rewriter.emit(bufferization.ToTensor.create(*pair)) for pair in pairs]
        )


def copy_to_buffer(value, builder):
    if not isinstance(type := value.type, TensorType):
        return value
    sizes = [shaped.size_of(builder, value, d) for d, n in enumerate(type.shape) if n == DYNAMIC]
    sizes = [builder.constant(size) if isinstance(size, int) else size for size in sizes]
    buffer = builder.emit(
        memref.Alloc.build(dynamic_sizes=sizes, result=MemRefType(type.shape, type.element))
    )
    builder.insert(
        bufferization.MaterializeInDestination.build(source=value, dest=buffer, writable=True)
    )
    return buffer


def joined(items):
    return ", ".join(map(str, items))


def typed(tensors):
    return f"{joined(each.name for each in tensors)} : {joined(each.type for each in tensors)}"


class Writer:
    """Each step takes a tensor and writes some ops that make another from it."""

    def __init__(self, random):
        self.random = random
        self.dynamism = random.choice([0, 0, 0.3, 0.8])
        self.parameters, self.inputs, self.lines, self.tensors = [], [], [], []

    def program(self):
        element = self.random.choice(["i32", "i32", "f32", "f32", "i8"])
        steps = {
            self.elementwise: 10, self.named_elementwise: 2, self.odd_read: 2, self.odd_write: 1,
            self.reduction: 2, self.convert: 1, self.matmul: 1, self.window_op: 2,
            self.transpose: 1, self.broadcast: 1, self.expand: 3, self.collapse: 3,
            self.pad: 2, self.extract_slice: 4, self.insert_slice: 2, self.cast: 2,
            self.concat: 1, self.pack: 1, self.loop: 1,
        }  # fmt: skip
        if self.chance(0.5):  # with few kinds of step, each kind meets the others more often
            steps = dict.fromkeys(self.random.choices(list(steps), list(steps.values()), k=3), 1)
        if self.chance(0.25):
            value = self.convolution(element)
        else:
            value = self.operand([self.size() for _ in range(self.random.randint(1, 3))], element)
        for step in self.random.choices(
            list(steps), list(steps.values()), k=self.random.randint(2, 6)
        ):
            if prod(value.shape) <= MAX_ELEMENTS and len(value.shape) <= 5:
                value = step(value) or value
                self.tensors.append(value)
        results = [
            value,
            *self.random.sample(self.tensors, self.chance(0.25) and bool(self.tensors)),
        ]
        head = f"func.func @main({joined(self.parameters)}) -> ({joined(r.type for r in results)})"
        body = "".join(f"  {line}\n" for line in [*self.lines, f"return {typed(results)}"])
        return Program(f"{head} {{\n{body}}}\n", self.inputs)

    # Pieces.

    def chance(self, probability):
        return self.random.random() < probability

    def size(self):
        return self.random.choice([1, 1, 2, 3, 4, 4, 5, 6])

    def some(self, items, at_least=0):
        """A random selection, in random order."""
        return self.random.sample(items, self.random.randint(at_least, len(items)))

    def hide(self, shape):
        return tuple(self.chance(self.dynamism) for _ in shape)

    def write(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def define(self, text, shape, dynamic, element):
        """`RESULT` in the text stands for the new tensor's type."""
        result = Tensor("", tuple(shape), tuple(dynamic), element)
        return result._replace(name=self.write(text.replace("RESULT", result.type)))

    def parameter(self, type, array):
        self.parameters.append(f"%a{len(self.inputs)}: {type}")
        self.inputs.append(array)
        return f"%a{len(self.inputs) - 1}"

    def numbers(self, shape, element):
        limit = 100 if element == "i8" else 4
        numbers = [self.random.randint(-limit, limit) for _ in range(prod(shape))]
        return np.array(numbers, float if element == "f32" else int).reshape(shape)

    def scalar(self, element):
        number = self.numbers((), element)
        if self.chance(0.3):
            return self.parameter(element, number)
        return self.write(f"arith.constant {number} : {element}")

    def index(self, number):
        """A value that is this number, more or less plainly."""
        dims = [(t, d) for t in self.tensors for d, size in enumerate(t.shape) if size == number]
        if dims and self.chance(0.6):
            tensor, dim = self.random.choice(dims)
            position = self.write(f"arith.constant {dim} : index")
            return self.write(f"tensor.dim {tensor.name}, {position} : {tensor.type}")
        if self.chance(0.5):
            return self.parameter("index", np.array(number))
        return self.write(f"arith.constant {number} : index")

    def mixed(self, numbers, dynamic=None):
        pairs = zip(numbers, self.hide(numbers) if dynamic is None else dynamic, strict=True)
        return f"[{joined(self.index(n) if hidden else n for n, hidden in pairs)}]"

    def empty(self, shape, element):
        dynamic = self.hide(shape)
        sizes = joined(self.index(n) for n, hidden in zip(shape, dynamic, strict=True) if hidden)
        return self.define(f"tensor.empty({sizes}) : RESULT", shape, dynamic, element)

    def operand(self, shape, element):
        """Defined numbers: an earlier tensor, a fill, a constant or a new argument."""
        earlier = [t for t in self.tensors if (t.shape, t.element) == (tuple(shape), element)]
        if earlier and self.chance(0.3):
            return self.random.choice(earlier)
        if self.chance(0.15):
            init = self.empty(shape, element)
            text = f"linalg.fill ins({self.scalar(element)} : {element}) outs({typed([init])})"
            return self.define(f"{text} -> RESULT", *init[1:])
        if self.chance(0.15):
            is_splat = prod(shape) not in range(1, 40) or self.chance(0.5)
            literal = self.numbers(() if is_splat else shape, element).tolist()
            return self.define(
                f"arith.constant dense<{literal}> : RESULT", shape, [False] * len(shape), element
            )
        tensor = Tensor("", tuple(shape), self.hide(shape), element)
        self.tensors.append(
            tensor._replace(name=self.parameter(tensor.type, self.numbers(shape, element)))
        )
        return self.tensors[-1]

    def named(self, name, inputs, init, attributes=""):
        text = f"linalg.{name} {attributes} ins({typed(inputs)}) outs({typed([init])}) -> RESULT"
        return self.define(text, *init[1:])

    def generic(self, rank, accesses, body, reduced=(), outputs=1):
        """`accesses` pairs each operand with its indices. The body's arguments are %x0, %x1, ..."""
        operands, loops = [tensor for tensor, _ in accesses], joined(f"d{d}" for d in range(rank))
        maps = joined(f"affine_map<({loops}) -> ({joined(indices)})>" for _, indices in accesses)
        kinds = joined('"reduction"' if d in reduced else '"parallel"' for d in range(rank))
        arguments = joined(f"%x{n}: {each.element}" for n, each in enumerate(operands))
        inits, name = operands[-outputs:], f"%v{len(self.lines)}"
        self.lines += [
            f"{name}:{outputs} = linalg.generic",
            f"    {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}",
            f"    ins({typed(operands[:-outputs])}) outs({typed(inits)}) {{",
            f"^bb0({arguments}):",
            *(f"  {line}" for line in body),
            f"}} -> ({joined(each.type for each in inits)})",
        ]
        results = [init._replace(name=f"{name}#{n}") for n, init in enumerate(inits)]
        self.tensors += results
        return self.random.choice(results)

    def mix(self, values, element, rank):
        """A body that combines the values, and perhaps a loop counter, in %s0, %s1, ..."""
        lines, values = [], list(values)
        if rank and self.chance(0.3):
            lines += [f"%i = linalg.index {self.random.randrange(rank)} : index"]
            lines += [f"%n = arith.index_cast %i : index to {element.replace('f', 'i')}"]
            lines += ["%f = arith.sitofp %n : i32 to f32"] * (element == "f32")
            values.append("%f" if element == "f32" else "%n")
        last = values[0]
        for n, value in enumerate(values[1:] or [last] * self.chance(0.7)):
            operator = self.random.choice(ARITHMETIC[element[0]])
            lines.append(f"%s{n} = arith.{operator} {last}, {value} : {element}")
            last = f"%s{n}"
        return lines, last

    def order(self, rank):
        return self.random.sample(range(rank), rank) if self.chance(0.35) else list(range(rank))

    def access(self, make, loops, extents, element):
        return make([extents[d] for d in loops], element), [f"d{d}" for d in loops]

    # Steps. One that does not suit its tensor gives None.

    def elementwise(self, x):
        rank, element, order = len(x.shape), x.element, self.order(len(x.shape))
        extents = [x.shape[order.index(d)] for d in range(rank)]
        extents += [self.size()] * self.chance(0.15)
        rank = len(extents)
        accesses = [(x, [f"d{d}" for d in order])]
        for _ in range(self.random.choice([0, 1, 1, 2])):
            loops = self.some(range(rank)) if self.chance(0.4) else self.order(rank)
            if self.chance(0.2):
                indices = [f"d{d}" if d in loops else 0 for d in range(rank)]
                shape = [n if d in loops else 1 for d, n in enumerate(extents)]
                accesses.append((self.operand(shape, element), indices))
            else:
                accesses.append(self.access(self.operand, loops, extents, element))
        reads_init, outputs = self.chance(0.2), 1 + self.chance(0.12)
        body, last = self.mix([f"%x{n}" for n in range(len(accesses) + reads_init)], element, rank)
        for _ in range(outputs):
            make = self.operand if reads_init or self.chance(0.15) else self.empty
            accesses.append(self.access(make, self.order(rank), extents, element))
        body.append(
            f"linalg.yield {joined([last, '%x0'][:outputs])} : {joined([element] * outputs)}"
        )
        return self.generic(rank, accesses, body, outputs=outputs)

    def named_elementwise(self, x):
        name = self.random.choice(["add", "sub", "mul", "max", "copy"])
        inputs = [x] if name == "copy" else [x, self.operand(x.shape, x.element)]
        return self.named(name, inputs, self.empty(x.shape, x.element))

    def odd_read(self, x):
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
        picked = [self.random.choice(each) for each in choices]
        rank, extents = len(picked), [extent for _, extent in picked]
        body, last = self.mix(["%x0"], x.element, rank)
        output = self.access(self.empty, range(rank), extents, x.element)
        accesses = [(x, [index for index, _ in picked]), output]
        return self.generic(rank, accesses, [*body, f"linalg.yield {last} : {x.element}"])

    def odd_write(self, x):
        """To every other element, to a diagonal, in reverse, or shifted."""
        if not x.shape or 0 in x.shape:
            return None
        (n, *rest), rank = x.shape, len(x.shape)
        indices, sizes = self.random.choice(
            [
                (["d0 * 2"], [2 * n]),
                (["d0", "d0"], [n, n]),
                ([f"{n - 1} - d0"], [n]),
                (["d0 + 1"], [n + 1]),
            ]
        )
        output = self.operand(sizes + rest, x.element), indices + [f"d{d}" for d in range(1, rank)]
        body, last = self.mix(["%x0", "%x1"][: 1 + self.chance(0.3)], x.element, rank)
        accesses = [(x, [f"d{d}" for d in range(rank)]), output]
        return self.generic(rank, accesses, [*body, f"linalg.yield {last} : {x.element}"])

    def reduction(self, x):
        rank, element = len(x.shape), x.element
        kept = self.some(range(rank))
        body, last = self.mix(["%x0"], element, rank)
        operator = self.random.choice([each for each in ARITHMETIC[element[0]] if each != "mulf"])
        body += [f"%t = arith.{operator} %x1, {last} : {element}", f"linalg.yield %t : {element}"]
        accesses = [
            (x, [f"d{d}" for d in range(rank)]),
            self.access(self.operand, kept, x.shape, element),
        ]
        return self.generic(rank, accesses, body, set(range(rank)) - set(kept))

    def convert(self, x):
        if not (targets := [to for source, to in CONVERSIONS if source == x.element]):
            return None
        target, rank = self.random.choice(targets), len(x.shape)
        init, indices = self.access(self.empty, range(rank), x.shape, target)
        if self.chance(0.4):
            cast = self.random.choice(["cast_signed", "cast_unsigned"])
            return self.named("copy", [x], init, f"{{cast = #linalg.type_fn<{cast}>}}")
        body = [f"%t = arith.{CONVERSIONS[x.element, target]} %x0 : {x.element} to {target}"]
        return self.generic(
            rank, [(x, indices), (init, indices)], [*body, f"linalg.yield %t : {target}"]
        )

    def matmul(self, x):
        if not (name := {1: "vecmat", 2: "matmul", 3: "batch_matmul"}.get(len(x.shape))):
            return None
        n = self.size()
        rhs = self.operand([*x.shape[:-2], x.shape[-1], n], x.element)
        return self.named(
            name, [x, rhs], self.operand([*x.shape[:-1], n], x.element.replace("i8", "i32"))
        )

    def convolution(self, element):
        """Mostly two-dimensional. Any op of the family will do, since its maps give the shapes."""
        planar = [op for op in WINDOW_OPS if "conv_2d" in op.name]
        return self.windowed(
            self.random.choice(planar if self.chance(0.8) else WINDOW_OPS), element
        )

    def window_op(self, x):
        fitting = [op for op in WINDOW_OPS if len(op.formula.maps()[0].results) == len(x.shape)]
        return (
            self.windowed(self.random.choice(fitting), x.element, x)
            if fitting and 0 not in x.shape
            else None
        )

    def windowed(self, op, element, image=None):
        if element == "f32" and "unsigned" in op.name:
            element, image = "i32", None
        image_map = op.formula.maps()[0]
        spatial = image_map.dim_positions.count(None) if hasattr(op, "strides") else 0
        strides, dilations = (
            tuple(self.random.choice([1, 1, 2]) for _ in range(spatial)) for _ in range(2)
        )
        maps = op.formula.maps(strides, dilations)
        extents = [self.random.randint(1, 3) for _ in range(image_map.num_dims)]

        def reach(map):
            return [last + 1 for last in map.evaluate([n - 1 for n in extents])]

        if image is None:
            spare = [loop is None and self.chance(0.3) for loop in image_map.dim_positions]
            image = self.operand(
                [n + more for n, more in zip(reach(maps[0]), spare, strict=True)], element
            )
        for dim, (size, index) in enumerate(zip(image.shape, maps[0].results, strict=True)):
            if (loop := image_map.dim_positions[dim]) is not None:
                extents[loop] = size
            while reach(maps[0])[dim] > size:
                extents[max(index.dims, key=extents.__getitem__)] -= 1
        wide = element.replace("i8", "i32")
        inputs = [image, self.operand(reach(maps[1]), element)]
        names, types = [each.name for each in inputs], [each.type for each in inputs]
        for _ in maps[2:-1]:
            names, types = [*names, self.scalar(wide)], [*types, wide]
        steps = {"strides": strides, "dilations": dilations} if spatial else {}
        attributes = joined(
            f"{key} = dense<{list(v)}> : tensor<{spatial}xi64>" for key, v in steps.items()
        )
        init = self.operand(reach(maps[-1]), wide)
        operands = f"ins({joined(names)} : {joined(types)}) outs({typed([init])})"
        return self.define(f"{op.name} {{{attributes}}} {operands} -> RESULT", *init[1:])

    def with_init(self, name, x, shape, dynamic, numbers):
        sizes = joined(self.index(n) for n, hidden in zip(shape, dynamic, strict=True) if hidden)
        init = self.define(f"tensor.empty({sizes}) : RESULT", shape, dynamic, x.element)
        return self.define(
            f"linalg.{name} ins({typed([x])}) outs({typed([init])}) {numbers}", *init[1:]
        )

    def transpose(self, x):
        order = self.random.sample(range(len(x.shape)), len(x.shape))
        shape, dynamic = ([each[d] for d in order] for each in (x.shape, x.dynamic))
        return self.with_init("transpose", x, shape, dynamic, f"permutation = {order}")

    def broadcast(self, x):
        d = self.random.randint(0, len(x.shape))
        shape, dynamic = list(x.shape), list(x.dynamic)
        shape.insert(d, self.size())
        dynamic.insert(d, self.chance(self.dynamism))
        return self.with_init("broadcast", x, shape, dynamic, f"dimensions = [{d}]")

    def expand(self, x):
        shape, dynamic, groups = [], [], []
        for size, hidden in zip(x.shape, x.dynamic, strict=True):
            factor = self.random.choice([n for n in range(1, size + 1) if size % n == 0] or [1])
            parts = [factor, size // factor] if self.chance(0.5) else [size]
            groups.append(list(range(len(shape), len(shape) + len(parts))))
            chosen = self.some(range(len(parts)), at_least=1) if hidden else []
            shape, dynamic = shape + parts, dynamic + [n in chosen for n in range(len(parts))]
        if len(shape) == len(x.shape):
            return None
        text = f"tensor.expand_shape {x.name} {groups} output_shape {self.mixed(shape, dynamic)}"
        return self.define(f"{text} : {x.type} into RESULT", shape, dynamic, x.element)

    def collapse(self, x):
        groups = []
        for d in range(len(x.shape)):
            if groups and self.chance(0.5):
                groups[-1].append(d)
            else:
                groups.append([d])
        if len(groups) == len(x.shape):
            return None
        shape = [prod(x.shape[d] for d in group) for group in groups]
        dynamic = [any(x.dynamic[d] for d in group) for group in groups]
        text = f"tensor.collapse_shape {x.name} {groups} : {x.type} into RESULT"
        return self.define(text, shape, dynamic, x.element)

    def pad(self, x):
        if not x.shape:
            return None
        low, high = ([self.random.choice([0, 0, 1, 2]) for _ in x.shape] for _ in range(2))
        hide_low, hide_high = self.hide(low), self.hide(high)
        shape = map(sum, zip(low, x.shape, high, strict=True))
        dynamic = map(any, zip(hide_low, x.dynamic, hide_high, strict=True))
        body = f"tensor.yield {self.scalar(x.element)} : {x.element}"
        if x.element != "f32" and self.chance(0.15):
            body = f"%n = arith.index_cast %i0 : index to {x.element} tensor.yield %n : {x.element}"
        head = (
            f"tensor.pad {x.name} low{self.mixed(low, hide_low)} high{self.mixed(high, hide_high)}"
        )
        arguments = joined(f"%i{d}: index" for d in range(len(x.shape)))
        return self.define(
            f"{head} {{ ^bb0({arguments}): {body} }} : {x.type} to RESULT",
            shape,
            dynamic,
            x.element,
        )

    def extract_slice(self, x):
        if not x.shape or 0 in x.shape:
            return None
        offsets = [self.random.choice([0, self.random.randrange(n)]) for n in x.shape]
        strides = [self.random.choice([1, 1, 1, 2]) for _ in x.shape]
        most = [len(range(*each)) for each in zip(offsets, x.shape, strides, strict=True)]
        sizes = [self.random.choice([n, self.random.randint(self.chance(0.95), n)]) for n in most]
        dynamic = self.hide(sizes)
        box = f"{self.mixed(offsets)} {self.mixed(sizes, dynamic)} {self.mixed(strides)}"
        kept = [d for d, n in enumerate(sizes) if n != 1 or dynamic[d] or self.chance(0.6)]
        text = f"tensor.extract_slice {x.name}{box} : {x.type} to RESULT"
        return self.define(text, [sizes[d] for d in kept], [dynamic[d] for d in kept], x.element)

    def insert_slice(self, x):
        if not x.shape or 0 in x.shape:
            return None
        sizes, dynamic = list(x.shape), list(x.dynamic)
        if self.chance(0.25):
            sizes.insert(d := self.random.randint(0, len(sizes)), 1)
            dynamic.insert(d, False)
        offsets = [self.random.choice([0, 0, 1]) for _ in sizes]
        strides = [self.random.choice([1, 1, 2]) for _ in sizes]
        ends = zip(offsets, sizes, strides, strict=True)
        whole = self.operand(
            [o + (n - 1) * s + 1 + self.chance(0.3) for o, n, s in ends], x.element
        )
        box = f"{self.mixed(offsets)} {self.mixed(sizes, dynamic)} {self.mixed(strides)}"
        text = f"tensor.insert_slice {x.name} into {whole.name}{box} : {x.type} into RESULT"
        return self.define(text, *whole[1:])

    def cast(self, x):
        dynamic = [self.chance(0.5) for _ in x.shape]
        return self.define(
            f"tensor.cast {x.name} : {x.type} to RESULT", x.shape, dynamic, x.element
        )

    def concat(self, x):
        if not x.shape:
            return None
        d, more, shape = self.random.randrange(len(x.shape)), self.size(), list(x.shape)
        other = self.operand([*shape[:d], more, *shape[d + 1 :]], x.element)
        shape[d] += more
        parts = self.random.sample([x, other], 2)
        names, types = joined(part.name for part in parts), joined(part.type for part in parts)
        text = f"tensor.concat dim({d}) {names} : ({types}) -> RESULT"
        return self.define(text, shape, self.hide(shape), x.element)

    def pack(self, x):
        """Into tiles, and often out of them again."""
        if not x.shape or 0 in x.shape:
            return None
        tiled, order = self.some(range(len(x.shape)), at_least=1)[:2], self.order(len(x.shape))
        tiles = {d: self.random.randint(1, 3) for d in tiled}
        outer = [-(-x.shape[d] // tiles.get(d, 1)) for d in order]
        sizes = joined(self.index(n) for n, d in zip(outer, order, strict=True) if x.dynamic[d])
        dynamic = [x.dynamic[d] for d in order] + [False] * len(tiles)
        dest = self.define(
            f"tensor.empty({sizes}) : RESULT", [*outer, *tiles.values()], dynamic, x.element
        )
        pads = any(x.shape[d] % tile for d, tile in tiles.items()) or self.chance(0.2)
        padding = f"padding_value({self.scalar(x.element)} : {x.element})" if pads else ""
        tiling = f"outer_dims_perm = {order} inner_dims_pos = {tiled}"
        tiling += f" inner_tiles = {list(tiles.values())}"
        packed = self.define(
            f"linalg.pack {x.name} {padding} {tiling} into {dest.name} : {x.type} -> RESULT",
            *dest[1:],
        )
        if self.chance(0.5):
            return packed
        dest = self.empty(x.shape, x.element)
        return self.define(
            f"linalg.unpack {packed.name} {tiling} into {dest.name} : {packed.type} -> RESULT",
            *dest[1:],
        )

    def loop(self, x):
        """Adds something up to three times."""
        zero, count, one = map(self.index, (0, self.random.randint(0, 3), 1))
        name, visible = f"%v{len(self.lines)}", list(self.tensors)
        head = f"{name} = scf.for {name}i = {zero} to {count} step {one}"
        self.lines.append(f"{head} iter_args({name}x = {x.name}) -> {x.type} {{")
        carried = x._replace(name=f"{name}x")
        step = self.named("add", [carried, self.operand(x.shape, x.element)], carried)
        self.lines += [f"scf.yield {typed([step])}", "}"]
        self.tensors = visible
        return x._replace(name=name)
