"""Moves ops into functions of their own, which equal ops share.

LLVM's time grows faster than a function does, and a model repeats its kernels many times.
"""

from collections.abc import Hashable, Sequence
from itertools import compress, count

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.dialects import arith, func, linalg, memref, scf
from pyopt.ir import Attribute, Block, Operation, Region, Value
from pyopt.ir.attributes import UNIT, DictionaryAttr
from pyopt.ir.elements import ElementsAttr
from pyopt.ir.equivalence import computation_key
from pyopt.ir.symbols import symbols_in
from pyopt.ir.types import (
    AnyMemRefType,
    FunctionType,
    TensorType,
)
from pyopt.rewrite import Builder, Decline, NoMatch, Replacement, Rewriter, pattern
from pyopt.transforms.func.descriptions import describe


class Outliner:
    def __init__(self, module: Operation) -> None:
        self.module = module
        self._by_body: dict[Hashable, func.Func] = {}
        self.functions: dict[str, func.Func] = {}
        self._taken, self._numbers = symbols_in(module), count()

    def inputs_of(self, ops: Sequence[Operation]) -> list[Value]:
        """What a function of these ops must be passed. Small constants are copied into it."""
        inside = set(ops)
        used = dict.fromkeys(value for op in ops for value in op.values_from_above())
        return [value for value in used if value.owner not in inside and not _is_copied(value)]

    def call(
        self,
        ops: Sequence[Operation],
        arguments: Sequence[Value],
        description: dict[str, Attribute],
        distinction: Hashable = None,
    ) -> func.Call:
        """A call that gives what the last op does.

        Equal bodies share a function, unless they differ in `distinction`.
        """
        last = ops[-1]
        body = Block([value.type for value in arguments], last.location)
        mapping: dict[Value, Value] = {}
        for value, argument in zip(arguments, body.arguments, strict=True):
            mapping.setdefault(value, argument)
        for op in ops:
            for value in op.values_from_above():
                if value.owner and value not in mapping:
                    body.insert(value.owner.clone(mapping))
            body.insert(op.clone(mapping))
        body.insert(func.Return([mapping[each] for each in last.results], location=last.location))
        type = FunctionType(body.argument_types, last.result_types)
        new = func.Func.build(
            sym_name="", function_type=type, sym_visibility="private", region=Region(body)
        )
        known = self._by_body.setdefault((distinction, computation_key(new)), new)
        if known is new:
            caller = last.enclosing(func.Func)
            assert caller
            names = (f"{caller.sym_name}_kernel{number}" for number in self._numbers)
            new.sym_name = next(name for name in names if name not in self._taken)
            new.attributes[func.KERNEL] = DictionaryAttr.of(description)
            new.location, self.functions[new.sym_name] = last.location, new
            Builder.at(caller).insert(new)
        return func.Call.build(
            callee=known.sym_name, arguments=arguments, outputs=last.result_types
        )


def _is_copied(value: Value) -> bool:
    constant = value.constant if isinstance(value.owner, arith.Constant) else None
    return constant is not None and (not isinstance(constant, ElementsAttr) or constant.is_splat)


@pattern
def outline_kernel(
    op: linalg.StructuredOp | scf.For,
    rewriter: Rewriter,
    outliner: Outliner,
    aliases: AliasAnalysis,
) -> Replacement:
    """linalg.matmul ins(%a, %b) outs(%c) -> call @main_kernel0(%a, %b, %c)"""
    caller, inside = op.parent, op.walk()
    if not isinstance(caller, func.Func) or caller.parent is not outliner.module:
        raise NoMatch("it is not directly in a function")
    if func.KERNEL in caller.attributes:
        raise NoMatch("it is in a kernel already")
    if isinstance(op, scf.For) and not holds_products(op):
        raise NoMatch("it holds no product of vectors")
    inputs = outliner.inputs_of([op])
    if op.results or any(isinstance(value.type, TensorType) for value in inputs):
        raise Decline("it gives results, or works on tensors")
    if any(isinstance(each, memref.Alloca) or not each.is_registered for each in inside):
        raise Decline("it may use its function's stack")
    buffers = [each for each in inputs if isinstance(each.type, AnyMemRefType)]
    is_closed = all(value in buffers for each in inside for _, value in each.accesses())
    shared = set(compress(buffers, aliases.may_alias_another(buffers)))
    apart = tuple(is_closed and each in buffers and each not in shared for each in inputs)
    call = outliner.call([op], inputs, describe([op], inputs), distinction=apart)
    for position in compress(range(len(inputs)), apart):
        outliner.functions[call.callee].set_argument_attributes(position, {"llvm.noalias": UNIT})
    return call


def holds_products(op: Operation) -> bool:
    return any(each.name in ("vector.outerproduct", "vector.contract") for each in op.walk())
