"""Seeded random inputs on which a function runs.

Which dynamic sizes fit together is found by running the function: each fault of sizes says what
it found and what it needed, and the sizes are changed until the run gets further.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

import numpy as np

from pyopt.dialects import func, scf, shaped
from pyopt.dialects.arith.casts import IndexConversion
from pyopt.interpreter.arrays import Array
from pyopt.interpreter.errors import CannotRun, Fault, Misfit
from pyopt.interpreter.functions import Outcome, execute
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.numbers import Data, convert, dtype_of
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.ir.types import (
    ComplexType,
    IntegerOrIndexType,
    RankedType,
    ShapedType,
    element_type,
    i1,
    index,
    shape_of,
)

_MAX_RUNS = 300  # in one search for sizes
_MAX_SUBSETS = 24  # of the unknowns that have one value
_MAX_ELEMENTS = 1 << 28  # in all the inputs
_FEW_ELEMENTS = 1 << 18  # the search may always grow them to this
_MAX_GROWTH = 16  # and past it, by this factor
_MAX_SIZE = 1 << 12

Sizes = tuple[int, ...]
"""A value for each unknown: the dynamic sizes of the arguments, and those of type `index`."""


class _Recipe(NamedTuple):
    sizes: Sequence[int]  # what the search for sizes starts from
    lowest: int  # integer
    highest: int | None  # or None for any that fits the type
    has_negative_floats: bool


# Sizes that differ show up mixed dimensions, and signs mixed casts. The later recipes are tamer,
# for functions that take roots or indices, or that assert that two sizes are equal.
_RECIPES = (
    _Recipe(range(2, 8), -9, 9, True),
    _Recipe(range(2, 8), 1, 9, False),
    _Recipe(range(1, 6), -9, None, True),
    _Recipe([4], 0, 1, True),
    _Recipe([16], 1, 1, False),
    _Recipe([1], 0, 0, False),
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
    function: func.Func, seed: int = 0, max_steps: int | None = None, rounds: int = 1
) -> Iterator[Sample]:
    """Runs on inputs of several kinds, some of which may fault. Raises `CannotRun`."""
    recipes = _RECIPES * rounds if function.function_type.inputs else _RECIPES[:1]
    try:
        for number, recipe in enumerate(recipes):
            yield _Search(function, recipe, (abs(seed), number), max_steps).run()
    except CannotRun as error:
        raise error.at(function) from None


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


class _Search:
    def __init__(
        self, function: func.Func, recipe: _Recipe, seed: tuple[int, int], max_steps: int | None
    ) -> None:
        self.function = function
        self.types = function.function_type.inputs
        is_too_wide = recipe.highest is None and _may_count(function)
        self.recipe = recipe._replace(highest=-recipe.lowest) if is_too_wide else recipe
        self.seed = seed
        self.max_steps = max_steps
        self.patterns = [_pattern(argument) for argument in function.body.arguments]
        self.lowest = [
            int(type is not index)
            for type, pattern in zip(self.types, self.patterns, strict=True)
            for _ in range(pattern.count(DYNAMIC))
        ]

    def run(self) -> Sample:
        choices = np.random.default_rng(self.seed).permutation(self.recipe.sizes)
        sizes = tuple(np.resize(choices, len(self.lowest)).tolist())
        if self._elements(sizes) > _MAX_ELEMENTS:
            raise CannotRun("its arguments are too large to make up")
        limit = max(_MAX_GROWTH * self._elements(sizes), _FEW_ELEMENTS)
        tried, (progress, sample) = {sizes}, self._try(sizes)
        while isinstance(misfit := sample.outcome, Misfit):
            for candidate in _repairs(sizes, misfit.actual, misfit.needed):
                if len(tried) > _MAX_RUNS:
                    return sample
                if candidate not in tried and self._is_affordable(candidate, limit):
                    tried.add(candidate)
                    if (attempt := self._try(candidate))[0] > progress:
                        sizes, (progress, sample) = candidate, attempt
                        break
            else:
                break
        return sample

    def _try(self, sizes: Sizes) -> tuple[tuple[float, int], Sample]:
        """Also says how far the run got: how many checks it passed, and how nearly the next."""
        machine = Machine(self.max_steps)
        sample = run_on(self.function, self._inputs(sizes), machine)
        if isinstance(sample.outcome, Outcome):
            return (math.inf, 0), sample
        gap = (
            abs(sample.outcome.needed - sample.outcome.actual)
            if isinstance(sample.outcome, Misfit)
            else 0
        )
        return (machine.size_checks, -gap), sample

    def _is_affordable(self, sizes: Sizes, limit: int) -> bool:
        in_range = all(low <= n <= _MAX_SIZE for low, n in zip(self.lowest, sizes, strict=True))
        return in_range and self._elements(sizes) <= limit

    def _elements(self, sizes: Sizes) -> int:
        return sum(map(math.prod, self._shapes(sizes)))

    def _shapes(self, sizes: Sizes) -> list[list[int]]:
        given = iter(sizes)
        return [[next(given) if n == DYNAMIC else n for n in each] for each in self.patterns]

    def _inputs(self, sizes: Sizes) -> list[Array]:
        random = np.random.default_rng(self.seed)
        return [
            Array.of_indices(shape[0])
            if type is index
            else Array(_numbers(random, self.recipe, shape, element_type(type)))
            for type, shape in zip(self.types, self._shapes(sizes), strict=True)
        ]


def _may_count(function: func.Func) -> bool:
    """Whether an integer might become a size or a number of iterations, and so must be small."""
    counting = scf.For | scf.While | func.Call | func.CallIndirect | shaped.Reshape
    for op in function.walk():
        makes_index = isinstance(op, IndexConversion) and op.result_element is index
        if op.successors or makes_index or isinstance(op, counting):
            return True
    types = function.function_type.inputs
    return any(isinstance(type, ShapedType) and type.element is index for type in types)


def _pattern(argument: Value) -> Sequence[int]:
    """Its shape, with unknowns. An `index` is one; an unranked value is what it is cast to."""
    if isinstance(argument.type, ShapedType) and not isinstance(argument.type, RankedType):
        casts = (user.result.type for user in argument.users if isinstance(user, shaped.Cast))
        return next((type.shape for type in casts if isinstance(type, RankedType)), [DYNAMIC] * 2)
    return [DYNAMIC] if argument.type is index else shape_of(argument.type)


def _repairs(sizes: Sizes, actual: int, needed: int) -> Iterator[Sizes]:
    """Changes that might mend a fault, the likeliest first.

    Unknowns of one value may be tied by an earlier op, so each change is to some or all of them.
    """
    gap, values = needed - actual, sorted(set(sizes), reverse=True)
    changes = sorted([(actual, needed), (needed, actual)], reverse=True)
    changes += [(old, old + step) for step in (gap, -gap) for old in values]
    for above, below in ((needed, actual), (actual, needed)):
        changes += [
            (old, old * above // below) for old in values if below and not old * above % below
        ]
    changes += [(old, old + step) for step in (1, -1) for old in values]
    for old, new in changes:
        alike = [position for position, size in enumerate(sizes) if size == old]
        parts = chain.from_iterable(combinations(alike, count) for count in range(1, len(alike)))
        for chosen in (alike, *islice(parts, _MAX_SUBSETS)):
            yield tuple(new if position in chosen else size for position, size in enumerate(sizes))


def _numbers(random: np.random.Generator, recipe: _Recipe, shape: list[int], element: Type) -> Data:
    """Floats are eighths up to 2, and not 0, so that short sums are exact in any order."""
    dtype_of(element)  # refuses what is not a number
    if isinstance(element, ComplexType):
        real, imaginary = (_numbers(random, recipe, shape, element.part) for _ in range(2))
        return convert(np.asarray(real + 1j * imaginary), element)
    if element is i1:
        return np.asarray(random.random(shape) < 0.5)
    if not isinstance(element, IntegerOrIndexType):
        eighths = random.integers(1, 17, shape, np.int8)
        if recipe.has_negative_floats:
            eighths = eighths * (2 * random.integers(0, 2, shape, np.int8) - 1)
        return convert(np.asarray(eighths / np.float32(8)), element)
    if recipe.highest is None:
        return convert(np.asarray(random.integers(-(2**63), 2**63, shape)), element)
    return convert(np.asarray(random.integers(recipe.lowest, recipe.highest + 1, shape)), element)
