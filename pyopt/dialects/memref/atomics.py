"""Ops that read, change and write an element in one indivisible step."""

from pyopt.dialects.arith import ATOMIC_RMW_KINDS
from pyopt.dialects.memref.access import ElementAccess
from pyopt.ir import Effect
from pyopt.ir.attribute_kinds import numbered_cases
from pyopt.ir.constraints import FLOAT, INDEX, SIGNLESS_INTEGER, shaped_of
from pyopt.ir.fields import Operand, Operands, Property, Result, SubRegion
from pyopt.ir.traits import holds, verify_terminators
from pyopt.ir.type_rules import all_types_match, derived
from pyopt.ir.types import FloatType, IntegerType, MemRefType
from pyopt.syntax import CustomOp

_NUMBER = SIGNLESS_INTEGER | FLOAT
_MEMREF_OF_NUMBERS = shaped_of(MemRefType, "memref", _NUMBER)


class AtomicRMW(ElementAccess, name="memref.atomic_rmw"):
    """Combines an element with `value`, and gives what the element was."""

    syntax = """
        $kind $value `,` $memref `[` $indices `]`
        attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)
    """
    form = "_MEMREF_ATOMIC"
    traits = (
        all_types_match("value", "result"),
        holds(
            "value type matches element type of memref",
            lambda op: op.value.type is op.memref.type.element,
        ),
    )

    kind = Property(numbered_cases(ATOMIC_RMW_KINDS))
    value = Operand(_NUMBER)
    memref = Operand(_MEMREF_OF_NUMBERS, Effect.READ | Effect.WRITE)
    indices = Operands(INDEX)
    result = Result(_NUMBER)

    def verify_self(self) -> None:
        if not self.has_index_per_dimension:
            raise self.error("expects the number of subscripts to be equal to memref rank")
        if self.kind.endswith("f"):
            if not isinstance(self.value.type, FloatType):
                raise self.error(f"with kind '{self.kind}' expects a floating-point type")
        elif self.kind != "assign" and not isinstance(self.value.type, IntegerType):
            raise self.error(f"with kind '{self.kind}' expects an integer type")


class GenericAtomicRMW(ElementAccess, name="memref.generic_atomic_rmw"):
    """Replaces an element with what the region makes of it."""

    syntax = "$memref `[` $indices `]` `:` type($memref) $region attr-dict"
    traits = (
        derived("result type matches element type of memref", result=lambda memref: memref.element),
    )

    memref = Operand(_MEMREF_OF_NUMBERS, Effect.READ | Effect.WRITE)
    indices = Operands(INDEX)
    result = Result(_NUMBER)
    region = SubRegion(blocks="at most one")

    def verify_self(self) -> None:
        if not self.region.blocks or len(self.region.entry.arguments) != 1:
            raise self.error("expected single number of entry block arguments")
        if self.region.entry.argument_types != self.result_types:
            raise self.error("expected block argument of the same type result type")

    def verify_regions(self) -> None:
        for op in self.walk_post_order()[:-1]:
            if op.all_effects():
                raise op.error(
                    f"body of '{self.name}' should contain only operations with no side effects",
                    named=False,
                )
        verify_terminators(self, AtomicYield)


class AtomicYield(CustomOp, name="memref.atomic_yield"):
    """Gives the new element of a `memref.generic_atomic_rmw`."""

    syntax = "$value attr-dict `:` type($value)"
    is_terminator = True
    parents = (GenericAtomicRMW.name,)
    effects = Effect.NONE

    value = Operand()

    def verify_self(self) -> None:
        assert self.parent is not None
        if self.value.type is not self.parent.result.type:
            raise self.error(
                f"types mismatch between yield op: '{self.value.type}' "
                f"and its parent: '{self.parent.result.type}'"
            )
