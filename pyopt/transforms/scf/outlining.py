"""LLVM's time grows faster than a function does, and a model repeats its kernels many times."""

from collections.abc import Hashable
from itertools import count

from pyopt.dialects import func, memref, scf
from pyopt.ir import Block, Operation, Region, Value
from pyopt.ir.equivalence import computation_key
from pyopt.ir.symbols import symbols_in
from pyopt.ir.types import FunctionType, TensorType
from pyopt.rewrite import Builder, Decline, NoMatch, Replacement, Rewriter, pattern


class Kernels:
    """The functions that loops of one module have become. Equal loops share one."""

    def __init__(self, module: Operation) -> None:
        self.module = module
        self._by_body: dict[Hashable, func.Func] = {}
        self._taken, self._numbers = symbols_in(module), count()

    def share(self, kernel: func.Func, caller: func.Func) -> func.Func:
        known = self._by_body.setdefault(computation_key(kernel), kernel)
        if known is kernel:
            names = (f"{caller.sym_name}_kernel{number}" for number in self._numbers)
            kernel.sym_name = next(name for name in names if name not in self._taken)
            Builder.at(caller).insert(kernel)
        return known


def holds_products(op: Operation) -> bool:
    return any(each.name in ("vector.outerproduct", "vector.contract") for each in op.walk())


@pattern
def outline_kernel(op: scf.For, rewriter: Rewriter, kernels: Kernels) -> Replacement:
    """for {... vector.outerproduct ...} -> call @main_kernel0(what the loop used)

    Other loops stay, since LLVM vectorizes them best where it sees which buffers are distinct.
    """
    caller, inside = op.parent, op.walk()
    if not isinstance(caller, func.Func) or caller.parent is not kernels.module:
        raise NoMatch("it is not an outermost loop of a function")
    if not holds_products(op):
        raise NoMatch("it holds no product of vectors")
    used = dict.fromkeys(value for each in inside for value in each.operands)
    captured = [value for value in used if value.block and not op.contains(value.block.parent)]
    if op.results or any(isinstance(value.type, TensorType) for value in captured):
        raise Decline("it gives results, or works on tensors")
    if any(isinstance(each, memref.Alloca) or not each.is_registered for each in inside):
        raise Decline("it may use its function's stack")
    arguments = [value for value in captured if value.constant is None]
    kernel = kernels.share(_as_function(op, captured, arguments), caller)
    return func.Call.build(callee=kernel.sym_name, arguments=arguments)


def _as_function(loop: scf.For, captured: list[Value], arguments: list[Value]) -> func.Func:
    body = Block([value.type for value in arguments], loop.location)
    mapping: dict[Value, Value] = dict(zip(arguments, body.arguments, strict=True))
    constants = [value.owner for value in captured if value.owner and value not in mapping]
    for op in *constants, loop:
        body.insert(op.clone(mapping))
    body.insert(func.Return(location=loop.location))
    type = FunctionType(body.argument_types, ())
    return func.Func.build(
        sym_name="", function_type=type, sym_visibility="private", region=Region(body)
    )
