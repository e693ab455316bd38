"""How a nest is to run on a target. A plan is a value, and nothing here builds an op."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from pyopt.cpu.code.nests import Access, Nest, estimate
from pyopt.dialects import linalg, math
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.elements import scalar_type
from pyopt.ir.permutations import permuted
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import element_type, i1
from pyopt.runtime.target import Target

_MOST_ROWS = 8  # each row of a tile takes a general register for its address
_LATENCY = 8  # independent sums that keep two multiply-add units busy
_STREAMED = 4096  # elements in a thread's share of a long row
_PRODUCT_ROWS = 24  # which the likely heights of a tile divide
_WORTH_SPREADING = 1 << 16  # iterations
_ON_VECTORS = math.Exp | math.Erf | math.Tanh | math.Log | math.Sqrt | math.Rsqrt | math.FPowI


class Tiles(NamedTuple):
    """The last parallel loop fills vectors, and a tile of the output stays in registers.

    A tile has a vector for each of `height` rows, which are numbered through `row_loops`.
    """

    width: int
    height: int
    row_loops: tuple[int, ...]
    block: int  # columns that all the rows pass over before the next ones are touched
    packed: Value | None = None  # the source that is first copied into panels of a tile's width
    is_outer_product: bool = False  # each step takes a scalar for each row, and one shared vector


class Dots(NamedTuple):
    """The last reduced loop fills vectors, whose lanes are combined at the end."""

    width: int


Plan = Tiles | Dots
Tensors = Container[Value | None]


def make_plan(nest: Nest, target: Target, weights: Tensors, scratch: Tensors) -> Plan:
    """Weights can be packed for free, and scratch tensors not at all."""
    lanes = max(target.vector_bits // _bits(nest), 1)
    if not nest.root:
        vectors = 1 if any(map(nest.is_gathered, nest.accesses)) else _vectors(nest)
        return plan_elementwise(nest, min(lanes * vectors, _power_above(nest.columns)))
    varying = {value: each for value, each in nest.terms.items() if nest.column_stride(each) != 0}
    rows, packed = tuple(range(nest.rank - 1)), None
    if varying and len(nest.terms) > 1:
        shared = max(varying, key=lambda value: len(_loops_without(nest, varying[value])))
        rows, tensor = _loops_without(nest, varying[shared]), varying[shared].tensor
        if tensor in weights or (tensor not in scratch and _count(nest, rows) >= 4):
            packed = shared
    if not packed and _suits_dots(nest):
        size = estimate(nest.sizes[-1])
        most = max(_power_above(size + 1) // 2, min(lanes, _power_above(size)))
        return Dots(min(lanes * _vectors(nest), most))
    is_gathering = any(nest.is_gathered(each) for v, each in varying.items() if v is not packed)
    work = Work(
        _count(nest, rows),
        ceildiv(nest.columns, lanes),
        estimate(*nest.sizes[nest.rank :]),
        is_product=len(varying) == 1 < len(nest.terms),
    )
    height, vectors = best_tile(work, 1 if is_gathering else 2 * _vectors(nest), target)
    width = min(vectors * lanes, _power_above(nest.columns))
    panels = target.l2_bytes * 2 // max(work.depth * width * _bits(nest), 1)  # a quarter of it
    block = width * (max(panels, 1) if work.rows > height else 1)
    return Tiles(width, height, rows, block, packed, work.is_product and nest.is_plain_product)


def plan_elementwise(nest: Nest, width: int) -> Tiles:
    """What is gathered comes in whole cache lines, whose other elements the next rows then use."""
    gathered = [each.address.strides for each in nest.accesses if nest.is_gathered(each)]
    across = tuple(loop for loop in range(nest.rank - 1) if any(s[loop] == 1 for s in gathered))
    return Tiles(width, 1, across[:1], width if across else max(_STREAMED, width))


class Work(NamedTuple):
    rows: int
    vectors: int  # in a row
    depth: int
    is_product: bool  # a row needs one scalar for each step, and not a vector


def best_tile(work: Work, most_vectors: int, target: Target) -> tuple[int, int]:
    """Of the tiles that fit in the registers, the height and the vectors of the quickest."""

    def step(height: int, vectors: int) -> float:
        """In half cycles: a cycle has two multiply-adds, but on some CPUs only one wide load."""
        loads = vectors + (height if work.is_product else height * vectors)
        is_cached = work.depth * vectors * target.vector_bits <= 5 * target.l2_bytes
        fetching = vectors * target.vector_bits / (128 if is_cached else 48)
        return max(height * vectors, 2 * loads, _LATENCY, fetching) + (loads + fetching) / 16

    def time(tile: tuple[int, int]) -> float:
        height, vectors = tile
        whole, rest = divmod(work.vectors, vectors)
        across = whole * step(height, vectors) + (step(height, _power_above(rest)) if rest else 0)
        return ceildiv(work.rows, height) * across

    fitting = [
        (height, vectors)
        for height in range(1, _MOST_ROWS + 1)
        for vectors in (1, 2, 4, 8)  # LLVM keeps only such rows in whole registers
        if vectors <= most_vectors and height * vectors + vectors + 1 <= target.registers
    ]
    return min(fitting, key=time, default=(1, 1))


def row_block(
    sizes: Sequence[Mixed], batch: Container[int], row_bytes: int, has_product: bool, target: Target
) -> list[int]:
    """How far a block of a kernel's rows reaches along each loop, so that its scratch is cached."""
    least, budget = (
        (_PRODUCT_ROWS, target.l2_bytes // 3) if has_product else (1, target.l1_bytes // 2)
    )
    room, extents = max(budget // max(row_bytes, 1), least), [1] * len(sizes)
    for loop, size in reversed(list(enumerate(sizes))):
        if loop in batch:
            continue
        if isinstance(size, int) and size <= room:
            extents[loop], room = size, room // size
            continue
        even = (n for n in range(room, room // 2, -1) if isinstance(size, int) and size % n == 0)
        extents[loop] = (room // least * least or room) if has_product else next(even, room)
        break
    return extents


def is_worth_spreading(*nests: Nest) -> bool:
    return sum(estimate(*nest.sizes) for nest in nests) >= _WORTH_SPREADING


def _loops_without(nest: Nest, access: Access) -> tuple[int, ...]:
    return tuple(loop for loop in range(nest.rank - 1) if access.address.strides[loop] == 0)


def _count(nest: Nest, loops: Sequence[int]) -> int:
    return estimate(*permuted(nest.sizes, loops))


def _suits_dots(nest: Nest) -> bool:
    """Whether the terms of one result are neighbours in memory, and those of the next are not."""
    if not nest.reduction or nest.reduction.neutral is None:
        return False
    terms = nest.terms.values()
    is_along = all(each.address.strides[-1] in (0, 1) for each in terms)
    is_long = estimate(nest.sizes[-1]) >= 8
    return not nest.rank or (is_along and is_long and any(map(nest.is_gathered, terms)))


def _bits(nest: Nest) -> int:
    """Those of the widest element in memory or in a sum."""
    types: list[Type] = [each.tensor.type for each in nest.accesses if each.tensor]
    if nest.root:
        types = [nest.sum_type, *(e.tensor.type for e in nest.terms.values() if e.tensor)]
    return max(8, *(scalar_type(element_type(type)).width for type in types))


def _vectors(nest: Nest) -> int:
    """Registers side by side. Several hide latency, unless each lane takes a call or a load."""
    bodies = {value.block for value in nest.sources if value.block}
    steps = (op for body in bodies if isinstance(body.parent, linalg.StructuredOp) for op in body)
    has_calls = any(op.dialect == "math" and not isinstance(op, _ON_VECTORS) for op in steps)
    streams = nest.terms.values() if nest.root else nest.accesses
    has_bits = any(
        each.tensor and element_type(each.tensor.type) is i1 and each.address.strides[-1:] != (0,)
        for each in streams
    )
    return 1 if has_calls or has_bits else 4


def _power_above(size: int) -> int:
    return 1 << (max(size, 1) - 1).bit_length()
