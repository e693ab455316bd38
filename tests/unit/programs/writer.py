"""Writes the text of a function, step by step, and keeps track of what is in scope."""

from contextlib import contextmanager
from itertools import count
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np

ARITHMETIC = {
    "i": ["addi", "subi", "muli", "maxsi", "minui", "xori"],
    "f": ["addf", "subf", "mulf", "maximumf"],
}
SIZES = 1, 1, 2, 3, 4, 4, 5, 6
MAX_ELEMENTS = 400  # with those sizes
MAX_DEPTH = 2  # of regions and calls

STEPS, WEIGHTS = {}, {}


def step(weight):
    """Registers `function(w, x)`, which writes ops that make a new tensor from the tensor `x`.

    It gives None, before writing anything, if `x` does not suit it. The weight says how often it is
    picked; a step of weight 0 is written only when it is asked for by name.
    """

    def register(function):
        assert function.__name__ not in STEPS
        STEPS[function.__name__], WEIGHTS[function.__name__] = function, weight
        return function

    return register


def joined(items):
    return ", ".join(map(str, items))


def typed(values):
    return f"{joined(each.name for each in values)} : {joined(each.type for each in values)}"


class Program(NamedTuple):
    text: str  # of a module with a function @main
    inputs: list


class Value(NamedTuple):
    name: str
    type: str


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


