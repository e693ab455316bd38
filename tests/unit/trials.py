"""Runs passes on a random program, and checks that it computes what it did, however it is run."""

from functools import cache, cached_property

from programs import generate, parse

from pyopt.compiling import make_program
from pyopt.dialects import func, linalg
from pyopt.interpreter import CannotRun, Fault, Tolerance
from pyopt.interpreter.comparison import find_difference
from pyopt.interpreter.functions import execute, find_function
from pyopt.interpreter.leaks import LeakFinder
from pyopt.interpreter.machine import Machine
from pyopt.interpreter.sampling import run_on
from pyopt.ir import Block, DiagnosticError
from pyopt.ir.symbols import symbols_in
from pyopt.native.calls import run_natively
from pyopt.passes import Pipeline, make_pass, run_pipeline
from pyopt.rewrite import apply_greedily
from pyopt.runtime.arguments import as_inputs
from pyopt.runtime.printing import Transcript
from pyopt.syntax.printer import PrintOptions, to_text

# After one of these, a program without tensors frees all that it allocates.
FREEING = ("ownership-based-buffer-deallocation", "buffer-deallocation-pipeline", "free-buffers")


class Refusal(Exception):  # noqa: N818 - not an error
    """A pass has said that it cannot handle a program."""


def text_of(module):
    return to_text(module, PrintOptions(debug_info=True, local_scope=True, assume_verified=True))


def define_library(module, original):
    """Each new function becomes the first op that a call of it has replaced."""
    old = symbols_in(original)
    added = {name: op for name, op in symbols_in(module).items() if name not in old}
    calls = [op for op in module.walk() if isinstance(op, func.Call) and op.callee_name in added]
    replaced = [op for op in original.walk() if isinstance(op, linalg.StructuredOp)]
    for call, op in zip(calls, replaced, strict=True):
        if function := added.pop(call.callee_name, None):
            body = function.regions[0].append(Block(call.operand_types))
            body.insert(copy := op.clone())
            copy.set_operands(body.arguments)
            body.insert(func.Return([]))


class Trial:
    """A program after some flags, each written as `name` or `name=options`."""

    def __init__(self, program, earlier=None, flag=None):
        self.program = program
        if earlier is None:
            self.flags, self.module = [], parse(program.text)
            self.signature = main = find_function(self.module)
            self.inputs = as_inputs(main, program.inputs)
            self.expected = execute(main, self.inputs)
        else:
            self.flags, self.module = [*earlier.flags, flag], earlier.module.clone()
            self.inputs, self.expected = earlier.inputs, earlier.expected
            self._run_pass(flag)
            if flag == "convert-linalg-to-std":
                define_library(self.module, earlier.module)
            main = symbols_in(self.module)["main"]
            self.signature = main if isinstance(main, func.Func) else earlier.signature
            is_retyped = self.signature.function_type is not earlier.signature.function_type
            if flag == "normalize-memrefs" and is_retyped:
                raise Refusal(f"{flag}: the inputs no longer fit")
        self.text = text_of(self.module)

    def _run_pass(self, flag):
        pipeline = Pipeline.of(self.module.name, [make_pass(*flag.split("=", 1))])
        try:
            run_pipeline(self.module, pipeline, verify_each=False)
        except DiagnosticError as error:
            raise Refusal(f"{flag}: {error}") from None
        try:
            self.module.verify()
        except DiagnosticError as error:
            self.fail(f"invalid IR: {error}")

    def then(self, *flags):
        return Trial(self.program, self, flags[0]).then(*flags[1:]) if flags else self

    def is_rewritten_in(self, later):
        """By more than the folding that any pass of patterns does on its way."""
        return later.text != self.text and later.text != self._folded_text

    @cached_property
    def _folded_text(self):
        apply_greedily(folded := self.module.clone(), [])
        return text_of(folded)

    def fail(self, problem):
        flags = " ".join(f"'--{each}'" for each in self.flags)
        raise AssertionError(f"{problem}\nafter {flags or 'no pass'} on\n{self.program.text}")

    def compare(self, way, outcome):
        if difference := find_difference(self.expected, outcome, Tolerance()):
            self.fail(f"{way}: {difference}")

    def interpret(self, machine):
        self.compare("interpreted", run_on(self.signature, self.inputs, machine).outcome)

    def run_natively(self):
        try:
            program = make_program(self.module, [self.signature], cache=False)
            outcome, _ = run_natively(program, self.signature, self.inputs, Transcript())
        except Fault as fault:
            outcome = fault
        except (DiagnosticError, CannotRun) as error:
            self.fail(f"it cannot be compiled: {error}")
        self.compare("compiled", outcome)

    @property
    def is_lowered(self):
        """Whether it has ops that only machine code runs."""
        return any(
            op.dialect == "llvm" or (isinstance(op, func.Func) and not op.regions[0].blocks)
            for op in self.module.walk()
        )

    def check(self):
        """In the quickest way that can run it."""
        if self.is_lowered:
            self.run_natively()
        else:
            is_freed = "tensor<" not in self.text and any(f.startswith(FREEING) for f in self.flags)
            self.interpret(LeakFinder() if is_freed else Machine())

    def check_every_way(self):
        """As machine code, and in the interpreter as it is and once its buffers are freed."""
        if not self.is_lowered:
            self.interpret(Machine())
            self.then(*passes_before("free-buffers"), "free-buffers").interpret(LeakFinder())
        self.run_natively()


def passes_before(name, recipe="lower-to-llvm"):
    flags = list(make_pass(recipe).passes())
    return flags[: [flag.partition("=")[0] for flag in flags].index(name)]


@cache
def prepared(seed, steps, flags=()):
    """Many passes need the same programs."""
    if not flags:
        return Trial(generate(seed, steps))
    return prepared(seed, steps, flags[:-1]).then(flags[-1])
