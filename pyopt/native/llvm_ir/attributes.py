"""The attributes of functions, calls and parameters. One that cannot be written is refused.

Only hints are left out, which allow LLVM more but change no meaning.
"""

import re
from collections.abc import Callable, Iterator, Mapping

from pyopt.ir import Attribute, Operation
from pyopt.ir.attributes import (
    ArrayAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from pyopt.ir.spelling import quoted
from pyopt.native.llvm_ir.spelling import Untranslatable, spell_symbol, spell_type, words

# fmt: off
_FUNCTION_KEYWORDS = {
    "alwaysinline", "builtin", "cold", "convergent", "coro_elide_safe",
    "coro_only_destroy_when_complete", "disable_sanitizer_instrumentation", "fn_ret_thunk_extern",
    "hot", "hybrid_patchable", "inlinehint", "jumptable", "minsize", "mustprogress", "naked",
    "nobuiltin", "nocallback", "nocf_check", "nocreateundeforpoison", "nodivergencesource",
    "noduplicate", "nofree", "noimplicitfloat", "noinline", "nomerge", "nonlazybind", "noprofile",
    "norecurse", "noredzone", "noreturn", "nosanitize_bounds", "nosanitize_coverage", "nosync",
    "nounwind", "null_pointer_is_valid", "optdebug", "optforfuzzing", "optnone", "optsize",
    "presplitcoroutine", "returns_twice", "safestack", "sanitize_address", "sanitize_alloc_token",
    "sanitize_hwaddress", "sanitize_memory", "sanitize_memtag", "sanitize_numerical_stability",
    "sanitize_realtime", "sanitize_realtime_blocking", "sanitize_thread", "sanitize_type",
    "shadowcallstack", "skipprofile", "speculatable", "speculative_load_hardening", "ssp",
    "sspreq", "sspstrong", "strictfp", "willreturn",
}
_PARAMETER_KEYWORDS = {
    "allocalign", "allocptr", "dead_on_return", "dead_on_unwind", "immarg", "inreg", "nest",
    "noalias", "noext", "nofree", "nonnull", "noundef", "readnone", "readonly", "returned",
    "signext", "swiftasync", "swifterror", "swiftself", "writable", "writeonly", "zeroext",
}
_PARAMETER_NUMBERS = {"alignstack", "dereferenceable", "dereferenceable_or_null", "nofpclass"}
_PARAMETER_TYPES = {"byref", "byval", "elementtype", "inalloca", "preallocated", "sret"}
_RESERVED = {
    "allockind", "allocsize", "memory", "uwtable", "vscale_range",
    *_FUNCTION_KEYWORDS, *_PARAMETER_KEYWORDS, *_PARAMETER_NUMBERS, *_PARAMETER_TYPES,
}

_FLAGS = {
    "always_inline": "alwaysinline", "no_inline": "noinline", "inline_hint": "inlinehint",
    "optimize_none": "optnone", "no_unwind": "nounwind", "will_return": "willreturn",
    "convergent": "convergent", "arm_streaming": '"aarch64_pstate_sm_enabled"',
    "arm_locally_streaming": '"aarch64_pstate_sm_body"', "arm_new_za": '"aarch64_new_za"',
    "arm_streaming_compatible": '"aarch64_pstate_sm_compatible"',
    **{f"arm_{use}_za": f'"aarch64_{use}_za"' for use in ("in", "out", "inout", "preserves")},
}
_SETTINGS = {  # LLVM's names for these have dashes
    "denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "frame_pointer",
    "instrument_function_entry", "instrument_function_exit", "no_infs_fp_math", "no_nans_fp_math",
    "no_signed_zeros_fp_math", "prefer_vector_width", "reciprocal_estimates", "target_cpu",
    "target_features", "tune_cpu",
}
_LOCATIONS = {
    "argMem": "argmem", "inaccessibleMem": "inaccessiblemem", "errnoMem": "errnomem",
    "targetMem0": "target_mem0", "targetMem1": "target_mem1",
}
# fmt: on
_UNSUPPORTED = ("comdat", "intel_reqd_sub_group_size", "reqd_work_group_size")
_TRANSLATED_DIALECTS = ("acc.", "nvvm.", "omp.", "rocdl.", "xevm.")


def refuse_unsupported(op: Operation) -> None:
    """Upstream gives a meaning to these too, where it passes over other dialects' attributes."""
    for key in op.all_attributes:
        if key in _UNSUPPORTED or key.startswith(_TRANSLATED_DIALECTS):
            raise _refusal(key)


def function_attributes(op: Operation) -> Iterator[str]:
    """Those of a function, a call or a global."""
    for key, value in op.properties.items():
        if key in _FLAGS:
            yield _FLAGS[key]
        elif key in _SETTINGS:
            yield f"{quoted(key.replace('_', '-'))}={quoted(_setting(key, value))}"
        elif key in _COMPOUND:
            yield _COMPOUND[key](key, value)


def parameter_attributes(given: Mapping[str, Attribute]) -> str:
    """`{llvm.noalias, llvm.align = 8}` is `noalias align 8`. Other dialects' are left out."""
    own = (key for key in given if key.startswith("llvm.") and key != "llvm.name")
    return words(*(_parameter_attribute(key, given[key]) for key in own))


def keyed_string(op: Operation, key: str, keyword: str) -> str:
    """`section ".text"`, if the op has that property."""
    value = op.properties.get(key)
    return f"{keyword} {quoted(string_of(key, value))}" if value else ""


def personality(op: Operation) -> str:
    if (value := op.properties.get("personality")) is None:
        return ""
    if not isinstance(value, SymbolRefAttr):
        raise _refusal("personality")
    return f"personality ptr {spell_symbol(value.root)}"


def string_of(key: str, value: Attribute) -> str:
    if not isinstance(value, StringAttr):
        raise _refusal(key)
    return value.value


def strings_of(key: str, value: Attribute) -> list[str]:
    items = value.items if isinstance(value, ArrayAttr) else [value]
    return [string_of(key, item) for item in items]


def _refusal(key: str) -> Untranslatable:
    return Untranslatable(f"pyopt cannot write its attribute '{key}', which would be lost")


def _fields(key: str, value: Attribute, pattern: str) -> list[str]:
    """The dialect's own attributes are kept as text, from which this picks the parts."""
    found = re.findall(pattern, str(value)) if isinstance(value, OpaqueAttr) else []
    if not found:
        raise _refusal(key)
    return found


def _setting(key: str, value: Attribute) -> str:
    if isinstance(value, IntegerAttr):
        return "true" if value.value else "false"
    if key == "target_features":
        return ",".join(_fields(key, value, r'"([^"]*)"|\[\s*\]'))
    if key == "frame_pointer":
        return _fields(key, value, r'<"?([\w-]+)')[0]
    return string_of(key, value)


def _memory(key: str, value: Attribute) -> str:
    pairs = (each.split("=") for each in _fields(key, value, r"\w+\s*=\s*\w+"))
    accesses = {location.strip(): access.strip() for location, access in pairs}
    other = accesses.get("other", "readwrite")
    parts = [
        f"{name}: {accesses[each]}"
        for each, name in _LOCATIONS.items()
        if accesses.get(each, other) != other
    ]
    return f"memory({', '.join([other, *parts])})"


def _unwind_table(key: str, value: Attribute) -> str:
    kind = _fields(key, value, r"<(\w+)>")[0]
    return "" if kind == "none" else f"uwtable({kind})"


def _vscale_range(key: str, value: Attribute) -> str:
    bounds = _fields(key, value, r"=\s*(\d+)")
    return f"vscale_range({','.join(bounds)})"


def _passed_through(key: str, value: Attribute) -> str:
    """LLVM's own attributes are keywords. In quotes they would mean nothing."""
    texts = []
    for item in value.items if isinstance(value, ArrayAttr) else [value]:
        match strings_of(key, item):
            case [name] if name in _FUNCTION_KEYWORDS or name == "uwtable":
                texts.append(name)
            case ["alignstack", number] if number.isdecimal():
                texts.append(f"alignstack({number})")
            case ["uwtable", "1" | "2" as number]:
                texts.append("uwtable(sync)" if number == "1" else "uwtable")
            case [name, *_] if name in _RESERVED:
                raise _refusal(name)
            case [_] | [_, _] as parts:
                texts.append("=".join(map(quoted, parts)))
            case _:
                raise _refusal(key)
    return words(*texts)


_COMPOUND: dict[str, Callable[[str, Attribute], str]] = {
    "memory_effects": _memory,
    "passthrough": _passed_through,
    "target_specific_attrs": _passed_through,
    "uwtable_kind": _unwind_table,
    "vscale_range": _vscale_range,
}


def _parameter_attribute(key: str, value: Attribute) -> str:
    name = key.removeprefix("llvm.")
    if name == "nocapture":
        return "captures(none)"
    if name == "range":
        type, *bounds = _fields(key, value, r"[<,]\s*(-?\w+)")
        return f"range({type} {', '.join(bounds)})"
    if isinstance(value, IntegerAttr) and name == "align":
        return f"align {value.value}"
    if isinstance(value, IntegerAttr) and name in _PARAMETER_NUMBERS:
        return f"{name}({value.value})"
    if isinstance(value, TypeAttr) and name in _PARAMETER_TYPES:
        return f"{name}({spell_type(value.value)})"
    if name not in _PARAMETER_KEYWORDS:
        raise _refusal(key)
    return name
