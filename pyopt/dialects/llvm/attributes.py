"""The dialect's enumerations, and the kinds of property that its ops share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from pyopt.ir import Operation, Type
from pyopt.ir.attribute_kinds import (
    ANY_ATTRIBUTE,
    I32,
    AttributeKind,
    case_kind,
    enum_kind,
    numbered_cases,
    type_kind,
)
from pyopt.ir.enums import Enumeration, FlagSet
from pyopt.ir.fields import OptionalProperty, Property
from pyopt.syntax import Notation, Printer, Reader, Token

Definition = TypeVar("Definition", bound=type[Operation])

FAST_MATH = FlagSet(
    "llvm.fastmath",
    ("nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"),
    "::mlir::LLVM::FastmathFlags",
    separator=", ",
    all="fast",
)
LINKAGES = """
    external available_externally linkonce linkonce_odr weak weak_odr appending internal private
    extern_weak common
""".split()  # noqa: SIM905
CONVENTIONS = """
    ccc fastcc coldcc cc_10 cc_11 anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc
    tailcc cfguard_checkcc swifttailcc x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc
    arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernelcc ptx_devicecc spir_funccc
    spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc x86_intrcc
    avr_intrcc avr_builtincc amdgpu_vscc amdgpu_gscc amdgpu_cscc amdgpu_kernelcc x86_regcallcc
    amdgpu_hscc msp430_builtincc amdgpu_lscc amdgpu_escc aarch64_vectorcallcc
    aarch64_sve_vectorcallcc wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc
""".split()  # noqa: SIM905
TAIL_CALLS = ("none", "notail", "musttail", "tail")
VISIBILITIES = ("default", "hidden", "protected")
UNNAMED_ADDRESSES = ("none", "local_unnamed_addr", "unnamed_addr")
# C++'s `consume` has a number, but LLVM does not offer it.
ORDERINGS = ("not_atomic", "unordered", "monotonic", "", "acquire", "release", "acq_rel", "seq_cst")

LINKAGE = case_kind(Enumeration("llvm.linkage", LINKAGES))
CONVENTION = case_kind(Enumeration("llvm.cconv", CONVENTIONS))
TAIL_CALL = case_kind(Enumeration("llvm.tailcallkind", TAIL_CALLS))
VISIBILITY = numbered_cases(VISIBILITIES, description="LLVM GlobalValue Visibility")
UNNAMED_ADDRESS = numbered_cases(UNNAMED_ADDRESSES, description="LLVM GlobalValue UnnamedAddr")
ORDERING = numbered_cases(ORDERINGS, description="Atomic ordering for LLVM's memory model")
TYPE = type_kind(Type, "any type attribute")


class HasFastMath(Operation):
    fastmath = Property(enum_kind(FAST_MATH, "LLVM fastmath flags"), "fastmathFlags", FAST_MATH())


def bit_flags(bits: Mapping[str, int]) -> AttributeKind[Sequence[str]]:
    """Words that are stored as the bits of an i32. One that an earlier word implies is left out."""

    def words(found: Any) -> Sequence[str]:
        rest, chosen = found.value, []
        for word, mask in bits.items():
            if rest & mask == mask:
                chosen.append(word)
                rest &= ~mask
        return tuple(chosen)

    def number(chosen: Sequence[str]) -> Any:
        value = 0
        for word in chosen:
            value |= bits[word]
        return I32.wrap(value)

    return AttributeKind(I32.description, I32.accepts, words, number)


class Words(Notation):
    """The words of a `bit_flags` property."""

    bits: ClassVar[Mapping[str, int]]

    def checked(self, reader: Reader, words: Sequence[Token]) -> list[str]:
        cases = ["none", *self.bits]
        chosen = [reader.choice(word, "flags", cases) for word in words]
        return [word for word in chosen if word != "none"]


class Overflow(Words):
    bits = {"nsw": 1, "nuw": 2}  # noqa: RUF012
    rule = '"<" list{NAME} ">"'
    read = Words.checked

    def write(self, p: Printer, words: Sequence[str]) -> str:
        return f"<{', '.join(words)}>"


class HasOverflow(Operation):
    overflow = Property[Sequence[str]](bit_flags(Overflow.bits), "overflowFlags", ())


OVERFLOW_SYNTAX = "(`overflow` `` custom<Overflow>($overflow)^)?"


def opaque_properties(names: str) -> Callable[[Definition], Definition]:
    """Declares optional properties of any kind, which pyopt keeps but does not verify."""

    def declare(definition: Definition) -> Definition:
        for name in names.split():
            field = OptionalProperty(ANY_ATTRIBUTE)
            field.__set_name__(definition, name)
            setattr(definition, name, field)
        return definition

    return declare


ALIASING = "access_groups alias_scopes noalias_scopes tbaa"
"""The metadata of every op that touches memory."""