class Writer:
    def __init__(self, seed, sizes=SIZES):
        self.random, self.sizes = Random(seed), sizes
        self.dynamism = self.random.choice([0, 0, 0.3, 0.8])
        self.share_on_buffers = self.random.choice([0, 0, 0, 0.5])
        self.palette = self._draw_palette(seed)
        self.symbols, self.numbering, self.depth = {}, count(), 0
        self.start_function()

    def _draw_palette(self, seed):
        """With few kinds of step, each meets the others more often.

        Each kind draws its own lot, so that a new kind changes only the programs that pick it.
        """
        lots = {name: Random(f"{seed} {name}").expovariate(n) for name, n in WEIGHTS.items() if n}
        return sorted(lots, key=lots.get)[: self.random.choice([2, 3, 5, 8])]

    # Functions and steps.

    def start_function(self, takes_tensors=True):
        self.takes_tensors = takes_tensors
        self.parameters, self.inputs, self.lines, self.tensors, self.kept = [], [], [], [], []

    def function(self, name, results):
        parameters = joined(f"{each.name}: {each.type}" for each in self.parameters)
        head = f"func.func {name}({parameters}) -> ({joined(each.type for each in results)}) {{"
        return "\n".join([head, *self.lines, f"return {typed(results)}", "}\n"])

    def program(self, results):
        main = self.function("@main", [*results, *self.kept])
        return Program("".join([main, *self.symbols.values()]), self.inputs)

    def symbol(self, text):
        """Adds a function or a global to the module. `@NAME` in the text stands for its name."""
        name = f"@s{next(self.numbering)}"
        self.symbols[name] = text.replace("@NAME", name) + "\n"
        return name

    def any_tensor(self):
        shape = [self.size() for _ in range(self.random.choice([0, 1, 1, 2, 2, 2, 2, 3, 3]))]
        return self.operand(shape, self.random.choice(["i32", "i32", "f32", "f32", "i8"]))

    def take(self, name, x):
        """One step, on another tensor if it does not suit this one."""
        most = MAX_ELEMENTS * max(self.sizes) // max(SIZES)
        while prod(x.shape) > most or len(x.shape) > 5 or not (y := STEPS[name](self, x)):
            self.keep(x)
            x = self.any_tensor()
        self.tensors.append(y)
        return y

    def wander(self, x, least, most, names=()):
        for _ in range(self.random.randint(least, most)):
            x = self.take(self.random.choice(names or self.palette), x)
        return x

    def keep(self, value):
        """Makes it a result of the function, unless it is defined in a region."""
        if value not in self.kept and value.name not in (each.name for each in self.parameters):
            self.kept.append(value)

    @contextmanager
    def scope(self):
        tensors, kept = list(self.tensors), list(self.kept)
        self.depth += 1
        yield
        self.tensors, self.kept, self.depth = tensors, kept, self.depth - 1

    # Choices.

    def chance(self, probability):
        return self.random.random() < probability

    def size(self):
        return self.random.choice(self.sizes)

    def some(self, items, at_least=0):
        """A random selection, in random order."""
        return self.random.sample(items, self.random.randint(at_least, len(items)))

    def order(self, rank):
        return self.random.sample(range(rank), rank) if self.chance(0.35) else list(range(rank))

    def hide(self, shape):
        return tuple(self.chance(self.dynamism) for _ in shape)

    def numbers(self, shape, element):
        limit = 100 if element == "i8" else 4
        numbers = [self.random.randint(-limit, limit) for _ in range(prod(shape))]
        return np.array(numbers, float if element == "f32" else int).reshape(shape)

    # Ops.

    def name(self):
        return f"%v{next(self.numbering)}"

    def write(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def write_like(self, text, models):
        """An op whose results have the types of these values."""
        results = [each._replace(name=self.name()) for each in models]
        self.lines.append(f"{joined(each.name for each in results)} = {text}")
        return results

    def define(self, text, shape, dynamic, element):
        """`RESULT` in the text stands for the new tensor's type."""
        result = Tensor("", tuple(shape), tuple(dynamic), element)
        return result._replace(name=self.write(text.replace("RESULT", result.type)))

    def parameter(self, type, array):
        if type.startswith("tensor") and not self.takes_tensors:
            buffer = self.parameter(memref := type.replace("tensor", "memref"), array)
            return self.write(f"bufferization.to_tensor {buffer} restrict : {memref} to {type}")
        self.parameters.append(Value(self.name(), type))
        self.inputs.append(array)
        return self.parameters[-1].name

    def constant(self, number, type="index"):
        return self.write(f"arith.constant {number} : {type}")

    def condition(self):
        if self.chance(0.8):
            return self.parameter("i1", np.array(self.chance(0.5)))
        return self.write(f"arith.cmpi slt, {self.index(self.size())}, {self.index(3)} : index")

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

    def position(self, shape):
        return f"[{joined(self.index(self.random.randrange(n)) for n in shape)}]"

    def with_element(self, x, scalar):
        if 0 in x.shape:
            return x
        text = f"tensor.insert {scalar} into {x.name}{self.position(x.shape)} : RESULT"
        return self.define(text, *x[1:])

    def convert(self, scalar, source, target):
        """By way of i32. A float stands for whether it is positive."""
        if source == target:
            return scalar
        if source == "f32":
            sign = self.write(f"arith.cmpf ogt, {scalar}, {self.constant(0.5, 'f32')} : f32")
            scalar = self.write(f"arith.extui {sign} : i1 to i32")
        elif source != "i32":
            widen = "index_cast" if source == "index" else "extsi"
            scalar = self.write(f"arith.{widen} {scalar} : {source} to i32")
        if target == "f32":  # small, so that sums are exact in any order
            scalar = self.write(f"arith.remsi {scalar}, {self.constant(7, 'i32')} : i32")
        cast = {"f32": "sitofp", "i8": "trunci", "index": "index_cast"}.get(target)
        return self.write(f"arith.{cast} {scalar} : i32 to {target}") if cast else scalar

    def adapt(self, x, shape, element, dynamic=None):
        """A tensor of the wanted type, static by default, that repeats the elements of `x`."""
        wanted = Tensor(x.name, tuple(shape), tuple(dynamic or [False] * len(shape)), element)
        if (x.shape, x.element) != (wanted.shape, element):
            self.keep(x)
            x = self.operand(shape, element) if 0 in x.shape else self._repeat(x, wanted)
        if x.type == wanted.type:
            return x
        return self.define(f"tensor.cast {x.name} : {x.type} to RESULT", *wanted[1:])

    def _repeat(self, x, like):
        sizes = joined(self.index(n) for n, hidden in zip(*like[1:3], strict=True) if hidden)
        counters, dims = [self.name() for _ in like.shape], range(len(like.shape))
        arguments = joined(f"{each}: index" for each in counters)
        [result] = self.write_like(f"tensor.generate {sizes} {{ ^bb0({arguments}):", [like])
        linear = " + ".join(f"d{d} * {prod(like.shape[d + 1 :])}" for d in dims) or "0"
        indices = [
            self.write(
                f"affine.apply affine_map<({joined(f'd{d}' for d in dims)}) -> "
                f"((({linear}) floordiv {prod(x.shape[k + 1 :])}) mod {n})>({joined(counters)})"
            )
            for k, n in enumerate(x.shape)
        ]
        scalar = self.write(f"tensor.extract {x.name}[{joined(indices)}] : {x.type}")
        scalar = self.convert(scalar, x.element, like.element)
        self.lines.append(f"tensor.yield {scalar} : {like.element} }} : {like.type}")
        return result
