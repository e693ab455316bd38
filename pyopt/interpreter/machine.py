"""Runs blocks of ops, and knows which function gives each kind of op its meaning."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pyopt.interpreter.buffers import Buffer
from pyopt.ir import DYNAMIC, Block, Mixed, Operation, Region, Type, Value
from pyopt.ir.behaviours import Behaviour, matched_ops
from pyopt.ir.fields import join_mixed
from pyopt.ir.symbols import nearest_symbol_table, symbols_in
from pyopt.ir.types import RankedType
from pyopt.runtime.arrays import Array, check_holdable
from pyopt.runtime.errors import CannotRun, Fault, Misfit, OutOfSteps, RunError
from pyopt.runtime.printing import Console, Transcript

Datum = Array | Buffer | Operation
"""What a value is at run time. A function value is the function's op."""


class Jump(NamedTuple):
    """What a branch gives in place of results."""

    target: Block
    arguments: Sequence[Datum]


Runner = Callable[[Any, "Frame"], Datum | list[Any] | Jump | None]
"""`(op, frame)`, giving the op's result, a list of its results, or None if it has none."""

Schedule = list[tuple[Operation, list[Value]]]
"""Ops in order, each with the results that can be let go once it has run."""

K = TypeVar("K", bound=Operation)
T = TypeVar("T")
R = TypeVar("R", bound=Runner)


class Meaning(NamedTuple):
    run: Runner
    lanewise: bool


_MEANINGS: Behaviour[Meaning] = Behaviour("pyopt.interpreter.ops.{dialect}")
meaning_of = _MEANINGS.of


def define(kinds: Any, run: Runner, *, lanewise: bool = False) -> None:
    """Say how an op, a family or a union of them runs."""
    _MEANINGS.define(kinds, Meaning(run, lanewise))


def runs(function: R) -> R:
    """Registers a `Runner` for the ops named by its first parameter's annotation."""
    define(matched_ops(function), function)
    return function


def runs_lanewise(function: R) -> R:
    """As `runs`, where each scalar operand may be an array that holds it for many iterations."""
    define(matched_ops(function), function, lanewise=True)
    return function


class Machine:
    """The state of one run, during which the IR must not change."""

    def __init__(self, max_steps: int | None = None, console: Console | None = None) -> None:
        self.max_steps = max_steps
        self.console = console or Transcript()
        self.steps = 0
        self.size_checks = 0  # how many have passed: the search for input sizes steers by it
        self.globals: dict[Operation, Buffer] = {}
        self.symbols_in = cache(symbols_in)
        self.schedule = cache(_schedule)
        self.plans: dict[Hashable, Any] = {}  # what has been worked out about the IR

    def once(self, plan: Callable[[K], T], op: K) -> T:
        """`plan(op)`, which is worked out at the first visit alone."""
        if (plan, op) not in self.plans:
            self.plans[plan, op] = plan(op)
        known: T = self.plans[plan, op]
        return known

    def call(self, function: Operation, arguments: Sequence[Datum]) -> list[Datum]:
        if not function.regions[0].blocks:
            raise CannotRun("the function has no body")
        return Frame(self).run_region(function.regions[0], arguments)

    def allocated(self, buffer: Buffer, op: Operation) -> Buffer:
        """Every op that makes memory for the program to free passes it through here."""
        return buffer

    def lookup(self, user: Operation, name: str) -> Operation:
        table = nearest_symbol_table(user)
        if table is None or name not in self.symbols_in(table):
            raise CannotRun(f"@{name} is not defined")
        return self.symbols_in(table)[name]


