"""Conditionals and loops become those of scf, with casts where tosa's types only agree loosely."""

from collections.abc import Iterable, Sequence

from pyopt.conversions.tosa.emission import only_element
from pyopt.dialects import scf, shaped, tensor, tosa
from pyopt.ir import Type, Value
from pyopt.ir.types import TensorType, i1, index
from pyopt.rewrite import Builder, Replacement, Rewriter, pattern


def _cast_all(builder: Builder, values: Iterable[Value], types: Sequence[Type]) -> list[Value]:
    return [shaped.cast_to(builder, *pair) for pair in zip(values, types, strict=True)]


def _truth(builder: Builder, condition: Value) -> Value:
    """A tensor of one element, whose type may not even give its rank."""
    if not isinstance(condition.type, TensorType):
        no_sizes = builder.emit(tensor.Empty.create([0], index))
        condition = builder.emit(tensor.Reshape.create(condition, no_sizes, TensorType((), i1)))
    return only_element(builder, condition).value


@pattern
def cond_if_to_scf(op: tosa.CondIf, rewriter: Rewriter) -> Replacement:
    """tosa.cond_if -> scf.if"""
    branch = scf.If.create(_truth(rewriter, op.condition), op.result_types, with_else=True)
    for region, end in zip(op.regions, (branch.then_yield, branch.else_yield), strict=True):
        inside = rewriter.before(end)
        arguments = _cast_all(inside, op.inputs, region.entry.argument_types)
        yielded = inside.inline_body(region.entry, arguments)
        end.set_operands(_cast_all(inside, yielded, op.result_types))
    return branch


@pattern
def while_loop_to_scf(op: tosa.WhileLoop, rewriter: Rewriter) -> Replacement:
    """tosa.while_loop -> scf.while"""
    test, body = op.cond_graph.entry, op.body_graph.entry
    inside = rewriter.before(end := test.terminator)
    condition = _truth(inside, end.operands[0])
    passed = _cast_all(inside, test.arguments, body.argument_types)
    rewriter.replace(end, scf.Condition([condition, *passed]))
    inside = rewriter.before(end := body.terminator)
    rewriter.replace(end, scf.Yield(_cast_all(inside, end.operands, test.argument_types)))
    inits = _cast_all(rewriter, op.inputs, test.argument_types)
    regions = [each.take_blocks() for each in op.regions]
    loop = scf.While(inits, body.argument_types, regions=regions)
    return _cast_all(rewriter, rewriter.insert(loop).results, op.result_types)
