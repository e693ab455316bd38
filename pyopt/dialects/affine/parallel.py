"""The loop whose iterations may run in any order."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, Self

from pyopt.dialects.affine.loops import Loop, Range, verify_bound
from pyopt.dialects.affine.subscripts import Written, resolve, spell_subscripts
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.dialects.affine.yields import Yield
from pyopt.dialects.arith import ATOMIC_RMW_KINDS
from pyopt.ir import Block, Region, Type
from pyopt.ir.affine import Constant
from pyopt.ir.attribute_kinds import AFFINE_MAP, I64, AttributeKind, array_of, numbered_cases
from pyopt.ir.constraints import INDEX
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import Operands, Property
from pyopt.ir.traits import ensure_terminator, verify_terminators
from pyopt.ir.types import FloatType, IntegerType, TensorType, i32, index
from pyopt.syntax import Argument, Printer, Reader, StringToken, ValueRef

_GROUPS = AttributeKind[Sequence[int]](
    "32-bit signless integer elements attribute",
    lambda found: (
        isinstance(found, DenseElementsAttr) and found.type.element is i32 and found.is_listable
    ),
    DenseElementsAttr.listed,
    lambda sizes: DenseElementsAttr.from_numbers(TensorType((len(sizes),), i32), sizes),
)


class Parallel(Loop, name="affine.parallel"):
    """A nest of affine loops whose iterations may run in any order.

    `%r = op (%i, %j) = (0, 0) to (min(%n, 8), 4) step (2, 1) reduce ("addf") -> f32 {...}`

    One map has the lower bounds of all counters, in a group of results for each.
    """

    form = "_AFFINE_PARALLEL"
    is_parallel = True

    reductions = Property(array_of(numbered_cases(ATOMIC_RMW_KINDS), "Reduction ops"))
    lower_map = Property(AFFINE_MAP, "lowerBoundsMap")
    lower_groups = Property(_GROUPS, "lowerBoundsGroups")
    upper_map = Property(AFFINE_MAP, "upperBoundsMap")
    upper_groups = Property(_GROUPS, "upperBoundsGroups")
    steps = Property(array_of(I64, "64-bit integer array attribute"))
    arguments = Operands(INDEX)

    @classmethod
    def create(
        cls,
        lower: Sequence[AffineValueMap],
        upper: Sequence[AffineValueMap],
        steps: Sequence[int],
        reductions: Sequence[str] = (),
        types: Sequence[Type] = (),
    ) -> Self:
        """A loop whose body holds just a yield, still without values."""
        region = ensure_terminator(Region(Block([index] * len(steps))), Yield())
        return cls.build(**_fields(lower, upper, steps, reductions, types), region=region)

    @property
    def lower(self) -> AffineValueMap:
        return AffineValueMap.over(self.lower_map, self.operands[: self._lower_count])

    @lower.setter
    def lower(self, bounds: AffineValueMap) -> None:
        self.arguments, self.lower_map = bounds.operands + self.upper.operands, bounds.map

    @property
    def upper(self) -> AffineValueMap:
        return AffineValueMap.over(self.upper_map, self.operands[self._lower_count :])

    @upper.setter
    def upper(self, bounds: AffineValueMap) -> None:
        self.arguments, self.upper_map = self.lower.operands + bounds.operands, bounds.map

    @property
    def _lower_count(self) -> int:
        return self.lower_map.num_dims + self.lower_map.num_symbols

    def ranges(self) -> list[Range]:
        lower, upper = _split(self.lower, self.lower_groups), _split(self.upper, self.upper_groups)
        return list(map(Range, self.body.arguments, lower, upper, self.steps))

    @classmethod
    def parse_head(
        cls,
        reader: Reader,
        variables: list[ValueRef] | None,
        lower: list[Written] | None,
        upper: list[Written] | None,
        steps: Written | None,
        reductions: list[StringToken] | None,
        types: Sequence[Type] | None,
    ) -> dict[str, Any]:
        variables = variables or []
        written = steps[0].results if steps else [Constant(1)] * len(variables)
        known = [each.value for each in written if isinstance(each, Constant)]
        if len(known) < len(written):
            raise reader.error("steps must be constant integers")
        for kind in reductions or ():
            if kind.text not in ATOMIC_RMW_KINDS:
                raise reader.error(f'invalid reduction value: "{kind.text}"', kind)
        reader.name_arguments([Argument(variable, index) for variable in variables])
        starts, ends = ([resolve(reader, group) for group in side or ()] for side in (lower, upper))
        return _fields(starts, ends, known, [kind.text for kind in reductions or ()], types or ())

    def print(self, p: Printer) -> str:
        lower = ", ".join([_spell_group(p, each.lower, "max") for each in self.ranges()])
        upper = ", ".join([_spell_group(p, each.upper, "min") for each in self.ranges()])
        text = f" ({p.join(self.body.arguments)}) = ({lower}) to ({upper})"
        if set(self.steps) - {1}:
            text += f" step ({p.mixed(self.steps)})"
        if self.results:
            kinds = ", ".join([f'"{kind}"' for kind in self.reductions])
            text += f" reduce ({kinds}) -> ({p.types(self.results)})"
        body = p.region(self.region, arguments=False, terminators=bool(self.results))
        return f"{text} {body}{p.attributes(self)}"

    def verify_self(self) -> None:
        lists = self.body.arguments, self.lower_groups, self.upper_groups, self.steps
        if len(set(lengths := list(map(len, lists)))) > 1:
            raise self.error(
                "the number of region arguments ({}) and the number of map groups for lower ({}) "
                "and upper bound ({}), and the number of steps ({}) must all match".format(*lengths)
            )
        for which, map_, groups in (
            ("lower", self.lower_map, self.lower_groups),
            ("upper", self.upper_map, self.upper_groups),
        ):
            if min(groups, default=1) < 1:
                raise self.error(f"expected {which} bound map to have at least one result")
            if sum(groups) != len(map_.results):
                raise self.error(f"expected {which} bounds map to have {sum(groups)} results")
        if len(self.reductions) != len(self.results):
            raise self.error("a reduction must be specified for each output")
        if not all(map(can_reduce, self.reductions, self.result_types)):
            raise self.error("result type cannot match reduction attribute")
        verify_bound(self, "lower", self.lower_map, self.lower.operands)
        verify_bound(self, "upper", self.upper_map, self.upper.operands)

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)


def can_reduce(kind: str, type: Type) -> bool:
    """Whether a parallel loop may combine values of this type in this way."""
    if kind == "assign":
        return True
    if kind in ("maxnumf", "minnumf", "xori"):  # upstream's verifier knows no type for these
        return False
    if kind.endswith("f"):
        return isinstance(type, FloatType)
    # `addi` takes any integer, but `maxs` needs a signed one and `maxu` an unsigned one.
    return isinstance(type, IntegerType) and kind[-1] in ("i", type.signedness)


def _fields(
    lower: Sequence[AffineValueMap],
    upper: Sequence[AffineValueMap],
    steps: Sequence[int],
    reductions: Sequence[str],
    types: Sequence[Type],
) -> dict[str, Any]:
    all_lower, all_upper = AffineValueMap.merging(lower), AffineValueMap.merging(upper)
    return {
        "lower_map": all_lower.map,
        "lower_groups": [len(group.results) for group in lower],
        "upper_map": all_upper.map,
        "upper_groups": [len(group.results) for group in upper],
        "arguments": all_lower.operands + all_upper.operands,
        "steps": steps,
        "reductions": reductions,
        "outputs": types,
    }


def _split(bounds: AffineValueMap, groups: Sequence[int]) -> list[AffineValueMap]:
    ends = pairwise(accumulate(groups, initial=0))
    return [bounds.with_results(bounds.results[start:end]) for start, end in ends]


def _spell_group(p: Printer, group: AffineValueMap, word: str) -> str:
    text = spell_subscripts(p, group)
    return text if len(group.results) == 1 else f"{word}({text})"