class Frame:
    """The values of one call."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.values: dict[Value, Any] = {}
        self.iterations: dict[Block, Sequence[Any]] = {}  # the loop counters of each nest's body

    def __getitem__(self, value: Value) -> Any:
        return self.values[value]

    def all(self, values: Iterable[Value]) -> list[Any]:
        return [self.values[value] for value in values]

    def array(self, value: Value) -> Array:
        """A scalar, vector or tensor, or the contents of a memref."""
        found: Array | Buffer = self.values[value]
        return found.read() if isinstance(found, Buffer) else found

    def buffer(self, value: Value) -> Buffer:
        found: Buffer = self.values[value]
        return found

    def integer(self, item: Mixed) -> int:
        return item if isinstance(item, int) else int(self.values[item].defined())

    def integers(self, items: Iterable[Mixed]) -> list[int]:
        return [item if type(item) is int else self.integer(item) for item in items]

    def shape(self, type: RankedType, dynamic_sizes: Iterable[Value]) -> list[int]:
        """The type's shape, with these values for its dynamic sizes."""
        return self.sizes(join_mixed(type.shape, dynamic_sizes))

    def sizes(self, items: Iterable[Mixed]) -> list[int]:
        sizes = self.integers(items)
        for size in sizes:
            self.require(size >= 0, size, 0, "is given the negative size {actual}")
        check_holdable(sizes)
        return sizes

    def indices(self, values: Iterable[Value], shape: Sequence[int]) -> tuple[Any, ...]:
        """The position of an element, or lanewise of many, which must lie within the shape."""
        indices = tuple(self.values[value].defined() for value in values)
        self.check_bounds(indices, shape)
        return indices

    # Checks of sizes.

    def require(self, holds: bool, actual: int, needed: int, message: str, **names: Any) -> None:
        if not holds:
            raise Misfit(message.format(actual=actual, needed=needed, **names), actual, needed)
        self.machine.size_checks += 1

    def check_bounds(self, indices: Sequence[Any], shape: Sequence[int]) -> None:
        message = "is out of bounds: index {index} in dimension {dim}, whose size is {actual}"
        for dim, (index, size) in enumerate(zip(indices, shape, strict=True)):
            if (index := np.asarray(index)).size:
                low, high = (index.min(), index.max()) if index.ndim else (index, index)
                worst = int(low if low < 0 else high)
                needed = size - worst if worst < 0 else worst + 1
                self.require(0 <= worst < size, size, needed, message, index=worst, dim=dim)

    def check_shape(self, actual: Sequence[int], needed: Sequence[int]) -> None:
        """The shapes must be equal, wherever `needed` is not dynamic."""
        if len(actual) != len(needed):
            raise Fault(f"finds rank {len(actual)} where it needs rank {len(needed)}")
        message = "finds size {actual} in dimension {dim}, where it needs {needed}"
        for dim, (size, wanted) in enumerate(zip(actual, needed, strict=True)):
            self.require(wanted in (size, DYNAMIC), size, wanted, message, dim=dim)

    def check_type(self, shape: Sequence[int], type: Type) -> None:
        if isinstance(type, RankedType):
            self.check_shape(shape, type.shape)

    # Running.

    def run_region(self, region: Region, arguments: Sequence[Datum] = ()) -> list[Any]:
        """Gives the operands of the terminator that leaves the region."""
        block = region.entry
        while True:
            self.run_block(block, arguments)
            if self.machine.once(_leaves_region, block.terminator):
                return self.all(block.terminator.operands)
            jump = self.evaluate(block.terminator)
            block, arguments = jump.target, jump.arguments

    def run_block(self, block: Block, arguments: Sequence[Datum] = ()) -> None:
        """Run all but the terminator."""
        self.values.update(zip(block.arguments, arguments, strict=True))
        self.run_schedule(self.machine.schedule(block))

    def run_schedule(self, schedule: Schedule) -> None:
        self._count_step()
        for op, last_used in schedule:
            self.run(op)
            for value in last_used:
                del self.values[value]

    def run(self, op: Operation) -> None:
        results = self.evaluate(op)
        if isinstance(results, list):
            self.values.update(zip(op.results, results, strict=True))
        elif results is not None:
            self.values[op.results[0]] = results

    def compute(self, op: Operation, operands: dict[Value, Array]) -> Array:
        """The result of a scalar op on other operands than this frame has for it."""
        scratch = Frame(self.machine)
        scratch.values.update(operands)
        scratch.run(op)
        return scratch.array(op.result)

    def evaluate(self, op: Operation) -> Any:
        try:
            if (meaning := meaning_of(type(op))) is None:
                raise CannotRun("the interpreter does not know this op")
            self._count_step()
            return meaning.run(op, self)
        except RunError as error:
            raise error.at(op) from None
        except MemoryError:
            raise CannotRun("it needs more memory than there is").at(op) from None
        except RecursionError:
            raise CannotRun("calls nest too deeply").at(op) from None

    def _count_step(self) -> None:
        machine = self.machine
        machine.steps += 1
        if machine.max_steps is not None and machine.steps > machine.max_steps:
            raise OutOfSteps(f"the program is still running after {machine.max_steps} steps")


def _leaves_region(terminator: Operation) -> bool:
    """Whether it only hands its operands to its parent. Any other needs a meaning of its own."""
    if terminator.successors or not terminator.is_registered or not (parent := terminator.parent):
        return False
    return terminator.dialect == parent.dialect or parent.name in terminator.parents


def _schedule(block: Block) -> Schedule:
    """The ops before the terminator. What it or another block uses is never let go."""
    last_used: dict[Operation, list[Value]] = {op: [] for op in block.without_terminator()}
    for op in last_used:
        for result in op.results:
            ancestors = map(block.ancestor_of, result.users)
            users = [user for user in ancestors if user and user in last_used]
            if len(users) == len(result.use_set):
                last_used[reduce(_later, users, op)].append(result)
    return list(last_used.items())


def _later(first: Operation, second: Operation) -> Operation:
    return second if first.is_before(second) else first
