"""What `pyopt-run` does once it has read its command line."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pyopt.cli.arrays import describe_array, encode_array, load_array
from pyopt.cli.console import Streams
from pyopt.cli.files import Output, read_input, write_stdout
from pyopt.cli.plugins import load_plugins
from pyopt.cli.process import CommandError
from pyopt.cli.reporting import Reporter
from pyopt.dialects import func
from pyopt.interpreter import Array, BadInput, Comparison, Fault, Tolerance, compare_modules
from pyopt.interpreter.comparison import MAX_STEPS
from pyopt.interpreter.errors import OutOfSteps
from pyopt.interpreter.functions import Outcome, as_inputs, execute, find_function, functions_in
from pyopt.interpreter.leaks import LeakFinder
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import first_sample
from pyopt.ir import Operation
from pyopt.syntax.parser import parse_source

_STATUS = {"same": 0, "different": 1, "unknown": 2}
_HEADLINE = {"same": "agrees", "different": "differs", "unknown": "could not be compared"}


class Request(NamedTuple):
    file: str
    entry: str | None
    inputs: Sequence[str]
    outputs: Sequence[str]
    same_as: str | None
    check_leaks: bool
    seed: int
    trials: int
    rtol: float | None
    atol: float | None
    max_steps: int | None
    plugins: Sequence[str]


def carry_out(request: Request) -> int:
    """Gives the exit status."""
    if request.same_as is not None and request.outputs:
        raise CommandError("--output cannot be used with --same-as")
    if request.same_as is not None and request.check_leaks:
        raise CommandError("--check-leaks cannot be used with --same-as")
    if [request.file, request.same_as, *request.inputs].count("-") > 1:
        raise CommandError("only one file can be standard input")
    files = [name for name in request.outputs if name != "-" and name != os.devnull]
    if len(set(files)) < len(files):
        raise CommandError("each --output needs a file of its own")
    load_plugins(request.plugins)
    module = _parse(request.file)
    try:
        if request.same_as is not None:
            return _compare(module, _parse(request.same_as), request)
        _run(find_function(module, request.entry), request)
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


def _run(function: func.Func, request: Request) -> None:
    types = function.function_type.results
    if request.outputs and len(request.outputs) != len(types):
        raise CommandError(
            f"give --output once for each result: @{function.sym_name} has {len(types)}"
        )
    outputs = [Output(name) for name in request.outputs]
    outcome = _interpret(function, request)
    if not outputs:
        _print(_describe_outcome(function, outcome))
    for output, result in zip(outputs, outcome.results, strict=False):
        output.write([encode_array(output.name, result)])
    for output in outputs:  # only now, so that a result that cannot be saved leaves no file
        output.commit()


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
    functions = functions_in(before)
    for name, comparison in comparisons.items():
        _show_comparison(name, functions[name], comparison, shows_inputs=not request.inputs)
    verdicts = {comparison.verdict for comparison in comparisons.values()}
    return next(_STATUS[each] for each in ("different", "unknown", "same") if each in verdicts)


def _show_comparison(
    name: str, function: func.Func, comparison: Comparison, shows_inputs: bool
) -> None:
    lines = [f"@{name} {_HEADLINE[comparison.verdict]}: {comparison.reason}"]
    if shows_inputs:
        for position, array in enumerate(comparison.inputs):
            type = function.function_type.inputs[position]
            lines.append(
                f"  with {describe_array(f'argument {position}', type, array, brief=True)}"
            )
    _print(lines)
    for note in comparison.notes:
        Reporter().show(note)


def _print(lines: Iterable[str]) -> None:
    write_stdout(f"{line}\n".encode(errors="surrogateescape") for line in lines)


def _describe_outcome(function: func.Func, outcome: Outcome) -> Iterator[str]:
    type = function.function_type
    for position, result in enumerate(outcome.results):
        yield describe_array(f"result {position}", type.results[position], result)
    for position, contents in outcome.memrefs.items():
        yield describe_array(f"argument {position}", type.inputs[position], contents)
