"""The sequential loops."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from pyopt.dialects.scf.headers import Bindings, bind, name_arguments, print_bindings
from pyopt.dialects.scf.yields import Yield, yield_of
from pyopt.ir import Block, BlockArgument, Effect, Region, Type, Value
from pyopt.ir.constraints import I1, INDEX, SIGNLESS_INTEGER
from pyopt.ir.fields import Flag, Operand, Operands, Results, SubRegion
from pyopt.ir.interfaces import Carried, Counter, Flow, ForLike, LoopLike, RegionBranch
from pyopt.ir.traits import ensure_terminator, holds, verify_terminators
from pyopt.ir.types import FunctionType, index
from pyopt.ir.values import constant_int
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef

_COUNTER = SIGNLESS_INTEGER | INDEX


class _ForHead(NamedTuple):
    """The operands stay names until the body has been read, whose errors upstream shows first."""

    refs: list[ValueRef]
    counter: Type
    carried: Sequence[Type]
    is_unsigned: bool


class For(CustomOp, ForLike, name="scf.for"):
    """A counted loop, which may carry values from one iteration to the next."""

    form = "_SCF_FOR"
    is_allocation_scope = True
    traits = (
        holds(
            "all of {lowerBound, upperBound, step} have same type",
            lambda op: op.lower_bound.type is op.upper_bound.type is op.step.type,
        ),
    )

    lower_bound = Operand(_COUNTER)
    upper_bound = Operand(_COUNTER)
    step = Operand(_COUNTER)
    inits = Operands()
    is_unsigned = Flag("unsignedCmp")
    outputs = Results()
    region = SubRegion(blocks="one")

    @classmethod
    def create(
        cls, lower_bound: Value, upper_bound: Value, step: Value, inits: Sequence[Value] = ()
    ) -> Self:
        """A loop whose body holds just a yield, of its `iter_args` unchanged."""
        types = [init.type for init in inits]
        body = Block([lower_bound.type, *types])
        body.insert(Yield(body.arguments[1:]))
        return cls([lower_bound, upper_bound, step, *inits], types, regions=[Region(body)])

    @property
    def induction_variables(self) -> list[BlockArgument]:
        """As `Forall` has them, for code that takes either loop."""
        return self.body.arguments[:1]

    @property
    def terminator(self) -> Yield:
        return yield_of(self.body)

    def counters(self) -> list[Counter]:
        return [Counter(self.induction_variable, self.lower_bound, self.upper_bound, self.step)]

    def may_trap(self) -> bool:
        """With another step, the counter might jump past the bound by overflowing."""
        return constant_int(self.step) != 1

    @classmethod
    def parse_head(
        cls,
        reader: Reader,
        unsigned: object,
        variable: ValueRef,
        lower_bound: ValueRef,
        upper_bound: ValueRef,
        step: ValueRef,
        carried: tuple[Bindings, Sequence[Type]] | None,
        type: Type | None,
    ) -> _ForHead:
        bindings, types = carried or ([], [])
        if len(bindings) != len(types):
            raise reader.error("mismatch in number of loop-carried values and defined values")
        type = type or index
        name_arguments(reader, [variable], bindings, types, type)
        refs = [lower_bound, upper_bound, step, *(ref for _, ref in bindings)]
        return _ForHead(refs, type, types, bool(unsigned))

    @classmethod
    def parse(cls, reader: Reader, head: _ForHead, region: Region, attributes: Attributes) -> Self:
        operands = reader.values(head.refs, [*[head.counter] * 3, *head.carried])
        ensure_terminator(region, Yield(location=reader.op_location))
        op = cls(operands, head.carried, attributes, [region])
        op.is_unsigned |= head.is_unsigned
        return op

    def print(self, p: Printer) -> str:
        text = (
            f"{' unsigned' * self.is_unsigned} {p[self.induction_variable]} = "
            f"{p[self.lower_bound]} to {p[self.upper_bound]} step {p[self.step]}"
        )
        if inits := self.inits:
            text += f" iter_args{print_bindings(p, self.iter_args, inits)} -> ({p.types(inits)})"
        if self.step.type is not index:
            text += f"  : {p[self.step.type]}"
        body = p.region(self.region, arguments=False, terminators=bool(inits))
        return f"{text} {body}{p.attributes(self)}"

    def verify_self(self) -> None:
        if len(self.inits) != len(self.results):
            raise self.error("mismatch in number of loop-carried values and defined values")

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)
        self._verify_carried_values()
        super().verify_regions()
        if self.body.argument_types[:1] != (self.step.type,):
            raise self.error("expected induction variable to be same type as bounds and step")

    def _verify_carried_values(self) -> None:
        inits, arguments, yielded = self.inits, self.iter_args, self.terminator.values
        if len(inits) != len(arguments):
            raise self.error(
                f"different number of inits and region iter_args: {len(inits)} != {len(arguments)}"
            )
        if yielded and len(yielded) != len(arguments):
            raise self.error(
                "different number of region iter_args and yielded values: "
                f"{len(arguments)} != {len(yielded)}"
            )
        for i, argument in enumerate(arguments):
            self._verify_same_type(i, "init", inits[i], "region iter_arg", argument)
            if yielded:
                self._verify_same_type(i, "region iter_arg", argument, "yielded value", yielded[i])
        for i, argument in enumerate(arguments):
            self._verify_same_type(i, "region iter_arg", argument, "loop result", self.results[i])

    def _verify_same_type(
        self, position: int, role: str, value: Value, other_role: str, other: Value
    ) -> None:
        if value.type is not other.type:
            raise self.error(
                f"{position}-th {role} and {position}-th {other_role} have different type: "
                f"'{value.type}' != '{other.type}'"
            )


class Condition(CustomOp, name="scf.condition"):
    """Decides whether an `scf.while` goes on, and passes values along."""

    syntax = "`(` $condition `)` attr-dict ($values^ `:` type($values))?"
    is_terminator = True
    parents = ("scf.while",)
    effects = Effect.NONE

    condition = Operand(I1)
    values = Operands()


class While(CustomOp, RegionBranch, LoopLike, name="scf.while"):
    """A loop that runs for as long as a condition holds.

    `before` decides whether to go on, and `after` leads back to it.
    """

    form = "_SCF_WHILE"

    inits = Operands()
    outputs = Results()
    before = SubRegion(blocks="one")
    after = SubRegion(blocks="one")

    @property
    def condition(self) -> Condition:
        assert isinstance(self.before.entry.last, Condition)
        return self.before.entry.last

    @property
    def terminator(self) -> Yield:
        return yield_of(self.after.entry)

    def carried(self) -> list[Carried]:
        parts = zip(self.inits, self.before.entry.arguments, self.terminator.values, strict=True)
        return [Carried(*each, None) for each in parts]

    def may_trap(self) -> bool:
        return True

    def flows(self) -> list[Flow]:
        return [
            Flow(self, 0, self.before, self.before.entry.arguments),
            Flow(self.condition, 1, None, self.results),
            Flow(self.condition, 1, self.after, self.after.entry.arguments),
            Flow(self.terminator, 0, self.before, self.before.entry.arguments),
        ]

    @classmethod
    def parse_head(
        cls, reader: Reader, bindings: Bindings | None, type: FunctionType
    ) -> dict[str, Any]:
        bindings = bindings or []
        if len(bindings) != len(type.inputs):
            raise reader.error(
                "expected as many input types as operands "
                f"(expected {len(bindings)} got {len(type.inputs)})"
            )
        return {"inits": bind(reader, (), bindings, type.inputs), "outputs": type.results}

    @classmethod
    def parse(
        cls,
        reader: Reader,
        head: dict[str, Any],
        before: Region,
        after: Region,
        attributes: Attributes,
    ) -> Self:
        return cls.build(attributes, before=before, after=after, **head)

    def print(self, p: Printer) -> str:
        arguments = self.before.entry.arguments
        bindings = f" {print_bindings(p, arguments, self.inits)}" if arguments else ""
        return (
            f"{bindings} : {p.signature(self)} {p.region(self.before, arguments=False)} "
            f"do {p.region(self.after)}{p.attributes(self, keyword=True)}"
        )

    def verify_self(self) -> None:
        for word, region, kind in ("before", self.before, Condition), ("after", self.after, Yield):
            if not isinstance(last := region.entry.terminator, kind):
                raise self.error(
                    f"expects the '{word}' region to terminate with '{kind.name}'"
                ).with_note(last.location, "terminator here")
