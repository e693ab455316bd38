"""Steps that compute on the ends of each type's range. Only the function's results show them."""

from math import inf, nan

import ml_dtypes
import numpy as np

from programs.writer import Value, step

WIDTHS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64}
FLOATS = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64}
TOTAL = "addi subi muli andi ori xori maxsi minsi maxui minui"
DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi"
EXACT_BINARY = "addf subf mulf divf remf maximumf minimumf"
EXACT_UNARY = "arith.negf math.absf math.ceil math.floor math.round math.roundeven math.trunc"
ROUNDED = "sqrt rsqrt exp exp2 expm1 log log2 log1p tanh erf atan cbrt"
LANES = 4


class Lanes:
    """Writes the values of one step: all scalars, all vectors or all tensors."""

    def __init__(self, w):
        self.w, self.form = w, w.random.choice(["", "vector", "vector", "tensor"])

    def type(self, element):
        return f"{self.form}<{LANES}x{element}>" if self.form else element

    def choose(self, words):
        return self.w.random.choice(words.split())

    def leaf(self, element, numbers):
        """An argument or a constant, with these numbers to choose from."""
        w, dtype = self.w, FLOATS.get(element, np.int64)
        lanes = w.random.choices(numbers, k=LANES)
        data = np.array(
            (lanes[:1] * LANES if w.chance(0.3) else lanes) if self.form else lanes[0], dtype
        )
        if w.chance(0.5):
            return w.parameter(self.type(element), data)
        bits = data.view(f"u{data.itemsize}")
        literals = [hex(n) for n in bits.flat] if element in FLOATS else list(map(str, data.flat))
        return w.constant(
            f"dense<[{', '.join(literals)}]>" if self.form else literals[0], self.type(element)
        )

    def apply(self, name, element, *operands):
        return self.w.write(f"{name} {', '.join(operands)} : {self.type(element)}")

    def cast(self, name, value, source, target):
        return self.w.write(f"arith.{name} {value} : {self.type(source)} to {self.type(target)}")

    def select(self, comparison, element, lhs, rhs):
        holds = self.apply(f"arith.{comparison},", element, lhs, rhs)
        types = f"{self.type('i1')}, {self.type(element)}"
        return self.w.write(f"arith.select {holds}, {lhs}, {rhs} : {types}")

    def keep(self, name, element):
        self.w.keep(Value(name, self.type(element)))


def integers(width):
    top = 1 << width - 1
    return [0, 1, -1, 2, -2, 3, -7, top - 1, top - 2, -top, 1 - top, top >> 1, 1 << width // 2]


def floats(element):
    limits = ml_dtypes.finfo(FLOATS[element])
    sizes = [0.0, 0.5, 1.0, 1.5, 2.5, 3.0, inf, *map(float, (limits.max, limits.tiny, limits.eps))]
    return [nan, *sizes, *(-each for each in sizes)]


@step(2)
def edge_integers(w, x):
    lanes, element = Lanes(w), w.random.choice(list(WIDTHS))
    value = lanes.leaf(element, integers(WIDTHS[element]))
    for _ in range(w.random.randint(1, 4)):
        numbers = integers(width := WIDTHS[element])
        match w.random.randrange(6):
            case 0 | 1:
                divisor = lanes.leaf(element, [n for n in numbers if n not in (0, -1)])
                value = lanes.apply(f"arith.{lanes.choose(DIVISIONS)}", element, value, divisor)
            case 2:
                count = lanes.leaf(element, [0, 1, width // 2, width - 1])
                value = lanes.apply(
                    f"arith.{lanes.choose('shli shrsi shrui')}", element, value, count
                )
            case 3:
                comparison = f"cmpi {lanes.choose('eq ne slt sle sgt sge ult ule ugt uge')}"
                value = lanes.select(comparison, element, value, lanes.leaf(element, numbers))
            case 4:
                target = w.random.choice([each for each in WIDTHS if each != element])
                casts = "trunci" if WIDTHS[target] < width else "extsi extui"
                casts = "index_cast index_castui" if "index" in (element, target) else casts
                value, element = lanes.cast(lanes.choose(casts), value, element, target), target
            case _:
                other = lanes.leaf(element, numbers)
                value = lanes.apply(f"arith.{lanes.choose(TOTAL)}", element, value, other)
        lanes.keep(value, element)
    return x


@step(2)
def edge_floats(w, x):
    lanes, element = Lanes(w), w.random.choice(["f32", "f32", *FLOATS])
    value, other = (lanes.leaf(element, floats(element)) for _ in range(2))
    match w.random.randrange(6):
        case 0 | 1:
            value = lanes.apply(f"arith.{lanes.choose(EXACT_BINARY)}", element, value, other)
        case 2:
            value = lanes.apply(lanes.choose(EXACT_UNARY), element, value)
        case 3:
            value = lanes.apply(f"math.{lanes.choose(ROUNDED)}", element, value)
        case 4:
            comparison = f"cmpf {lanes.choose('oeq one olt oge ueq une ule ugt ord uno')}"
            value = lanes.select(comparison, element, value, other)
        case _ if element in ("f32", "f64"):
            target = lanes.choose("f16 bf16")
            value, element = lanes.cast("truncf", value, element, target), target
        case _:
            value, element = lanes.cast("extf", value, element, "f32"), "f32"
    lanes.keep(value, element)
    # The reciprocal shows the sign of a zero, and an error in a small number.
    lanes.keep(lanes.apply("arith.divf", element, lanes.leaf(element, [1.0]), value), element)
    return x


@step(0.5)
def complex_numbers(w, x):
    def number():
        parts = (w.parameter("f32", np.array(w.random.choice([-3, 0.5, 2]))) for _ in range(2))
        return w.write(f"complex.create {', '.join(parts)} : complex<f32>")

    operator = w.random.choice(["add", "sub", "mul", "div"])
    result = w.write(f"complex.{operator} {number()}, {number()} : complex<f32>")
    for part in "re", "im", "abs":
        w.keep(Value(w.write(f"complex.{part} {result} : complex<f32>"), "f32"))
    return x


@step(0.3)
def unchosen_poison(w, x):
    never, poison = w.parameter("i1", np.array(False)), w.write(f"ub.poison : {x.element}")
    chosen = w.write(f"scf.if {never} -> {x.element} {{")
    w.lines.append(f"scf.yield {poison} : {x.element} }} else {{")
    w.lines.append(f"scf.yield {w.scalar(x.element)} : {x.element} }}")
    return w.with_element(x, chosen)


@step(0.3)
def namesake_of_the_c_library(w, x):
    name = w.random.choice(["expf", "logf", "tanhf", "fmodf", "malloc", "free", "memcpy", "abs"])
    w.symbols[name] = f"""func.func private @{name}(%x: f32) -> f32 {{
      %r = arith.addf %x, %x : f32
      return %r : f32
    }}\n"""
    doubled = w.write(f"func.call @{name}({w.parameter('f32', np.array(1.5))}) : (f32) -> f32")
    function = w.random.choice(["exp", "log", "tanh"])
    w.keep(Value(w.write(f"math.{function} {doubled} : f32"), "f32"))
    return x
