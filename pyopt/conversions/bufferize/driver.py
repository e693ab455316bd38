"""Runs the steps of bufferization, on each function after those that it calls."""

from collections.abc import Callable, Iterable

from pyopt.analysis.flows import BufferFlow
from pyopt.analysis.graphs import reachable
from pyopt.conversions.bufferize.analysis import Analysis
from pyopt.conversions.bufferize.annotations import Annotator
from pyopt.conversions.bufferize.copies import copies_before_writes, insert_copies, necessary_copies
from pyopt.conversions.bufferize.facts import Facts
from pyopt.conversions.bufferize.functions import summarize
from pyopt.conversions.bufferize.options import Options
from pyopt.conversions.bufferize.program import Program
from pyopt.conversions.bufferize.rewriter import rewrite_ops
from pyopt.dialects import func, memref
from pyopt.dialects.bufferization import ToTensor
from pyopt.ir import Operation, Value
from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.ir.types import AnyTensorType, FunctionType
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.bufferization.placement import BufferUses, move_to_heap

Roots = Callable[[], Iterable[Operation]]
"""Gives the outermost ops to work on. It is asked again once copies have come among them."""

_SPENT_HINTS = ("bufferization.buffer_layout", "bufferization.writable")


def bufferize(root: Operation, options: Options) -> None:
    """Raises `DiagnosticError` at an op that cannot be bufferized."""
    if fault := options.fault():
        raise error_at(UNKNOWN_LOCATION, f"Invalid option: {fault}")
    driver = _Driver(options)
    if not (options.bufferize_function_boundaries and root.is_symbol_table):
        driver.run(lambda: [root])
        return
    body = root.regions[0].entry
    used = {op.callee for op in root.walk(func.Call)}
    used |= {op.value for op in root.walk(func.Constant)}
    for function in driver.program.callees_first([op for op in body if isinstance(op, func.Func)]):
        driver.run_on_function(function, function.sym_name in used)
    driver.run(lambda: (op for op in body if not (isinstance(op, func.Func) or op.is_symbol_table)))


def analyses(root: Operation, options: Options) -> list[Analysis]:
    """What `bufferize` would decide, for each function or else for all of the root."""
    driver = _Driver(options)
    if not (options.bufferize_function_boundaries and root.is_symbol_table):
        return [driver.analyze(Facts(root.walk_post_order(), driver.program), None)]
    functions = [op for op in root.regions[0].entry if isinstance(op, func.Func)]
    return [
        driver.analyze(Facts(function.walk_post_order(), driver.program), function)
        for function in driver.program.callees_first(functions)
    ]


class _Driver:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.program = Program(options)
        self.annotator = Annotator()

    def run_on_function(self, function: func.Func, is_used: bool) -> None:
        # A call is rewritten only if it has tensors, so other results must keep their types.
        results = enumerate(function.function_type.results)
        free = [i for i, type in results if isinstance(type, AnyTensorType) or not is_used]
        self.run(lambda: [function], function)
        if self.options.test_analysis_only:
            return
        is_inferred = self.options.function_boundary_type_conversion == "infer-layout-map"
        if is_inferred and function not in self.program.called:
            _return_precise_types(function, free)
        for position in range(len(function.arg_attrs or ())):
            attributes = function.argument_attributes(position).items()
            kept = {name: value for name, value in attributes if name not in _SPENT_HINTS}
            function.set_argument_attributes(position, kept)

    def run(self, roots: Roots, function: func.Func | None = None) -> None:
        facts = Facts(_post_order(roots), self.program)
        is_exempt = function and function.sym_name in self.options.no_analysis_func_filter
        if self.options.copy_before_write or is_exempt:
            copies = list(copies_before_writes(facts))
        else:
            copies = list(necessary_copies(self.analyze(facts, function)))
        if not self.options.test_analysis_only:
            allocas = _stack_buffers_of_tensors(facts.ops)
            insert_copies(copies, facts)
            rewrite_ops(_post_order(roots), self.program)
            rule = move_to_heap.configured(uses=BufferUses())
            for alloca in allocas:  # a tensor is a value, which may outlive the stack
                apply_first([rule], alloca)

    def analyze(self, facts: Facts, function: func.Func | None) -> Analysis:
        for op in facts.ops:
            if isinstance(op, ToTensor) and op.is_used and not op.restrict:
                raise op.error(
                    "to_tensor ops without `restrict` are not supported by One-Shot Analysis"
                )
        analysis = Analysis(facts)
        if self.options.test_analysis_only:
            self.annotator.mark_operands(analysis)
        if self.options.print_conflicts:
            self.annotator.mark_conflicts(analysis)
        if function and self.options.allows(function.dialect):
            self.program.summaries[function] = summary = summarize(function, analysis)
            if self.options.test_analysis_only:
                self.annotator.mark_function(function, summary)
        return analysis


def _stack_buffers_of_tensors(ops: Iterable[Operation]) -> list[memref.Alloca]:
    viewed = (op.source for op in ops if isinstance(op, ToTensor))
    owners = (buffer.owner for buffer in reachable(viewed, BufferFlow().sources))
    return [op for op in owners if isinstance(op, memref.Alloca)]


def _post_order(roots: Roots) -> list[Operation]:
    return [op for root in roots() for op in root.walk_post_order()]


def _return_precise_types(function: func.Func, positions: Iterable[int]) -> None:
    """Return buffers as they were before their casts, where all returns agree on that type."""
    returns, types = function.return_ops(), list(function.function_type.results)
    for position in positions:
        values = [_before_cast(op.operands[position]) for op in returns]
        if len({value.type for value in values}) == 1:
            types[position] = values[0].type
            for op, value in zip(returns, values, strict=True):
                op.set_operand(position, value)
    function.function_type = FunctionType(function.function_type.inputs, tuple(types))


def _before_cast(value: Value) -> Value:
    cast = value.defined_by(memref.Cast)
    return cast.source if cast else value
