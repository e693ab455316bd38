"""`match.structured`, and the transform ops inside it."""

from collections.abc import Iterable

from pyopt.analysis import roles
from pyopt.dialects import linalg, transform
from pyopt.dialects.linalg.contractions import before_conversions
from pyopt.ir import Operation
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import FloatType, IntegerType, element_type, i64
from pyopt.schedules.execution import Payloads, applies, run_op
from pyopt.schedules.matchers import only_target
from pyopt.schedules.state import Entity, SilenceableError, State, definite, silenceable
from pyopt.schedules.values import chosen_positions


@applies
def match_structured(op: transform.MatchStructured, state: State) -> Payloads:
    """With `failures(suppress)`, it gives what was found before the first failure."""
    target, body = only_target(op, state), op.region.entry
    state.bind(body.arguments[0], [target])
    for handle in (result for inner in body for result in inner.results):
        state.bind(handle, ())
    try:
        if not isinstance(target, linalg.StructuredOp):
            state.bind(body.arguments[0], ())
            raise silenceable(op, "expected a Linalg op")
        for inner in body.without_terminator():
            run_op(inner, state)
    except SilenceableError:
        if op.failures != "suppress":
            raise
    return [state.entities(handle) for handle in body.terminator.operands]


def _matched(op: transform.Predicate, state: State) -> linalg.StructuredOp:
    [target] = state.payload(op.target)
    assert isinstance(target, linalg.StructuredOp), "match.structured has checked it"
    return target


def _numbers(values: Iterable[int]) -> list[Entity]:
    return [IntegerAttr.of(value, i64) for value in values]


@applies
def match_body(op: transform.MatchBody, state: State) -> None:
    target = _matched(op, state)
    if not op.properties:
        raise definite(op, "unknown body condition")
    if op.reduction_position is not None and not _reduces(target, op.reduction_position):
        raise silenceable(op, "could not match reduction")
    if op.passthrough and target.yielded != target.body.arguments[: len(target.inputs)]:
        raise silenceable(op, "not a passthrough")
    if op.elementwise and not roles.is_elementwise(target):
        raise silenceable(op, "not elementwise")
    if op.contraction and (fault := _contraction_fault(target, *op.contraction)):
        raise silenceable(op, f"contraction: expected {fault}")


def _reduces(target: linalg.StructuredOp, output: int) -> bool:
    """Whether one op of two operands is all that there is between an output's old and new value."""
    if output not in range(len(target.inits)):
        return False
    old, new = target.init_arguments[output], target.yielded[output]
    combiner = new.owner
    is_binary = combiner is not None and len(combiner.operands) == 2 and not combiner.all_effects()
    return is_binary and old.users == [combiner] and new.has_one_use


def _contraction_fault(target: linalg.StructuredOp, multiply: str, add: str) -> str:
    """What the body lacks to be `add(out, multiply(a, b))`, whatever the casts and the order."""
    if len(target.operands) != 3 or len(target.yielded) != 1:
        return "block with 3 arguments"
    *factors, accumulator = target.body.arguments
    total = before_conversions(target.yielded[0]).owner
    if total is None or len(total.operands) != 2:
        return "reduction op to be binary"
    terms = list(map(before_conversions, total.operands))
    if accumulator not in terms:
        return "reduction to take block argument #2 as one of the operands (modulo unary casts)"
    product = (terms[1] if terms[0] is accumulator else terms[0]).owner
    if product is None or len(product.operands) != 2:
        return "elementwise op to be binary"
    if (product.name, total.name) != (multiply, add):
        return "reduction/elementwise op kind not satisfied"
    if set(map(before_conversions, product.operands)) != set(factors):
        return "elementwise op to apply to block arguments (modulo unary casts)"
    return ""


@applies
def classify_contraction(op: transform.ClassifyContraction, state: State) -> Payloads:
    if (loops := roles.product_loops(_matched(op, state))) is None:
        raise silenceable(op, "could not infer contraction dimensions")
    return list(map(_numbers, loops))


@applies
def classify_convolution(op: transform.ClassifyConvolution, state: State) -> Payloads:
    if (loops := roles.convolution_loops(_matched(op, state))) is None:
        raise silenceable(op, "could not infer convolution dimensions")
    return list(map(_numbers, loops))


@applies
def match_loops(op: transform.MatchLoops, state: State) -> Payloads:
    target = _matched(op, state)
    loops = chosen_positions(op, target, target.num_loops)
    kind = linalg.PARALLEL if op.parallel else linalg.REDUCTION if op.reduction else None
    for loop in loops:
        if kind not in (None, target.iterator_types[loop]):
            raise silenceable(op, f"expects dimension #{loop} to be {kind}")
    return [_numbers(target.static_loop_sizes[loop] for loop in loops) for _ in op.outputs]


@applies
def match_operands(op: transform.MatchOperands, state: State) -> Payloads:
    target = _matched(op, state)
    noun, positions = "input", range(len(target.inputs))
    if isinstance(op, transform.MatchInits):
        noun, positions = "output(init)", target.init_positions
    found: list[Entity] = []
    for number in chosen_positions(op, target, len(positions)):
        value, map = target.operands[positions[number]], target.indexing_maps[positions[number]]
        fault = f"the indexing map for {noun} #{number} is not a"
        if op.permutation and not map.is_permutation:
            raise silenceable(op, f"{fault} permutation")
        if op.projected_permutation and not map.is_projected_permutation:
            raise silenceable(op, f"{fault} projected permutation")
        for type in op.result_types:
            if not transform.HANDLE.accepts(type):
                found.append(map if transform.is_parameter(type) else value)
            elif value.owner:
                found.append(value.owner)
            else:
                raise silenceable(op, f"{noun} #{number} is not produced by an operation")
    return [found for _ in op.outputs]


@applies
def count(op: transform.Count, state: State) -> Payloads:
    target = _matched(op, state)
    operands = target.inputs if isinstance(op, transform.CountInputs) else target.inits
    return [_numbers([target.num_loops if isinstance(op, transform.CountLoops) else len(operands)])]


@applies
def match_result(op: transform.MatchResult, state: State) -> Payloads:
    results = _matched(op, state).results
    if not -len(results) <= op.position < len(results):
        message = "overflows the number of results(ints) of the payload operation"
        raise silenceable(op, f"position {op.position} {message}")
    if not op.any and not op.single:
        return [[results[op.position]]]
    users: list[Operation] = results[op.position].users
    if not users:
        raise silenceable(op, f"no users of the result #{op.position}")
    if op.single and len(users) > 1:
        raise silenceable(op, "more than one result user with single user requested")
    return [users[:1]]


@applies
def element_width(op: transform.ElementWidth, state: State) -> Payloads:
    if len(values := state.values(op.target)) != 1:
        message = "requires the value handle to point to a single payload value"
        raise definite(op, f"SingleValueMatchOpTrait {message}")
    if not isinstance(element := element_type(values[0].type), IntegerType | FloatType):
        raise silenceable(op, f"unsupported type for bitwidth extraction: '{values[0].type}'")
    return [_numbers([element.width])]
