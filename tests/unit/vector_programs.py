"""Random programs of vector ops. Their numbers are small integers, so every sum is exact."""

import math
from itertools import count
from random import Random

BOX = (4, 5, 6)
INPUT_SIZE, OUTPUT_SIZE = 200, 600
SIGNATURE = (
    f"%in: memref<{INPUT_SIZE}xf32>, %box: memref<4x5x6xf32>, %out: memref<{OUTPUT_SIZE}xf32>"
)
KINDS = ("add", "add", "minimumf", "maximumf", "maxnumf", "minnumf")


def vec(shape, element="f32"):
    return f"vector<{''.join(f'{size}x' for size in shape)}{element}>"


def part(shape):
    return vec(shape) if shape else "f32"


def affine_map(num_dims, results):
    dims = ", ".join(f"d{dim}" for dim in range(num_dims))
    return f"affine_map<({dims}) -> ({', '.join('0' if r is None else f'd{r}' for r in results)})>"


class Writer:
    """Each `op_...` method writes one op, and gives its result and that result's shape."""

    def __init__(self, seed):
        self.rng, self.lines, self.names, self.used = Random(seed), [], count(), 0

    def emit(self, text):
        self.lines.append(f"{(name := f'%v{next(self.names)}')} = {text}")
        return name

    def shape(self, *ranks):
        return [self.rng.randint(1, 3) for _ in range(self.rng.choice(ranks or (1, 2, 3)))]

    def order(self, items):
        return self.rng.sample(list(items), len(items))

    def constant(self, number):
        return self.emit(f"arith.constant {number} : index")

    def index(self, number):
        """One that no fold can see through: the input starts with a zero."""
        zero = self.emit(f"memref.load %in[{self.constant(0)}] : memref<{INPUT_SIZE}xf32>")
        zero = self.emit(f"arith.fptosi {zero} : f32 to i64")
        zero = self.emit(f"arith.index_cast {zero} : i64 to index")
        return self.emit(f"arith.addi {zero}, {self.constant(number)} : index")

    def value(self, shape):
        start, flat = self.constant(self.rng.randrange(100)), vec([math.prod(shape)])
        if not shape:
            return self.emit(f"memref.load %in[{start}] : memref<{INPUT_SIZE}xf32>")
        row = self.emit(f"vector.load %in[{start}] : memref<{INPUT_SIZE}xf32>, {flat}")
        return self.emit(f"vector.shape_cast {row} : {flat} to {vec(shape)}")

    def mask(self, shape):
        type, way = vec(shape, "i1"), self.rng.randrange(4)
        if way == 0:
            return self.emit(
                f"vector.constant_mask {[self.rng.randint(1, n) for n in shape]} : {type}"
            )
        if way == 1:
            sizes = ", ".join(self.index(self.rng.randint(-1, size + 2)) for size in shape)
            return self.emit(f"vector.create_mask {sizes} : {type}")
        return self.emit(f"arith.cmpf oge, {self.value(shape)}, {self.value(shape)} : {vec(shape)}")

    def maybe_masked(self, text, lanes, shape):
        if self.rng.random() < 0.5:
            text = (
                f"vector.mask {self.mask(lanes)} {{ {text} }} : {vec(lanes, 'i1')} -> {part(shape)}"
            )
        return self.emit(text), shape

    def keep(self, name, shape):
        start, size = self.constant(self.used), math.prod(shape)
        self.used += size
        cast = "shape_cast" if shape else "broadcast"
        row = self.emit(f"vector.{cast} {name} : {part(shape)} to {vec([size])}")
        self.lines.append(
            f"vector.store {row}, %out[{start}] : memref<{OUTPUT_SIZE}xf32>, {vec([size])}"
        )

    def op_broadcast(self):
        shape = self.shape()
        source = [self.rng.choice([1, size]) for size in shape[self.rng.randint(0, len(shape)) :]]
        return self.emit(
            f"vector.broadcast {self.value(source)} : {part(source)} to {vec(shape)}"
        ), shape

    def op_transpose(self):
        source = self.shape(2, 3)
        order = self.order(range(len(source)))
        shape = [source[dim] for dim in order]
        return self.emit(
            f"vector.transpose {self.value(source)}, {order} : {vec(source)} to {vec(shape)}"
        ), shape

    def op_shape_cast(self):
        a, b, c = self.shape(3)
        source, shape = self.rng.sample(
            [[a, b, c, 2], [2 * a, b * c], [b, 2 * c, a], [1, 2 * a * b, c]], 2
        )
        return self.emit(
            f"vector.shape_cast {self.value(source)} : {vec(source)} to {vec(shape)}"
        ), shape

    def op_slices(self):
        whole = [size + 1 for size in self.shape()]
        sizes = [self.rng.randint(1, size) for size in whole]
        ones, source = [1] * len(whole), self.value(whole)
        first, second = (
            [self.rng.randint(0, n - m) for n, m in zip(whole, sizes, strict=True)] for _ in "12"
        )
        piece = self.emit(
            f"vector.extract_strided_slice {source} {{offsets = {first}, sizes = {sizes}, "
            f"strides = {ones}}} : {vec(whole)} to {vec(sizes)}"
        )
        return self.emit(
            f"vector.insert_strided_slice {piece}, {self.value(whole)} "
            f"{{offsets = {second}, strides = {ones}}} : {vec(sizes)} into {vec(whole)}"
        ), whole

    def op_move(self):
        shape = self.shape()
        depth = self.rng.randint(1, len(shape))
        first, second = (
            ", ".join(
                self.rng.choice([str, self.index])(self.rng.randrange(n)) for n in shape[:depth]
            )
            for _ in "12"
        )
        inner, whole = part(shape[depth:]), vec(shape)
        piece = self.emit(f"vector.extract {self.value(shape)}[{first}] : {inner} from {whole}")
        return self.emit(
            f"vector.insert {piece}, {self.value(shape)}[{second}] : {inner} into {whole}"
        ), shape

    def op_shuffle(self):
        inner = self.shape(0, 1)
        lhs, rhs, shape = ([self.rng.randint(1, 3), *inner] for _ in "123")
        mask = [self.rng.randrange(lhs[0] + rhs[0]) for _ in range(shape[0])]
        return self.emit(
            f"vector.shuffle {self.value(lhs)}, {self.value(rhs)} {mask} : {vec(lhs)}, {vec(rhs)}"
        ), shape

    def op_interleave(self):
        half = self.shape()
        shape = [*half[:-1], 2 * half[-1]]
        halves = f"%v{next(self.names)}"
        self.lines.append(
            f"{halves}:2 = vector.deinterleave {self.value(shape)} : {vec(shape)} -> {vec(half)}"
        )
        return self.emit(
            f"vector.interleave {halves}#1, {halves}#0 : {vec(half)} -> {vec(shape)}"
        ), shape

    def op_elements(self):
        shape, elements = self.shape(), f"%v{next(self.names)}"
        size = math.prod(shape)
        self.lines.append(
            f"{elements}:{size} = vector.to_elements {self.value(shape)} : {vec(shape)}"
        )
        listed = ", ".join(f"{elements}#{self.rng.randrange(size)}" for _ in range(size))
        return self.emit(f"vector.from_elements {listed} : {vec(shape)}"), shape

    def op_multi_reduction(self):
        source = self.shape()
        dims = sorted(self.rng.sample(range(len(source)), self.rng.randint(1, len(source))))
        shape = [size for dim, size in enumerate(source) if dim not in dims]
        operands = f"<{self.rng.choice(KINDS)}>, {self.value(source)}, {self.value(shape)}"
        return self.maybe_masked(
            f"vector.multi_reduction {operands} {dims} : {vec(source)} to {part(shape)}",
            source,
            shape,
        )

    def op_scan(self):
        shape, results = self.shape(2, 3), f"%v{next(self.names)}"
        dim, inclusive = self.rng.randrange(len(shape)), self.rng.choice(["true", "false"])
        kept = shape[:dim] + shape[dim + 1 :]
        self.lines.append(
            f"{results}:2 = vector.scan <add>, {self.value(shape)}, {self.value(kept)} "
            f"{{inclusive = {inclusive}, reduction_dim = {dim}}} : {vec(shape)}, {vec(kept)}"
        )
        self.keep(f"{results}#1", kept)
        return f"{results}#0", shape

    def op_outer_product(self):
        shape = self.shape(1, 2)
        operands = ", ".join(map(self.value, (shape[:1], shape[1:], shape)))
        kind, types = self.rng.choice(KINDS), f"{vec(shape[:1])}, {part(shape[1:])}"
        text = f"vector.outerproduct {operands} {{kind = #vector.kind<{kind}>}} : {types}"
        return self.maybe_masked(text, shape, shape)

    def op_contract(self):
        """A role says which of lhs, rhs and the result a loop indexes."""
        roles = self.rng.choice([["lr"], ["lo", "lr"], ["lr", "ro"], *[["lo", "ro", "lr"]] * 3])
        roles = [*roles, *self.rng.choice([[], [], ["lro"], ["lr"]])]
        sizes = self.shape(len(roles))
        loops = [self.order([i for i, role in enumerate(roles) if side in role]) for side in "lro"]
        lhs, rhs, shape = ([sizes[loop] for loop in each] for each in loops)
        maps = ", ".join(affine_map(len(roles), each) for each in loops)
        iterators = ", ".join('"parallel"' if "o" in role else '"reduction"' for role in roles)
        operands = ", ".join(map(self.value, (lhs, rhs, shape)))
        text = (
            f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{iterators}], "
            f"kind = #vector.kind<{self.rng.choice(['add'] * 4 + ['maxnumf'])}>}} "
            f"{operands} : {vec(lhs)}, {vec(rhs)} into {part(shape)}"
        )
        return self.maybe_masked(text, sizes, shape)

    def _transfer(self, dims):
        """The shape, the place in the box, and the text that follows the operands."""
        shape, starts = self.shape(len(dims)), [self.rng.randrange(size) for size in BOX]
        in_bounds = [
            dim is None or (starts[dim] + size <= BOX[dim] and self.rng.random() < 0.7)
            for dim, size in zip(dims, shape, strict=True)
        ]
        lanes = [shape[dims.index(dim)] for dim in range(3) if dim in dims]
        mask = f", {self.mask(lanes)}" if lanes and self.rng.random() < 0.5 else ""
        options = f"in_bounds = {str(in_bounds).lower()}, permutation_map = {affine_map(3, dims)}"
        return shape, f"%box[{', '.join(map(self.index, starts))}]", f"{mask} {{{options}}}"

    def op_read(self):
        shape, place, rest = self._transfer(
            self.rng.sample([0, 1, 2, None, None], self.rng.randint(1, 3))
        )
        operands, types = f"{place}, {self.value([])}{rest}", f"memref<4x5x6xf32>, {vec(shape)}"
        return self.emit(f"vector.transfer_read {operands} : {types}"), shape

    def op_write(self):
        shape, place, rest = self._transfer(self.rng.sample(range(3), self.rng.randint(1, 3)))
        value = self.value(shape)
        self.lines.append(
            f"vector.transfer_write {value}, {place}{rest} : {vec(shape)}, memref<4x5x6xf32>"
        )
        return value, shape

    def op_gather(self):
        shape = self.shape(1, 2)
        offsets = self.emit(f"math.absf {self.value(shape)} : {vec(shape)}")
        offsets = self.emit(f"arith.fptosi {offsets} : {vec(shape)} to {vec(shape, 'i32')}")
        types = f"memref<{INPUT_SIZE}xf32>, {vec(shape, 'i32')}, {vec(shape, 'i1')}, {vec(shape)}"
        operands = f"%in[{self.index(5)}] [{offsets}], {self.mask(shape)}, {self.value(shape)}"
        return self.emit(f"vector.gather {operands} : {types} into {vec(shape)}"), shape

    def op_load_and_store(self):
        shape, box = self.shape(), "memref<4x5x6xf32>"
        first, second = (", ".join(self.index(self.rng.randrange(2)) for _ in BOX) for _ in "12")
        value = self.emit(f"vector.load %box[{first}] : {box}, {vec(shape)}")
        self.lines.append(
            f"vector.maskedstore %box[{second}], {self.mask(shape)}, {value} "
            f": {box}, {vec(shape, 'i1')}, {vec(shape)}"
        )
        return value, shape


OPS = [name for name in vars(Writer) if name.startswith("op_")]


def generate(seed, ops=OPS, length=4):
    """The text of a `@main` with the `SIGNATURE`."""
    writer = Writer(seed)
    for _ in range(length):
        writer.keep(*getattr(writer, writer.rng.choice(ops))())
    return "\n".join([f"func.func @main({SIGNATURE}) {{", *writer.lines, "return\n}\n"])
