"""What `pyopt-run` does once it has read its command line."""

from collections.abc import Sequence

from pyopt.cli.files import read_input
from pyopt.cli.plugins import load_plugins
from pyopt.cli.process import CommandError
from pyopt.cli.reporting import Reporter
from pyopt.cli.run.arrays import load_array
from pyopt.cli.run.outcomes import Results, Streams, show_comparisons
from pyopt.cli.run.request import Request
from pyopt.dialects import func
from pyopt.interpreter import Array, BadInput, Fault, Tolerance, compare_modules
from pyopt.interpreter.comparison import MAX_STEPS
from pyopt.interpreter.functions import execute, find_function
from pyopt.interpreter.leaks import LeakFinder
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import first_sample
from pyopt.ir import Operation
from pyopt.runtime.arguments import as_inputs
from pyopt.runtime.errors import OutOfSteps
from pyopt.runtime.functions import Outcome, functions_in
from pyopt.syntax.parser import parse_source


def carry_out(request: Request) -> int:
    """Gives the exit status."""
    request.check()
    load_plugins(request.plugins)
    module = _parse(request.file)
    after = None if request.same_as is None else _parse(request.same_as)
    try:
        if request.native or request.is_for_mlir_runner:
            return _carry_out_natively(module, after, request)
        if after is not None:
            return _compare(module, after, request)
        function = find_function(module, request.entry)
        Results(function, request.outputs).deliver(_interpret(function, request))
    except BadInput as error:
        raise CommandError(error.message) from None
    except Fault as fault:
        Reporter().show_all(fault)
        return 1
    except OutOfSteps as error:
        Reporter().show_all(error)
        raise CommandError("--max-steps allows a longer run") from None
    return 0


def _parse(name: str) -> Operation:
    return parse_source(read_input(name), allow_unregistered=True)


def _carry_out_natively(module: Operation, after: Operation | None, request: Request) -> int:
    try:
        from pyopt.cli.run import native
    except ImportError as error:
        raise CommandError(str(error)) from None
    if request.is_for_mlir_runner:
        return native.run_as_mlir_runner(module, request)
    return native.run(module, request) if after is None else native.compare(module, after, request)


def _interpret(function: func.Func, request: Request) -> Outcome:
    inputs: Sequence[Array]
    machine = LeakFinder if request.check_leaks else Machine
    if request.inputs:
        inputs = as_inputs(function, [load_array(name) for name in request.inputs])
        return execute(function, inputs, machine(request.max_steps, Streams()))
    max_steps = request.max_steps or MAX_STEPS
    if not function.function_type.inputs:
        return execute(function, [], machine(max_steps, Streams()))
    inputs, outcome = first_sample(function, request.seed, max_steps)
    if outcome.printed or request.check_leaks:
        return execute(function, inputs, machine(max_steps, Streams()))
    return outcome


def _compare(before: Operation, after: Operation, request: Request) -> int:
    tolerance = Tolerance(request.rtol, request.atol)
    if request.inputs:
        find_function(before, request.entry)  # the inputs must be for one function
    comparisons = compare_modules(
        before,
        after,
        request.entry,
        inputs=[load_array(name) for name in request.inputs] or None,
        seed=request.seed,
        trials=request.trials,
        tolerance=tolerance,
        max_steps=request.max_steps or MAX_STEPS,
    )
    return show_comparisons(comparisons, functions_in(before), shows_inputs=not request.inputs)
