"""The ways to make IR smaller. Unlike other patterns, these need not keep its meaning."""

from collections.abc import Sequence

from pyopt.dialects import arith, canonical_patterns, cf, func
from pyopt.ir import Attribute, Operation, Type, Value
from pyopt.ir.attributes import SymbolRefAttr
from pyopt.ir.blocks import blocks_of
from pyopt.ir.elements import ElementsAttr
from pyopt.ir.interfaces import BranchLike, LoopLike, RegionBranch
from pyopt.ir.permutations import without
from pyopt.ir.symbols import nearest_symbol_table, symbol_name
from pyopt.ir.types import (
    FloatType,
    FunctionType,
    IntegerOrIndexType,
    MemRefType,
    RankedType,
    element_type,
)
from pyopt.rewrite import Decline, Replacement, Rewriter, apply_greedily, pattern
from pyopt.rewrite.regions import erase_unreachable_blocks
from pyopt.transforms.linalg.fusion.operands import drop_unneeded_operands


@pattern
def drop_weights(op: Operation, rewriter: Rewriter) -> None:
    """dense<[0.3, 0.7]> -> dense<1.0>"""
    heavy = {
        key: ones
        for key, value in op.properties.items()
        if isinstance(value, ElementsAttr) and not value.is_splat and (ones := _ones(value.type))
    }
    if not heavy:
        raise Decline("it has no weights")
    op.properties.update(heavy)


@pattern
def drop_function(op: func.FunctionLike, rewriter: Rewriter) -> None:
    if _is_referred_to(op):
        raise Decline("something refers to it")
    rewriter.erase(op)


@pattern
def to_arguments(op: Operation, rewriter: Rewriter) -> None:
    """An op goes, and those of its results that are used become arguments of the function."""
    used, function = [result for result in op.results if result.is_used], op.enclosing(func.Func)
    if op.is_terminator or (symbol_name(op) and _is_referred_to(op)):
        raise Decline("it is needed")
    if used:
        if function is None:
            raise Decline("it is in no function")
        for result in used:
            result.replace_uses_with(function.body.add_argument(result.type))
        _retype(function)
    rewriter.erase(op)


@pattern
def return_early(op: Operation, rewriter: Rewriter) -> None:
    """The function gives this op's results, and what follows the op goes."""
    function = op.parent
    if not isinstance(function, func.Func) or len(function.region.blocks) > 1 or not op.results:
        raise Decline("it is not a step of a plain function")
    _return_after(op, function, op.results, rewriter)


@pattern
def to_operands(op: Operation, rewriter: Rewriter) -> Replacement:
    """%r = op %a : t -> %a"""
    by_type = {
        operand.type: operand for operand in reversed(op.operands) if operand.owner is not op
    }
    if not op.results or not by_type.keys() >= set(op.result_types):
        raise Decline("no operand has a result's type")
    return [by_type[type] for type in op.result_types]


@pattern
def to_constant(op: Operation, rewriter: Rewriter) -> Replacement:
    """%r = op ... -> %r = constant 1"""
    if len(op.results) != 1 or op.constant_value or not (ones := _ones(op.result.type)):
        raise Decline("no constant can stand for it")
    return arith.Constant.create(ones)


@pattern
def to_body(op: RegionBranch, rewriter: Rewriter, number: int = 0) -> Replacement:
    """A loop becomes one iteration, and a conditional one branch."""
    if number >= len(op.regions) or len(op.regions[number].blocks) != 1:
        raise Decline("it has no such block")
    block, given = op.regions[number].entry, dict[Value, object]()
    if isinstance(op, LoopLike):
        given |= {each.variable: each.lower for each in op.counters()}
        given |= {each.argument: each.init for each in op.carried()}
    arguments = [value for each in block.arguments if isinstance(value := given.get(each), Value)]
    end = block.terminator
    if len(arguments) != len(block.arguments) or end.operand_types != op.result_types:
        raise Decline("its block does not take and give what the op does")
    rewriter.inline(block, arguments)
    results = list(end.operands)
    rewriter.erase(end)
    return results


