"""Reading and writing memory in one step, and fences."""

from pyopt.dialects.llvm.attributes import ORDERING
from pyopt.dialects.llvm.memory import SCOPE_SYNTAX, PointerAccess
from pyopt.dialects.llvm.types import ANY_TYPE, FLOATS, POINTER, StructType
from pyopt.ir.attribute_kinds import STRING, numbered_cases
from pyopt.ir.constraints import SIGNLESS_INTEGER
from pyopt.ir.fields import Flag, Operand, OptionalProperty, Property, Result
from pyopt.ir.type_rules import all_types_match, derived
from pyopt.ir.types import i1
from pyopt.syntax import CustomOp

UPDATES = (
    "xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin", "fadd",
    "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum",
    "fminimum",
)  # fmt: skip
_TOO_WEAK = ("not_atomic", "unordered")


class AtomicRMW(PointerAccess, name="llvm.atomicrmw"):
    """Updates memory atomically, and gives the old value."""

    syntax = f"""
        (`volatile` $is_volatile^)? $update $address `,` $value {SCOPE_SYNTAX} $ordering attr-dict
        `:` type($address) `,` type($value)
    """
    traits = (all_types_match("value", "result", called=("val", "res")),)

    update = Property(numbered_cases(UPDATES), "bin_op")
    ordering = Property(ORDERING)
    address = Operand(POINTER)
    value = Operand(ANY_TYPE)
    result = Result(ANY_TYPE)

    def verify_self(self) -> None:
        if self.update.startswith("f"):
            if not FLOATS.accepts(self.value.type):
                raise self.error("expected LLVM IR floating point type")
        elif self.update != "xchg" and not SIGNLESS_INTEGER.accepts(self.value.type):
            raise self.error("expected LLVM IR integer type")
        if self.ordering in _TOO_WEAK:
            raise self.error("expected at least 'monotonic' ordering")


class CmpXchg(PointerAccess, name="llvm.cmpxchg"):
    """Atomically stores a value if memory holds the expected one.

    Gives the old value, and whether that was the one expected.
    """

    syntax = f"""
        (`weak` $is_weak^)? (`volatile` $is_volatile^)? $address `,` $expected `,` $value
        {SCOPE_SYNTAX} $success_ordering $failure_ordering attr-dict
        `:` type($address) `,` type($value)
    """
    traits = (
        all_types_match("expected", "value", called=("cmp", "val")),
        derived(result=lambda value: StructType((value, i1))),
    )

    success_ordering = Property(ORDERING)
    failure_ordering = Property(ORDERING)
    is_weak = Flag("weak")
    address = Operand(POINTER)
    expected = Operand(SIGNLESS_INTEGER | POINTER)
    value = Operand(SIGNLESS_INTEGER | POINTER)
    result = Result(ANY_TYPE)

    def verify_self(self) -> None:
        if self.success_ordering in _TOO_WEAK or self.failure_ordering in _TOO_WEAK:
            raise self.error("ordering must be at least 'monotonic'")
        if self.failure_ordering in ("release", "acq_rel"):
            raise self.error("failure ordering cannot be 'release' or 'acq_rel'")


class Fence(CustomOp, name="llvm.fence"):
    """Orders memory accesses among threads."""

    syntax = f"{SCOPE_SYNTAX} $ordering attr-dict"

    ordering = Property(ORDERING)
    syncscope = OptionalProperty(STRING)

    def verify_self(self) -> None:
        if self.ordering in (*_TOO_WEAK, "monotonic"):
            raise self.error("can be given only acquire, release, acq_rel, and seq_cst orderings")
