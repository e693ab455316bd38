"""Finds the memory that a run allocates, and neither frees nor returns."""

from collections import Counter
from collections.abc import Sequence

from pyopt.interpreter.buffers import Allocation, Buffer
from pyopt.interpreter.machine import Datum, Machine
from pyopt.ir import Operation
from pyopt.runtime.errors import Fault
from pyopt.runtime.printing import Console


class LeakFinder(Machine):
    """Faults as the outermost call returns, with an error at each op whose memory is left."""

    def __init__(self, max_steps: int | None = None, console: Console | None = None) -> None:
        super().__init__(max_steps, console)
        self._makers: dict[Allocation, Operation] = {}
        self._is_running = False

    def allocated(self, buffer: Buffer, op: Operation) -> Buffer:
        if buffer.allocation.on_heap:
            self._makers[buffer.allocation] = op
        return buffer

    def call(self, function: Operation, arguments: Sequence[Datum]) -> list[Datum]:
        is_nested, self._is_running = self._is_running, True
        results = super().call(function, arguments)
        if not is_nested:
            self._check({each.allocation for each in results if isinstance(each, Buffer)})
        return results

    def _check(self, returned: set[Allocation]) -> None:
        live = (each for each in self._makers if each.is_live and each not in returned)
        faults = [
            Fault(f"allocates memory that is never freed{f' ({n} times)' * (n > 1)}").at(op)
            for op, n in Counter(self._makers[each] for each in live).items()
        ]
        if faults:
            faults[0].diagnostics = [each for fault in faults for each in fault.diagnostics]
            raise faults[0]
