"""Functions stop returning buffers: the caller has them already, or provides them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pyopt.analysis.stack import StackPlaces
from pyopt.analysis.symbols import Symbols
from pyopt.dialects import func, memref, shaped
from pyopt.dialects.memref.layout import contiguous_like, find_layout
from pyopt.ir import DYNAMIC, Operation, Type, Value
from pyopt.ir.attributes import UNIT, DictionaryAttr
from pyopt.ir.permutations import without
from pyopt.ir.symbols import is_public
from pyopt.ir.types import FunctionType, MemRefType
from pyopt.rewrite import Rewriter


class OutParams(NamedTuple):
    """Named as the options of `--buffer-results-to-out-params`."""

    add_result_attr: bool = False
    hoist_dynamic_allocs: bool = False
    hoist_static_allocs: bool = False
    modify_public_functions: bool = False


def drop_equivalent_results(module: Operation) -> None:
    """func @f(%a) -> (%a); %r = call @f(%x)  ->  func @f(%a); call @f(%x), and %x for %r"""
    for function, calls in _changeable_functions(module, with_public=False).items():
        columns = zip(*(op.operands for op in function.return_ops()), strict=True)
        sources = [set(map(_before_casts, column)) for column in columns]
        dropped = {
            position: argument.index
            for position, (argument, *others) in enumerate(sources)
            if not others and argument in function.body.arguments
        }
        for call in calls if dropped else ():
            rewriter = Rewriter.at(call)
            shorter = rewriter.insert(_call_without(call, dropped, call.operands))
            kept = iter(shorter.results)
            values = [
                shaped.cast_to(rewriter, call.operands[dropped[result.index]], result.type)
                if result.index in dropped
                else next(kept)
                for result in call.results
            ]
            rewriter.replace(call, values)
        _drop_results(function, dropped)


def results_to_out_params(module: Operation, options: OutParams) -> None:
    """func @f() -> memref  ->  func @f(%out: memref), which copies its result there"""
    for function, calls in _changeable_functions(module, options.modify_public_functions).items():
        results = enumerate(function.function_type.results)
        buffers = {position: type for position, type in results if isinstance(type, MemRefType)}
        sizes = {position: _add_out_param(function, position, options) for position in buffers}
        for call in calls if buffers else ():
            rewriter = Rewriter.at(call)
            given = {
                position: _allocate_for(rewriter, call, type, sizes[position])
                for position, type in buffers.items()
            }
            shorter = _call_without(call, buffers, [*call.operands, *given.values()])
            kept = iter(rewriter.insert(shorter).results)
            rewriter.replace(call, [given.get(each.index) or next(kept) for each in call.results])
        _drop_results(function, buffers)


def _add_out_param(function: func.Func, position: int, options: OutParams) -> list[int] | None:
    """Gives the parameters that are the buffer's dynamic sizes, if that is known."""
    signature = function.function_type
    type = signature.results[position]
    assert isinstance(type, MemRefType)
    if not (type.has_identity_layout or _has_dynamic_layout(type)):
        message = "cannot create out param for result with unsupported layout"
        raise function.error(message, named=False)
    attributes = dict(function.res_attrs[position].entries if function.res_attrs else {})
    attributes |= {"bufferize.result": UNIT} if options.add_result_attr else {}
    function.function_type = FunctionType((*signature.inputs, type), signature.results)
    if function.arg_attrs:
        function.arg_attrs = [*function.arg_attrs, DictionaryAttr(())]
    function.set_argument_attributes(len(signature.inputs), attributes)
    out = function.body.add_argument(type, function.location)

    is_hoisted = options.hoist_static_allocs if type.is_static else options.hoist_dynamic_allocs
    sizes: list[int] | None = [] if type.is_static else None
    for op in (returns := function.return_ops()):
        allocation = op.operands[position].defined_by(memref.Alloc)
        # Another return, or an earlier iteration of a loop, may need a buffer of its own.
        if is_hoisted and allocation and len(returns) == 1 and not _is_in_loop(allocation):
            if all(size in function.body.arguments for size in allocation.dynamic_sizes):
                sizes = [size.index for size in allocation.dynamic_sizes]
            Rewriter.at(allocation).replace(allocation, out)
        else:
            Rewriter.at(op).insert(memref.Copy.build(source=op.operands[position], target=out))
    return sizes


def _is_in_loop(op: Operation) -> bool:
    return StackPlaces().outside_loops(op) is not op


def _allocate_for(
    rewriter: Rewriter, call: func.Call, type: MemRefType, sizes: Sequence[int] | None
) -> Value:
    if sizes is None:
        raise call.error("cannot create out param for dynamically shaped result", named=False)
    plain = contiguous_like(type, type.shape)
    new = memref.Alloc.build(dynamic_sizes=[call.operands[each] for each in sizes], result=plain)
    return shaped.cast_to(rewriter, rewriter.emit(new), type)


def _changeable_functions(module: Operation, with_public: bool) -> dict[func.Func, list[func.Call]]:
    """The functions whose types may change, with their calls. Any other mention rules one out."""
    symbols = Symbols(module)
    mentions: dict[Operation, list[Operation]] = defaultdict(list)
    for op in module.walk()[1:]:
        for symbol in symbols.used_by(op):
            mentions[symbol].append(op)
    found = {}
    for function in module.regions[0].entry:
        if isinstance(function, func.Func) and not function.is_declaration:
            calls = [op for op in mentions[function] if isinstance(op, func.Call)]
            if calls == mentions[function] and (with_public or not is_public(function)):
                found[function] = calls
    return found


def _drop_results(function: func.Func, dropped: Collection[int]) -> None:
    type = function.function_type
    function.function_type = FunctionType(type.inputs, tuple(without(type.results, dropped)))
    attributes = without(function.res_attrs or (), dropped)
    function.res_attrs = attributes if any(each.items for each in attributes) else None
    for op in function.return_ops():
        op.set_operands(without(op.operands, dropped))


def _call_without(call: func.Call, dropped: Collection[int], arguments: list[Value]) -> func.Call:
    types: list[Type] = without(call.result_types, dropped)
    return func.Call.build(callee=call.callee, arguments=arguments, outputs=types)


def _before_casts(value: Value) -> Value:
    while cast := value.defined_by(memref.Cast):
        value = cast.source
    return value


def _has_dynamic_layout(type: MemRefType) -> bool:
    """Whether a buffer of any strides can be cast to it."""
    layout = find_layout(type)
    return layout is not None and {layout.offset, *layout.strides} == {DYNAMIC}