@pattern
def to_function(op: Operation, rewriter: Rewriter) -> None:
    """The function runs this op's block once, on arguments, and gives what that yields."""
    function, blocks = op.parent, blocks_of(op)
    if not isinstance(function, func.Func) or len(function.region.blocks) > 1 or len(blocks) != 1:
        raise Decline("it is not a step of a plain function, with one block")
    [block] = blocks
    if not block.last or not (end := block.last).is_terminator:
        raise Decline("its block yields nothing")
    rewriter.inline(block, [function.body.add_argument(type) for type in block.argument_types])
    _return_after(end.previous, function, end.operands, rewriter)


@pattern
def take_edge(op: BranchLike, rewriter: Rewriter, number: int = 0) -> None:
    """A choice of blocks becomes a jump to one, and those that nothing reaches any more go."""
    if len(op.successors) < 2 or not (region := op.block and op.block.region):
        raise Decline("it has no choice")
    rewriter.replace(op, cf.Branch.create(op.edges[number]))
    erase_unreachable_blocks([region], rewriter)


@pattern
def drop_result(op: func.Func, rewriter: Rewriter, number: int = 0) -> None:
    results = list(op.function_type.results)
    if op.is_declaration or not results:
        raise Decline("it returns nothing")
    del results[number]
    for end in op.walk(func.Return):
        values = list(end.operands)
        del values[number]
        end.set_operands(values)
    _retype(op, results)


@pattern
def drop_arguments(op: func.Func, rewriter: Rewriter) -> None:
    """Those that are unused, in the function and in its calls."""
    unused = set() if op.is_declaration else {a.index for a in op.body.arguments if not a.is_used}
    if not unused:
        raise Decline("every argument is used")
    for call in (nearest_symbol_table(op) or op).walk(func.Call):
        if call.callee == op.sym_name:
            call.set_operands(without(call.operands, unused))
    op.body.erase_arguments(unused)
    _retype(op)


@pattern
def drop_attributes(op: Operation, rewriter: Rewriter) -> None:
    if not op.attributes:
        raise Decline("it has none")
    op.attributes.clear()


IN_ORDER = (
    drop_weights, drop_function, to_arguments, drop_arguments, return_early, to_operands,
    to_constant, *(each.configured(number=n) for each in (to_body, take_edge) for n in (0, 1)),
    to_function, *(drop_result.configured(number=n) for n in (0, -1)), drop_unneeded_operands,
    drop_attributes,
)  # fmt: skip


def canonicalize(root: Operation) -> None:
    """This also merges blocks, and drops the iter_args that nothing uses."""
    apply_greedily(root, canonical_patterns())


def _ones(type: Type) -> Attribute | None:
    if isinstance(type, RankedType):
        has_constant = type.is_static and not isinstance(type, MemRefType)
    else:
        has_constant = type is element_type(type)
    is_number = isinstance(element_type(type), FloatType | IntegerOrIndexType)
    return arith.Constant.of(1, type).value if has_constant and is_number else None


def _return_after(
    last: Operation | None, function: func.Func, values: Sequence[Value], rewriter: Rewriter
) -> None:
    end = function.body.terminator
    end.set_operands(values)
    while (later := end.previous) and later is not last:
        rewriter.erase(later)
    _retype(function, end.operand_types)


def _retype(function: func.Func, results: Sequence[Type] | None = None) -> None:
    old = function.function_type
    new = FunctionType(
        function.body.argument_types, old.results if results is None else tuple(results)
    )
    function.function_type = new
    if len(new.inputs) != len(old.inputs):
        function.arg_attrs = None
    if len(new.results) != len(old.results):
        function.res_attrs = None


def _is_referred_to(symbol: Operation) -> bool:
    reference = SymbolRefAttr(symbol_name(symbol) or "")
    others = (op for op in (symbol.parent or symbol).walk() if not symbol.contains(op))
    return any(reference in op.all_attributes.values() for op in others)
