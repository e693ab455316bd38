"""What a caller must know of a function in order to free the buffers that they exchange."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from pyopt.analysis.symbols import Symbols
from pyopt.dialects import func
from pyopt.ir import Operation, Type
from pyopt.ir.interfaces import CallLike
from pyopt.ir.symbols import is_private
from pyopt.ir.types import FunctionType


class Origin(NamedTuple):
    """Something that a returned buffer may be."""

    kind: Literal["new", "argument", "earlier result", "global", "shifted", "unknown"]
    position: int = 0
    symbol: str = ""
    type: Type | None = None  # of the global


NEW = Origin("new")  # an allocation that the caller must free
SHIFTED = Origin("shifted")  # a `memref.view`, whose address is not that of its allocation
UNKNOWN = Origin("unknown")  # the program manages it, and the caller must leave it alone


class Summary(NamedTuple):
    kept: frozenset[int]  # the arguments that it may free or hold on to
    results: tuple[frozenset[Origin], ...]

    def join(self, other: "Summary") -> "Summary":
        return Summary(self.kept | other.kept, tuple(map(or_, self.results, other.results)))


class Summaries:
    """One for each function of a module. Each starts out empty, and only grows."""

    def __init__(self, root: Operation) -> None:
        self._symbols = Symbols(root)
        functions = root.walk(func.Func)
        self.known = {
            function: Summary(frozenset(), (frozenset(),) * len(function.function_type.results))
            for function in functions
            if not function.is_declaration
        }
        self._address_taken: dict[Type, dict[Operation, None]] = defaultdict(dict)
        for op in root.walk(func.Constant):
            self._address_taken[op.result.type].update(dict.fromkeys(self._symbols.used_by(op)))
        self._has_foreign_pointers = any(map(_brings_pointers_in, functions))

    def callees(self, call: CallLike) -> Sequence[Operation | None]:
        """What it may call. None stands for a function of which nothing is known."""
        if call.callee_name is not None:
            return [next(self._symbols.used_by(call), None)]
        own = [*self._address_taken[call.operands[0].type]]
        return own if own and not self._has_foreign_pointers else [*own, None]

    def of_call(self, call: CallLike) -> Summary:
        return reduce(Summary.join, (self._of(callee, call) for callee in self.callees(call)))

    def _of(self, callee: Operation | None, call: CallLike) -> Summary:
        """An external function is taken to borrow its arguments."""
        if isinstance(callee, func.Func) and not callee.is_declaration:
            return self.known[callee]
        positions = range(len(call.call_arguments))
        anything = frozenset([UNKNOWN, *(Origin("argument", each) for each in positions)])
        kept = () if isinstance(callee, func.Func) else positions
        return Summary(frozenset(kept), (anything,) * len(call.results))


def _brings_pointers_in(function: func.Func) -> bool:
    """Whether code outside the module can hand a function over through it."""
    type = function.function_type
    given = type.results if function.is_declaration else type.inputs
    is_external = function.is_declaration or not is_private(function)
    return is_external and any(isinstance(each, FunctionType) for each in given)
