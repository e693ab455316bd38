"""What the steps of a bufferization share: options, symbols, and what is known of functions."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from pyopt.conversions.bufferize.model import MODELS, Bufferizable, Insertion
from pyopt.conversions.bufferize.options import Options
from pyopt.dialects import func, memref
from pyopt.ir import Attribute, Operation
from pyopt.ir.symbols import fresh_name, nearest_symbol_table, symbols_in
from pyopt.ir.types import AnyTensorType, FunctionType, MemRefType


class Parameter(NamedTuple):
    """What a function does with a tensor that it is given."""

    is_read: bool
    is_written: bool
    aliases: Sequence[int]  # the results that may share its buffer


class Summary(NamedTuple):
    """What callers need to know of a function. Everything is by position."""

    parameters: Mapping[int, Parameter]
    equivalent_arguments: Mapping[int, int]  # by result: the parameter with the same buffer
    read_only: frozenset[int]  # the results that may be a constant's buffer, or another result's


class Program:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.summaries: dict[Operation, Summary] = {}
        self.called: set[Operation] = set()  # the functions of which some call has been rewritten
        self._tables: dict[Operation, SymbolTable] = {}

    def model(self, op: Operation) -> Bufferizable | None:
        """None if the op has no answers, or is to be left alone."""
        kind = MODELS.of(type(op)) if self.options.allows(op.dialect) else None
        return kind(op, self) if kind else None

    def insertion(self, op: Operation) -> Insertion | None:
        model = self.model(op)
        return model.insertion() if model else None

    def symbols_around(self, op: Operation) -> "SymbolTable":
        if (holder := nearest_symbol_table(op)) is None:
            raise op.error("needs a symbol table around it to be bufferized")
        if holder not in self._tables:
            self._tables[holder] = SymbolTable(holder)
        return self._tables[holder]

    def callee(self, call: func.Call) -> func.Func:
        callee = self.symbols_around(call).symbols[call.callee]
        assert isinstance(callee, func.Func)
        return callee

    def callees_first(self, functions: Sequence[func.Func]) -> list[func.Func]:
        """Those that lead to a cycle of calls come last, in the order of the text."""
        callers: dict[func.Func, list[func.Func]] = defaultdict(list)
        waiting: Counter[func.Func] = Counter()
        for function in functions:
            for callee in dict.fromkeys(map(self.callee, function.walk(func.Call))):
                if has_tensors(callee.function_type):
                    callers[callee].append(function)
                    waiting[function] += 1
        ordered, ready = [], [function for function in functions if not waiting[function]]
        while ready:
            ordered.append(ready.pop())
            waiting.subtract(callers[ordered[-1]])
            ready += (caller for caller in callers[ordered[-1]] if not waiting[caller])
        return ordered + [function for function in functions if waiting[function]]


class SymbolTable:
    """A module's symbols, to which constants are added as globals."""

    def __init__(self, holder: Operation) -> None:
        self.symbols = symbols_in(holder)
        self._body = holder.regions[0].entry
        self._suffixes = count()
        self._constants = {
            (op.initial_value, op.type, op.alignment): op
            for op in reversed(self._body)
            if isinstance(op, memref.Global) and op.constant
        }

    def constant(self, value: Attribute, type: MemRefType, alignment: int | None) -> memref.Global:
        """A read-only global that holds the value."""
        if (key := (value, type, alignment)) not in self._constants:
            stem = f"__constant_{'x'.join(map(str, type.shape))}x{type.element}"
            name = fresh_name(stem, self.symbols, self._suffixes)
            self.symbols[name] = self._constants[key] = memref.Global.build(
                sym_name=name,
                sym_visibility="private",
                type=type,
                initial_value=value,
                constant=True,
                alignment=alignment,
            )
            self._body.insert(self._constants[key], self._body.first)
        return self._constants[key]


def has_tensors(type: FunctionType) -> bool:
    return any(isinstance(each, AnyTensorType) for each in (*type.inputs, *type.results))
