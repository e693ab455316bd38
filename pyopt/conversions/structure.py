"""Changes the types on the ops that only pass values on: functions, calls, branches and loops."""

from pyopt.dialects import func
from pyopt.ir import Operation
from pyopt.ir.blocks import blocks_of
from pyopt.ir.interfaces import BranchLike, CallLike, RegionBranch
from pyopt.ir.types import FunctionType
from pyopt.rewrite import Converter, NoMatch, PatternSet, Replacement

structural_patterns = PatternSet()
"""For any conversion whose types change one for one."""


@structural_patterns.add
def convert_function(op: func.FunctionLike, converter: Converter) -> None:
    """func @f(%a: old) -> old  ->  func @f(%a: new) -> new"""
    old = op.function_type
    new = FunctionType(*(tuple(map(converter.type, each)) for each in (old.inputs, old.results)))
    if not _has_old_arguments(op, converter) and new is old:
        raise NoMatch("its types are legal")
    converter.update(op, function_type=new)
    _retype_blocks(op, converter)


@structural_patterns.add
def convert_forwarding(op: CallLike | RegionBranch, converter: Converter) -> Replacement:
    """%r = for iter_args(%a = %x) -> old  ->  %r = for iter_args(%a = %x) -> new"""
    types = [*op.operand_types, *op.result_types]
    if not _has_old_arguments(op, converter) and list(map(converter.type, types)) == types:
        raise NoMatch("its types are legal")
    operands, results = converter.values(op.operands), map(converter.type, op.result_types)
    regions = [region.take_blocks() for region in op.regions]
    new = converter.insert(type(op)(operands, results, op.all_attributes, regions))
    _retype_blocks(new, converter)
    return new


@structural_patterns.add
def convert_terminator(op: Operation, converter: Converter) -> None:
    """yield %a : old  ->  yield %a : new"""
    leaves_region = isinstance(op.parent, RegionBranch | func.FunctionLike)
    if not op.is_terminator or not (leaves_region or isinstance(op, BranchLike)):
        raise NoMatch("it does not pass values on")
    if (operands := converter.values(op.operands)) == op.operands:
        raise NoMatch("its types are legal")
    op.set_operands(operands)


def _has_old_arguments(op: Operation, converter: Converter) -> bool:
    types = [type for block in blocks_of(op) for type in block.argument_types]
    return list(map(converter.type, types)) != types


def _retype_blocks(op: Operation, converter: Converter) -> None:
    for block in blocks_of(op):
        converter.retype_arguments(block)
