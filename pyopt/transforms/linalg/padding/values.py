"""Which padding values leave an op's results as they were.

Padding adds iterations to a loop. Their body must not fail, and must leave alone every output that
the loop does not index. Running the body on what is known of its operands decides both.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product

from pyopt.analysis.reductions import reduction_of
from pyopt.dialects import arith, complex, linalg
from pyopt.dialects.arith.arithmetic import Division
from pyopt.dialects.arith.casts import IntegerToFloat
from pyopt.dialects.arith.constant import number_attribute
from pyopt.dialects.arith.neutral import neutral_element_of
from pyopt.dialects.linalg.structured import element_types
from pyopt.ir import DYNAMIC, Attribute, Mixed, Operation, Type, Value
from pyopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from pyopt.ir.types import ComplexType, FloatType, IndexType, IntegerType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, fold_assuming

Paddings = Sequence[Attribute | None]
"""A value for each operand, or None where nothing is known of the added elements."""

_MOST_CHOICES = 256
_NEVER_WINS: dict[type[Operation], float] = {
    arith.MaxNumF: float("-inf"),
    arith.MinNumF: float("inf"),
}


def divides(tile: Mixed, extent: int) -> bool:
    """Whether it is certain that tiles of this size need no padding."""
    known = constant_int(tile)
    return known == 1 or (known is not None and extent != DYNAMIC and extent % known == 0)


def zero_of(type: Type) -> Attribute | None:
    """None if no constant op gives one."""
    if isinstance(type, ComplexType):
        return ArrayAttr((number_attribute(0, type.part),) * 2)
    return number_attribute(0, type) if _is_signless_number(type) else None


def _is_signless_number(type: Type) -> bool:
    if isinstance(type, IntegerType):
        return not type.signedness
    return isinstance(type, IndexType | FloatType)


def choose_paddings(op: linalg.StructuredOp, loops: Collection[int]) -> Paddings:
    """Values with which these loops can be padded: zeros, if they will do."""
    faults = []
    for paddings in islice(product(*_choices(op)), _MOST_CHOICES):
        if not (fault := padding_fault(op, loops, paddings)):
            return paddings
        faults.append(fault)
    raise Decline(f"no padding value is harmless: {faults[0]}")


def checked_paddings(
    op: linalg.StructuredOp, loops: Collection[int], values: Sequence[Attribute]
) -> Paddings:
    """The given values, if these loops can be padded with them. Without any, some that will do."""
    if not values:
        return choose_paddings(op, loops)
    given = [*values, *[None] * len(op.operands)][: len(op.operands)]
    if fault := padding_fault(op, loops, given):
        raise Decline(f"with the given padding values, {fault}")
    return given


def _choices(op: linalg.StructuredOp) -> Iterator[list[Attribute | None]]:
    reductions = filter(None, (reduction_of(op, output) for output in range(len(op.inits))))
    neutrals = [(each.term.type, each.neutral) for each in reductions if each.neutral]
    for position, type in enumerate(element_types(op.operands)):
        choices = [zero_of(type)]
        if _is_signless_number(type) and op.body_uses(position):
            choices += [neutral for own, neutral in neutrals if own is type]
            choices.append(number_attribute(1, type))
        yield list(dict.fromkeys(choices))


def padding_fault(op: linalg.StructuredOp, loops: Collection[int], paddings: Paddings) -> str:
    """Why these values would change the op's meaning if these loops grew. Empty if they do not."""
    for loop in sorted(loops):
        iteration = _AddedIteration(op, loop, paddings)
        if failing := next((each for each in op.body if not iteration.run(each)), None):
            return f"{failing.name} would run on the padding of loop {loop}"
        for map, old, new in zip(op.init_maps, op.init_arguments, op.yielded, strict=True):
            if loop not in map.dim_positions and iteration.known.get(new, new) is not old:
                return f"the padding would take part in the reduction over loop {loop}"
    return ""


class _AddedIteration:
    """One iteration that lies past the old end of a loop."""

    def __init__(self, op: linalg.StructuredOp, loop: int, paddings: Paddings) -> None:
        self.known: dict[Value, Value | Attribute] = {}  # what a value equals
        self.unseen: set[Value] = {index.result for index in op.index_ops if index.dim == loop}
        for argument, map, padding in zip(
            op.body.arguments, op.indexing_maps, paddings, strict=True
        ):
            if loop in map.used_dims:
                self.unseen.add(argument)  # no old iteration need have seen such a value
            # An output's padding lasts only until it is first written.
            is_intact = argument.index < len(op.inputs) or map.is_permutation
            if loop in map.dim_positions and padding is not None and is_intact:
                self.known[argument] = padding

    def run(self, op: Operation) -> bool:
        """Learn about the op's results, and say whether it is harmless."""
        operands = [self.known.get(each, each) for each in op.operands]
        constants = [each if isinstance(each, Attribute) else each.constant for each in operands]
        if (results := _simplified(op, constants) or fold_assuming(op, constants)) is not None:
            for result, item in zip(op.results, results, strict=False):
                self.known[result] = self.known.get(item, item) if isinstance(item, Value) else item
        is_unseen = any(self.unseen.intersection(inner.operands) for inner in op.walk())
        if is_unseen:
            self.unseen.update(op.results)
        if isinstance(op, Division) and isinstance(divisor := constants[1], IntegerAttr):
            return divisor.value > 0 or not op.may_trap()
        if op.is_terminator or op.is_speculatable():
            return True
        return not is_unseen and not op.is_observable()


def _simplified(op: Operation, constants: Paddings) -> list[Value | Attribute] | None:
    """What folds do not know, or must not use because it may change the sign of a zero."""
    if len(constants) != 2 or len(op.results) != 1:
        return None
    for constant, other in zip(constants, reversed(op.operands), strict=True):
        if constant is None:
            continue
        is_zero = constant is zero_of(other.type)
        if is_zero and _is_finite_product(op, constants):
            return [constant]
        if constant is neutral_element_of(op) or (is_zero and isinstance(op, complex.Add)):
            return [other]
        if isinstance(constant, FloatAttr) and _NEVER_WINS.get(type(op)) == constant.value:
            return [other]
    return None


def _is_finite_product(op: Operation, constants: Paddings) -> bool:
    """Whether it multiplies floats, and the factor that is not 0 is no infinity and no NaN."""
    if not isinstance(op, arith.MulF | complex.Mul):
        return False
    flags = set(op.fastmath.words)
    if constants[0] is constants[1] or "fast" in flags or {"ninf", "nnan"} <= flags:
        return True
    other = op.operands[1 if constants[0] is zero_of(op.result.type) else 0]
    cast = other.defined_by(IntegerToFloat)
    source = cast.operands[0].type if cast else None
    if not isinstance(source, IntegerType) or not isinstance(other.type, FloatType):
        return False
    return 1 << source.width <= other.type.format.largest
