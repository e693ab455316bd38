"""What `pyopt-run` does once it has read its command line."""

import io
import sys
from collections.abc import Iterator, Sequence
from tokenize import TokenError
from typing import Any, NamedTuple

import numpy as np

from pyopt.cli import terminal
from pyopt.cli.files import read_input, write_file, write_stdout
from pyopt.cli.plugins import load_plugins
from pyopt.cli.process import CommandError
from pyopt.cli.reporting import Reporter
from pyopt.dialects import func
from pyopt.interpreter import Array, BadInput, Comparison, Fault, Tolerance, compare_modules
from pyopt.interpreter.comparison import MAX_STEPS
from pyopt.interpreter.functions import Outcome, as_inputs, execute, find_function, functions_in
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.numbers import Data, widened
from pyopt.interpreter.sampling import first_sample
from pyopt.ir import Operation, Type
from pyopt.ir.types import RankedType
from pyopt.syntax.parser import parse_source

_BRIEF_ELEMENTS = 8
_STATUS = {"same": 0, "different": 1, "unknown": 2}
_HEADLINE = {"same": "agrees", "different": "differs", "unknown": "could not be compared"}


class Request(NamedTuple):
    file: str
    entry: str | None
    inputs: Sequence[str]
    outputs: Sequence[str]
    same_as: str | None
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
    if request.file == request.same_as == "-":
        raise CommandError("only one of the two files can be standard input")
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
    return 0


def _parse(name: str) -> Operation:
    return parse_source(read_input(name), allow_unregistered=True)


def _run(function: func.Func, request: Request) -> None:
    types = function.function_type.results
    if request.outputs and len(request.outputs) != len(types):
        raise CommandError(
            f"give --output once for each result: @{function.sym_name} has {len(types)}"
        )
    if request.inputs:
        inputs = as_inputs(function, [_load(name) for name in request.inputs])
        outcome = execute(function, inputs, Machine(request.max_steps))
    else:
        _, outcome = first_sample(function, request.seed, request.max_steps)
    for name, result in zip(request.outputs, outcome.results, strict=False):
        _save(name, result)
    if not request.outputs:
        write_stdout(f"{text}\n".encode() for text in _describe_outcome(function, outcome))


def _compare(before: Operation, after: Operation, request: Request) -> int:
    tolerance = Tolerance(request.rtol, request.atol)
    if request.inputs:
        find_function(before, request.entry)  # the inputs must be for one function
    comparisons = compare_modules(
        before,
        after,
        request.entry,
        inputs=[_load(name) for name in request.inputs] or None,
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
            lines.append(f"  with {_describe(f'argument {position}', type, array, brief=True)}")
    write_stdout(f"{line}\n".encode(errors="surrogateescape") for line in lines)
    for note in comparison.notes:
        Reporter().show(note)


def _load(name: str) -> Data:
    try:
        return np.lib.format.read_array(io.BytesIO(read_input(name).text), allow_pickle=False)
    except (ValueError, TypeError, SyntaxError, TokenError) as error:
        raise CommandError(f"'{name}' is not a .npy file of numbers: {error}") from None


def _save(name: str, result: Array) -> None:
    if result.data.dtype.hasobject:
        raise CommandError(f"cannot write '{name}': a .npy file has no integers of over 64 bits")
    data = _portable(result.data)
    if undefined := np.count_nonzero(result.mask):
        terminal.say(f"pyopt-run: warning: '{name}' has 0 for {undefined} undefined elements")
        data = np.where(result.mask, np.zeros_like(data), data)
    file = io.BytesIO()
    np.save(file, data)
    if name == "-":
        write_stdout([file.getbuffer()])
    else:
        write_file(name, [file.getbuffer()])


def _portable(data: Data) -> Data:
    """The floats that NumPy itself lacks, as f32."""
    return data if data.dtype.kind in "biuO" or data.dtype == np.float16 else widened(data)


def _describe_outcome(function: func.Func, outcome: Outcome) -> Iterator[str]:
    type = function.function_type
    for position, result in enumerate(outcome.results):
        yield _describe(f"result {position}", type.results[position], result)
    for position, contents in outcome.memrefs.items():
        yield _describe(f"argument {position}", type.inputs[position], contents)


def _describe(name: str, type: Type, array: Array, brief: bool = False) -> str:
    """`?` stands for an undefined element. Of a large array only the corners are shown."""
    data, mask = _portable(array.data), array.mask
    if isinstance(type, RankedType):
        type = type.with_shape(array.shape)
    if brief and data.size > _BRIEF_ELEMENTS:
        return f"{name}: {type}"

    def spell(position: Any) -> str:
        return "?" if mask.flat[position] else str(data.flat[position]).lower()

    text = np.array2string(
        np.arange(data.size).reshape(data.shape),
        max_line_width=sys.maxsize if brief else 100,
        separator=", ",
        formatter={"int": spell},
    )
    if brief:
        text = " ".join(text.split())
    return f"{name}: {type} =" + ("\n" if "\n" in text else " ") + text
