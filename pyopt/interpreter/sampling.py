"""Seeded random inputs on which a function runs."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from pyopt.dialects import func, shaped
from pyopt.dialects.arith.casts import IndexConversion
from pyopt.interpreter.functions import execute
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.size_search import Attempt, Sizes, SizeSearch
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.ir.fields import join_mixed
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import (
    ComplexType,
    FloatType,
    IntegerOrIndexType,
    RankedType,
    ShapedType,
    element_type,
    i1,
    index,
    shape_of,
)
from pyopt.runtime.arrays import Array, check_holdable
from pyopt.runtime.dtypes import Data, convert, dtype_of
from pyopt.runtime.errors import CannotRun, Fault
from pyopt.runtime.functions import Outcome

_MAX_ELEMENTS = 1 << 28  # in all the inputs
_FEW_ELEMENTS = 1 << 18  # the search may always grow them to this
_MAX_GROWTH = 16  # and past it, by this factor
_MAX_SIZE = 1 << 12
_SMALL_SIZE = 3  # unknowns start no smaller, however large the static sizes beside them


class _Recipe(NamedTuple):
    sizes: Sequence[int]  # what the search for sizes starts from
    lowest: int  # integer
    highest: int | None  # or None for any that fits the type
    negative_floats: bool


# Sizes that differ show up mixed dimensions, and signs mixed casts. The later recipes are tamer,
# for functions that take roots or indices, or that assert that two sizes are equal.
_RECIPES = (
    _Recipe(range(2, 8), lowest=-9, highest=9, negative_floats=True),
    _Recipe(range(2, 8), lowest=1, highest=9, negative_floats=False),
    _Recipe(range(1, 6), lowest=-9, highest=None, negative_floats=True),
    _Recipe([4], lowest=0, highest=1, negative_floats=True),
    _Recipe([16], lowest=1, highest=1, negative_floats=False),
    _Recipe([1], lowest=0, highest=0, negative_floats=False),
)


class Sample(NamedTuple):
    inputs: Sequence[Array]
    outcome: Outcome | Fault


def run_on(function: func.Func, inputs: Sequence[Array], machine: Machine) -> Sample:
    try:
        return Sample(inputs, execute(function, inputs, machine))
    except Fault as fault:
        return Sample(inputs, fault.with_traceback(None))


def samples(
    function: func.Func, seed: int = 0, max_steps: int | None = None, wanted: int = 1
) -> Iterator[Sample]:
    """Runs on inputs of every kind, and more than are wanted, since some may fault."""
    try:
        for sampler in _samplers(function, seed, max_steps, wanted):
            yield sampler.sample()
    except CannotRun as error:
        raise error.at(function) from None


def likely_inputs(
    function: func.Func, seed: int, max_steps: int, wanted: int = 1
) -> Iterator[Sequence[Array]]:
    """The inputs of `samples` for a native run, less those on which the interpreter faults.

    Floats of known sizes lead to no bad address, so for those the interpreter is not even asked.
    """
    types, faulty = function.function_type.inputs, []
    is_safe = all(isinstance(element_type(type), FloatType | ComplexType) for type in types)
    samplers = list(_samplers(function, seed, max_steps, wanted))
    try:
        for sampler in samplers:
            if is_safe and not sampler.smallest:
                yield sampler.inputs(())
                continue
            try:
                inputs, outcome = sampler.sample()
            except CannotRun:
                if sampler.tried is None:
                    raise
                yield sampler.inputs(sampler.tried)
                continue
            if isinstance(outcome, Outcome):
                yield inputs
            else:
                faulty.append(inputs)
    except CannotRun as error:
        raise error.at(function) from None
    if len(faulty) == len(samplers):
        yield faulty[0]


def _samplers(
    function: func.Func, seed: int, max_steps: int | None, wanted: int
) -> Iterator["_Sampler"]:
    count = max(2 * wanted, len(_RECIPES)) if function.function_type.inputs else 1
    for number, recipe in zip(range(count), cycle(_RECIPES)):
        yield _Sampler(function, recipe, (abs(seed), number), max_steps)


def first_sample(
    function: func.Func, seed: int = 0, max_steps: int | None = None
) -> tuple[Sequence[Array], Outcome]:
    """The first inputs on which the function does not fault. If it always does, that is raised."""
    faults = []
    for inputs, outcome in samples(function, seed, max_steps):
        if isinstance(outcome, Outcome):
            return inputs, outcome
        faults.append(outcome)
    raise faults[0]


class _Sampler:
    """The unknowns are the dynamic sizes of the arguments, and the arguments of type `index`."""

    def __init__(
        self, function: func.Func, recipe: _Recipe, seed: tuple[int, int], max_steps: int | None
    ) -> None:
        self.function = function
        self.types = [type.representation for type in function.function_type.inputs]
        is_too_wide = recipe.highest is None and _may_count(function)
        self.recipe = recipe._replace(highest=-recipe.lowest) if is_too_wide else recipe
        self.seed = seed
        self.max_steps = max_steps
        self.patterns = [_pattern(argument) for argument in function.body.arguments]
        self.smallest = [
            0 if type is index else 1
            for type, pattern in zip(self.types, self.patterns, strict=True)
            for _ in range(pattern.count(DYNAMIC))
        ]
        self.latest: tuple[Sizes, Sample] | None = None
        self.tried: Sizes | None = None  # those of the run that was begun last

    def sample(self) -> Sample:
        choices = np.random.default_rng(self.seed).permutation(self.recipe.sizes)
        start = tuple(np.resize(choices, len(self.smallest)).tolist())
        while self._elements(start) > _FEW_ELEMENTS and max(start, default=0) > _SMALL_SIZE:
            start = tuple(max(size // 2, 1) for size in start)
        if self._elements(start) > _MAX_ELEMENTS:
            raise CannotRun("its arguments are too large to make up")
        limit = min(max(_MAX_GROWTH * self._elements(start), _FEW_ELEMENTS), _MAX_ELEMENTS)
        search = SizeSearch(self._attempt, lambda sizes: self._is_affordable(sizes, limit))
        best = search.improve(self._attempt(start))
        if self.latest and self.latest[0] == best.sizes:
            return self.latest[1]
        return run_on(self.function, self.inputs(best.sizes), Machine(self.max_steps))

    def _attempt(self, sizes: Sizes) -> Attempt:
        machine, self.tried = Machine(self.max_steps), sizes
        sample = run_on(self.function, self.inputs(sizes), machine)
        self.latest = sizes, sample
        fault = sample.outcome if isinstance(sample.outcome, Fault) else None
        return Attempt(sizes, machine.size_checks, fault)

    def _is_affordable(self, sizes: Sizes, limit: int) -> bool:
        in_range = all(low <= n <= _MAX_SIZE for low, n in zip(self.smallest, sizes, strict=True))
        return in_range and self._elements(sizes) <= limit

    def _elements(self, sizes: Sizes) -> int:
        return sum(map(math.prod, self._shapes(sizes)))

    def _shapes(self, sizes: Sizes) -> list[list[int]]:
        given = iter(sizes)
        return [join_mixed(pattern, given) for pattern in self.patterns]

    def inputs(self, sizes: Sizes) -> list[Array]:
        random = np.random.default_rng(self.seed)
        return [
            Array.of_indices(shape[0])
            if type is index
            else Array(_numbers(random, self.recipe, shape, element_type(type)))
            for type, shape in zip(self.types, self._shapes(sizes), strict=True)
        ]


def _may_count(function: func.Func) -> bool:
    """Whether an integer might become a size or a number of iterations, and so must be small."""
    counting = LoopLike | func.Call | func.CallIndirect | shaped.Reshape
    for op in function.walk():
        makes_index = isinstance(op, IndexConversion) and op.result_element is index
        if op.successors or makes_index or isinstance(op, counting):
            return True
    types = function.function_type.inputs
    return any(isinstance(type, ShapedType) and type.element is index for type in types)


def _pattern(argument: Value) -> Sequence[int]:
    """Its shape, with unknowns. An `index` is one; an unranked value is what it is cast to."""
    if isinstance(argument.type, ShapedType) and not isinstance(argument.type, RankedType):
        casts = (user.result for user in argument.users if isinstance(user, shaped.Cast))
        return next(map(_pattern, casts), [DYNAMIC] * 2)
    return [DYNAMIC] if argument.type is index else shape_of(argument.type.representation)


def _numbers(random: np.random.Generator, recipe: _Recipe, shape: list[int], element: Type) -> Data:
    """Floats are eighths up to 2, and not 0, so that short sums are exact in any order."""
    dtype_of(element)  # refuses what is not a number
    check_holdable(shape)
    if isinstance(element, ComplexType):
        real, imaginary = (_numbers(random, recipe, shape, element.part) for _ in range(2))
        return convert(np.asarray(real + 1j * imaginary), element)
    if element is i1:
        return np.asarray(random.random(shape) < 0.5)
    if not isinstance(element, IntegerOrIndexType):
        eighths = random.integers(1, 17, shape, np.int8)
        if recipe.negative_floats:
            eighths = eighths * (2 * random.integers(0, 2, shape, np.int8) - 1)
        return convert(np.asarray(eighths / np.float32(8)), element)
    if recipe.highest is None:
        return convert(np.asarray(random.integers(-(2**63), 2**63, shape)), element)
    return convert(np.asarray(random.integers(recipe.lowest, recipe.highest + 1, shape)), element)
