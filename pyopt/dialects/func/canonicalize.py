from pyopt.dialects.func import Call, CallIndirect, Constant
from pyopt.rewrite import PatternSet, Replacement, Rewriter, producer

patterns = PatternSet()


@patterns.add
def call_known_function(op: CallIndirect, rewriter: Rewriter) -> Replacement:
    """call_indirect (constant @f)(%a) -> call @f(%a)"""
    callee = producer(op.callee, Constant).value
    return Call.build(callee=callee, arguments=op.arguments, outputs=op.result_types)
