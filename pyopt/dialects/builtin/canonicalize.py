from pyopt.dialects.builtin import UnrealizedConversionCast
from pyopt.rewrite import Folded, PatternSet, fold

patterns = PatternSet()


@fold
def cast_to_same_types(op: UnrealizedConversionCast) -> Folded:
    return op.inputs if op.operand_types == op.result_types else None


@fold
def cast_there_and_back(op: UnrealizedConversionCast) -> Folded:
    first = op.inputs[0].defined_by(UnrealizedConversionCast) if op.inputs else None
    if first and list(first.outputs) == op.inputs and first.operand_types == op.result_types:
        return first.inputs
    return None
