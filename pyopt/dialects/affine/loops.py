"""The sequential loop, and what it shares with the parallel one."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from pyopt.dialects.affine.maps import spell_operands
from pyopt.dialects.affine.scope import verify_operands
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.dialects.affine.yields import Yield
from pyopt.ir import AffineMap, Attribute, Block, BlockArgument, Effect, Region, Type, Value
from pyopt.ir.affine import Constant, Symbol
from pyopt.ir.attribute_kinds import AFFINE_MAP, integer_kind
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Operands, Property, Results, SubRegion
from pyopt.ir.interfaces import Counter, ForLike, LoopLike
from pyopt.ir.traits import ensure_terminator, verify_terminators
from pyopt.ir.types import index
from pyopt.syntax import Argument, Attributes, CustomOp, Printer, Reader, Token, ValueRef

_WrittenBound = int | ValueRef | tuple[Attribute, list[ValueRef] | None, list[ValueRef] | None]


class Range(NamedTuple):
    """A counter runs from the greatest of `lower` to just before the least of `upper`."""

    variable: BlockArgument
    lower: AffineValueMap
    upper: AffineValueMap
    step: int


class Loop(CustomOp, LoopLike):
    """Its bounds are affine maps, and its steps constants."""

    is_allocation_scope = True
    effects = Effect.NONE
    has_recursive_effects = True

    outputs = Results()
    region = SubRegion(blocks="one")

    @property
    def body(self) -> Block:
        return self.region.entry

    @property
    def terminator(self) -> Yield:
        assert isinstance(self.body.last, Yield)
        return self.body.last

    def ranges(self) -> list[Range]:
        raise NotImplementedError

    def counters(self) -> list[Counter]:
        return [
            Counter(variable, lower.as_mixed(), upper.as_mixed(), step)
            for variable, lower, upper, step in self.ranges()
        ]

    def may_trap(self) -> bool:
        return any(
            step < 1 or lower.may_divide_by_zero or upper.may_divide_by_zero
            for _, lower, upper, step in self.ranges()
        )

    @classmethod
    def parse(
        cls, reader: Reader, head: dict[str, Any], region: Region, attributes: Attributes
    ) -> Self:
        ensure_terminator(region, Yield(location=reader.op_location))
        return cls.build(attributes, region=region, **head)


class For(Loop, ForLike, name="affine.for"):
    """A loop with affine bounds and a constant step.

    `%r = op %i = max #map(%d)[%s] to %n step 2 iter_args(%x = %init) -> type {...}`
    """

    form = "_AFFINE_FOR"

    lower_map = Property(AFFINE_MAP, "lowerBoundMap")
    upper_map = Property(AFFINE_MAP, "upperBoundMap")
    step = Property(integer_kind(index, "index attribute"))
    lower_operands = Operands(INDEX)
    upper_operands = Operands(INDEX)
    inits = Operands()

    @classmethod
    def create(
        cls,
        lower: AffineValueMap,
        upper: AffineValueMap,
        step: int = 1,
        inits: Sequence[Value] = (),
    ) -> Self:
        """A loop whose body holds just a yield, of its `iter_args` unchanged."""
        body = Block([index, *(init.type for init in inits)])
        body.insert(Yield(body.arguments[1:]))
        return cls.build(**_fields(lower, upper, step, inits), region=Region(body))

    @property
    def lower(self) -> AffineValueMap:
        return AffineValueMap.over(self.lower_map, self.lower_operands)

    @lower.setter
    def lower(self, bound: AffineValueMap) -> None:
        self.lower_map, self.lower_operands = bound.map, bound.operands

    @property
    def upper(self) -> AffineValueMap:
        return AffineValueMap.over(self.upper_map, self.upper_operands)

    @upper.setter
    def upper(self, bound: AffineValueMap) -> None:
        self.upper_map, self.upper_operands = bound.map, bound.operands

    def ranges(self) -> list[Range]:
        return [Range(self.induction_variable, self.lower, self.upper, self.step)]

    @classmethod
    def parse_head(
        cls,
        reader: Reader,
        variable: ValueRef,
        says_max: list[Token] | None,
        lower: _WrittenBound,
        says_min: list[Token] | None,
        upper: _WrittenBound,
        step: int | None,
        carried: tuple[list[tuple[ValueRef, ValueRef]] | None, Sequence[Type]] | None,
    ) -> dict[str, Any]:
        bounds = [_read_bound(reader, lower), _read_bound(reader, upper)]
        for bound, said, which, word in zip(
            bounds, (says_max, says_min), ("lower", "upper"), ("max", "min"), strict=True
        ):
            if len(bound.results) > 1 and not said:
                raise reader.error(
                    f"{which} loop bound affine map with multiple results requires '{word}' prefix"
                )
        if (step or 0) < 0:
            raise reader.error("expected step to be representable as a positive signed integer")
        bindings, types = (carried[0] or [], carried[1]) if carried else ([], [])
        if len(bindings) != len(types):
            raise reader.error("mismatch between the number of loop-carried values and results")
        inits = reader.values([init for _, init in bindings], types)
        names = [variable, *(name for name, _ in bindings)]
        reader.name_arguments(list(map(Argument, names, [index, *types])))
        return _fields(bounds[0], bounds[1], 1 if step is None else step, inits)

    def print(self, p: Printer) -> str:
        lower, upper = _spell_bound(p, self.lower, "max"), _spell_bound(p, self.upper, "min")
        text = f" {p[self.induction_variable]} = {lower} to {upper}"
        if self.step != 1:
            text += f" step {self.step}"
        if inits := self.inits:
            pairs = zip(self.iter_args, inits, strict=True)
            bindings = ", ".join([f"{p[argument]} = {p[init]}" for argument, init in pairs])
            text += f" iter_args({bindings}) -> ({p.types(self.results)})"
        body = p.region(self.region, arguments=False, terminators=bool(inits))
        return f"{text} {body}{p.attributes(self)}"

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)
        if self.body.argument_types[:1] != (index,):
            raise self.error(
                "expected body to have a single index argument for the induction variable"
            )
        verify_bound(self, "lower", self.lower_map, self.lower_operands)
        verify_bound(self, "upper", self.upper_map, self.upper_operands)
        if len(self.inits) != len(self.results):
            raise self.error("mismatch between the number of loop-carried values and results")
        if len(self.iter_args) != len(self.results):
            raise self.error("mismatch between the number of basic block args and results")
        super().verify_regions()


def verify_bound(op: Loop, which: str, map: AffineMap, operands: Sequence[Value]) -> None:
    if len(operands) != map.num_dims + map.num_symbols:
        raise op.error("operand count and affine map dimension and symbol count must match")
    verify_operands(op, operands[: map.num_dims], operands[map.num_dims :])
    if not map.results and op.body.arguments:
        raise op.error(f"expected {which} bound map to have at least one result")


def _fields(
    lower: AffineValueMap, upper: AffineValueMap, step: int, inits: Sequence[Value]
) -> dict[str, Any]:
    return {
        "lower_map": lower.map,
        "lower_operands": lower.operands,
        "upper_map": upper.map,
        "upper_operands": upper.operands,
        "step": step,
        "inits": inits,
        "outputs": [init.type for init in inits],
    }


def _read_bound(reader: Reader, written: _WrittenBound) -> AffineValueMap:
    if isinstance(written, int | ValueRef):
        return AffineValueMap.just(*reader.mixed([written]))
    if not isinstance(map := written[0], AffineMap):
        raise reader.error("expected valid affine map representation for loop bounds")
    dims, symbols = reader.values(written[1]), reader.values(written[2])
    if len(dims) != map.num_dims:
        raise reader.error("dim operand count and affine map dim count must match")
    if len(symbols) != map.num_symbols:
        raise reader.error("symbol operand count and affine map symbol count must match")
    return AffineValueMap.over(map, dims + symbols)


def _spell_bound(p: Printer, bound: AffineValueMap, word: str) -> str:
    match bound:
        case ((Constant(value=value),), (), ()):
            return str(value)
        case ((Symbol(),), (), (symbol,)):
            return p[symbol]
    prefix = f"{word} " * (len(bound.results) != 1)
    return f"{prefix}{p[bound.map]}{spell_operands(p, bound.dims, bound.symbols)}"
