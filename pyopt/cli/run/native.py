"""What `pyopt-run --native` does. Compiling and running both happen in a child process."""

import signal
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import TypeVar

from pyopt.cli import terminal
from pyopt.cli.files import print_text
from pyopt.cli.isolation import Ended, isolated
from pyopt.cli.process import CommandError
from pyopt.cli.reporting import Reporter
from pyopt.cli.run import mlir_runner
from pyopt.cli.run.arrays import load_array
from pyopt.cli.run.outcomes import Results, Streams, show_comparisons
from pyopt.cli.run.request import Request
from pyopt.cli.watchers.progress import Progress
from pyopt.compiling import Definition, callable_functions, code_of, make_program, signature_of
from pyopt.dialects import func, llvm
from pyopt.interpreter import Comparison, Tolerance
from pyopt.interpreter.comparison import MISSING, functions_to_compare
from pyopt.interpreter.sampling import likely_inputs
from pyopt.ir import Operation
from pyopt.native.calls import run_natively
from pyopt.native.comparison import PATIENCE, compare_natively
from pyopt.native.memory import is_buffer
from pyopt.native.profile import as_table
from pyopt.native.program import Program
from pyopt.runtime.arguments import as_inputs
from pyopt.runtime.arrays import Array
from pyopt.runtime.errors import BadInput, Fault
from pyopt.runtime.functions import Outcome, choose_function

T = TypeVar("T")

_ADVICE = "without --native, the interpreter shows where a program is at fault"


def run(module: Operation, request: Request) -> int:
    definition = choose_function(callable_functions(module), request.entry)
    function = signature_of(definition)
    if request.emit:
        return _in_child(lambda: _emit(definition, function, request))
    results = Results(function, request.outputs)
    given = None
    if request.inputs:
        given = as_inputs(function, [load_array(name) for name in request.inputs])
    else:
        _check_inputs_can_be_made_up(definition, function)

    def work() -> Outcome:
        steps = request.max_steps or PATIENCE
        tried = likely_inputs(function, request.seed, steps) if given is None else [given]
        return _first_run(_compile(definition, function, request), function, tried, request)

    results.deliver(_in_child(work))
    return 0


def run_as_mlir_runner(module: Operation, request: Request) -> int:
    definition = choose_function(callable_functions(module), request.entry_point or "main")
    mlir_runner.check_entry_point(definition, request.entry_point_result or "f32")
    function = signature_of(definition)

    def work() -> Outcome:
        mlir_runner.load_libraries(request.shared_libs)
        return _first_run(_compile(definition, function, request), function, [[]], request)

    mlir_runner.print_run(lambda: _in_child(work), has_result=bool(function.function_type.results))
    return 0


def compare(before: Operation, after: Operation, request: Request) -> int:
    olds = functions_to_compare(callable_functions(before), request.entry)
    news, arrays = callable_functions(after), [load_array(name) for name in request.inputs]

    def compare_one(name: str, old: func.Func) -> Comparison:
        if name not in news:
            return MISSING
        if not arrays:
            _check_inputs_can_be_made_up(olds[name], old)
        new = news[name] if isinstance(news[name], func.Func) else old.clone()
        assert isinstance(new, func.Func)
        new.sym_name = news[name].sym_name
        definitions = {old: olds[name], new: news[name]}
        return compare_natively(
            old,
            new,
            cache(lambda function: _compile(definitions[function], function, request)),
            inputs=arrays or None,
            seed=request.seed,
            trials=request.trials,
            tolerance=Tolerance(request.rtol, request.atol),
            max_steps=request.max_steps or PATIENCE,
        )

    def work() -> int:
        functions = {name: signature_of(each) for name, each in olds.items()}
        comparisons = {name: compare_one(name, each) for name, each in functions.items()}
        return show_comparisons(comparisons, functions, shows_inputs=not arrays)

    return _in_child(work)


def _check_inputs_can_be_made_up(definition: Definition, function: func.Func) -> None:
    if isinstance(definition, llvm.Func) and any(map(is_buffer, function.function_type.inputs)):
        raise BadInput(
            f"give --input for each argument: lowering has erased the sizes of @{function.sym_name}"
        )


def _compile(definition: Definition, function: func.Func, request: Request) -> Program:
    assert definition.parent
    with _showing_progress():
        return make_program(
            definition.parent,
            [function],
            threads=request.threads,
            cache=not request.no_cache,
            profile=request.profile,
            optimize=request.optimized or not request.is_for_mlir_runner,
        )


def _emit(definition: Definition, function: func.Func, request: Request) -> int:
    assert definition.parent
    with _showing_progress():
        text = code_of(definition.parent, [function], request.emit == "asm", request.threads != 1)
    print_text(text)
    return 0


def _showing_progress() -> AbstractContextManager[None]:
    progress = Progress()
    progress.activity = "compiling"
    return progress.around_session() if terminal.is_fancy(terminal.STDERR) else nullcontext()


def _first_run(
    program: Program, function: func.Func, tried: Iterable[Sequence[Array]], request: Request
) -> Outcome:
    """On the first inputs on which it does not fault."""
    faults, repeat = [], request.repeat
    for inputs in tried:
        try:
            outcome, (seconds, profile) = run_natively(
                program, function, inputs, Streams(), repeat or 1
            )
        except Fault as fault:
            faults.append(fault)
            continue
        if request.profile:
            terminal.say("\n".join(as_table(profile)))
        if repeat:
            decimals = 1 if seconds >= 0.01 else 3
            terminal.say(f"best of {repeat}: {1000 * seconds:.{decimals}f} ms")
        return outcome
    Reporter().show_all(faults[0])
    terminal.say(f"pyopt-run: {_ADVICE}")
    raise SystemExit(1)


def _in_child(work: Callable[[], T]) -> T:
    def guarded() -> T:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # compiled code writes by itself
        try:
            return work()
        except BadInput as error:
            raise CommandError(error.message) from None

    try:
        return isolated("pyopt-run", guarded, failure=2)
    except Ended as end:
        if end.signal is signal.SIGPIPE:
            raise BrokenPipeError from None
        if end.signal is None:
            raise SystemExit(end.status) from None
        cause = f"{end.signal.name} ({signal.strsignal(end.signal)})"
        terminal.say(f"pyopt-run: error: the native code died of {cause}\npyopt-run: {_ADVICE}")
        raise SystemExit(1) from None
