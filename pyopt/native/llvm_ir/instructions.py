"""The instruction for each op that is neither a constant nor a branch."""

from collections.abc import Callable

from pyopt.dialects import llvm
from pyopt.dialects.llvm.arithmetic import Binary, MayBeExact
from pyopt.dialects.llvm.attributes import HasFastMath, HasOverflow
from pyopt.dialects.llvm.bundles import HasBundles
from pyopt.dialects.llvm.casts import Cast, FromUnsigned
from pyopt.dialects.llvm.intrinsics.vectors import MaskedAccess
from pyopt.dialects.llvm.memory import PlainAccess, PointerAccess
from pyopt.ir import Operation
from pyopt.ir.behaviours import Behaviour
from pyopt.ir.spelling import quoted
from pyopt.ir.types import i1, i32
from pyopt.native.llvm_ir.attributes import function_attributes
from pyopt.native.llvm_ir.constants import spell_number
from pyopt.native.llvm_ir.operands import Operands, result_attributes
from pyopt.native.llvm_ir.spelling import mangle, spell_symbol, spell_type, words

instruction: Behaviour[Callable[[Operation, Operands], str]] = Behaviour()
"""`(op, operands)`, giving what follows `%result =`."""


def opcode(op: Operation) -> str:
    """With its flags: `add nsw`."""
    return words(op.name.removeprefix("llvm."), *_flags(op))


def _flags(op: Operation) -> list[str]:
    if isinstance(op, HasFastMath):
        return list(op.fastmath.words)
    if isinstance(op, HasOverflow):
        return list(op.overflow)
    if isinstance(op, llvm.GetElementPtr):
        return list(op.no_wrap)
    if isinstance(op, MayBeExact) and op.is_exact:
        return ["exact"]
    if isinstance(op, llvm.Or) and op.is_disjoint:
        return ["disjoint"]
    return ["nneg"] if isinstance(op, FromUnsigned) and op.is_non_negative else []


def _result_type(op: Operation) -> str:
    return spell_type(op.result.type) if op.results else "void"


# Values.


@instruction
def _plain(
    op: llvm.FNeg | llvm.Freeze | llvm.Select | llvm.ExtractElement | llvm.InsertElement,
    operands: Operands,
) -> str:
    return f"{opcode(op)} {operands.typed(*op.operands)}"


@instruction
def _binary(op: Binary, operands: Operands) -> str:
    return f"{opcode(op)} {operands.typed(op.lhs)}, {operands[op.rhs]}"


@instruction
def _compare(op: llvm.ICmp | llvm.FCmp, operands: Operands) -> str:
    return f"{opcode(op)} {op.predicate.lstrip('_')} {operands.typed(op.lhs)}, {operands[op.rhs]}"


@instruction
def _cast(op: Cast, operands: Operands) -> str:
    return f"{opcode(op)} {operands.typed(op.operand)} to {_result_type(op)}"


@instruction
def _member(op: llvm.ExtractValue | llvm.InsertValue, operands: Operands) -> str:
    return ", ".join([f"{opcode(op)} {operands.typed(*op.operands)}", *map(str, op.position)])


@instruction
def _shuffle(op: llvm.ShuffleVector, operands: Operands) -> str:
    type = op.result.ranked_type
    lanes = ", ".join([f"i32 {lane}" if lane >= 0 else "i32 poison" for lane in op.mask])
    mask = f"<{lanes}>" if any(op.mask) else "zeroinitializer"
    mask_type = spell_type(type.with_element(i32))
    return f"shufflevector {operands.typed(*op.operands)}, {mask_type} {mask}"


# Memory.


@instruction
def _allocate(op: llvm.Alloca, operands: Operands) -> str:
    pointer = op.result.type
    assert isinstance(pointer, llvm.PointerType)
    space = f", addrspace({pointer.address_space})" if pointer.address_space else ""
    head = words("alloca", "inalloca" * op.inalloca, spell_type(op.element))
    return f"{head}, {operands.typed(op.count)}{_alignment(op)}{space}"


def address_operands(op: llvm.GetElementPtr, operands: Operands) -> str:
    indices = (f"i32 {i}" if isinstance(i, int) else operands.typed(i) for i in op.indices)
    return ", ".join([spell_type(op.element), operands.typed(op.base), *indices])


@instruction
def _address(op: llvm.GetElementPtr, operands: Operands) -> str:
    return f"{opcode(op)} {address_operands(op, operands)}"


def _alignment(op: PointerAccess | llvm.Alloca) -> str:
    return f", align {op.alignment}" if op.alignment else ""


def _ordered(op: PointerAccess | llvm.Fence, *orderings: str) -> str:
    return words(op.syncscope and f"syncscope({quoted(op.syncscope)})", *orderings)


@instruction
def _access(op: PlainAccess, operands: Operands) -> str:
    is_atomic = op.ordering != "not_atomic"
    head = words(opcode(op), "atomic" * is_atomic, "volatile" * op.is_volatile)
    loaded = f"{_result_type(op)}," if op.results else ""
    text = words(
        head, loaded, operands.typed(*op.operands), is_atomic and _ordered(op, op.ordering)
    )
    return text + _alignment(op) + ", !nontemporal !{i32 1}" * op.is_nontemporal


@instruction
def _atomic_update(op: llvm.AtomicRMW, operands: Operands) -> str:
    head = words("atomicrmw", "volatile" * op.is_volatile, op.update.lstrip("_"))
    return words(head, operands.typed(*op.operands), _ordered(op, op.ordering)) + _alignment(op)


@instruction
def _exchange(op: llvm.CmpXchg, operands: Operands) -> str:
    head = words("cmpxchg", "weak" * op.is_weak, "volatile" * op.is_volatile)
    orderings = _ordered(op, op.success_ordering, op.failure_ordering)
    return words(head, operands.typed(*op.operands), orderings) + _alignment(op)


@instruction
def _fence(op: llvm.Fence, operands: Operands) -> str:
    return f"fence {_ordered(op, op.ordering)}"


# Calls and returns.


_CONVENTIONS = {
    "ccc": "", "cc_10": "cc 10", "cc_11": "cc 11", "avr_builtincc": "cc 86",
    "msp430_builtincc": "cc 94", "wasm_emscripten_invokecc": "cc 99", "m68k_intrcc": "cc 101",
    "aarch64_vectorcallcc": "aarch64_vector_pcs",
    "aarch64_sve_vectorcallcc": "aarch64_sve_vector_pcs",
}  # fmt: skip


def calling_convention(op: llvm.Call | llvm.Func) -> str:
    name = op.convention
    if name.startswith(("amdgpu_", "ptx_", "spir_")):
        return name.removesuffix("cc")
    return _CONVENTIONS.get(name, name)


def _bundles(op: Operation, operands: Operands) -> str:
    bundles = op.bundles if isinstance(op, HasBundles) else []
    texts = [f"{quoted(tag)}({operands.typed(*values)})" for tag, values in bundles]
    return f" [ {', '.join(texts)} ]" if texts else ""


@instruction
def _call(op: llvm.Call, operands: Operands) -> str:
    callee = operands[op.operands[0]] if op.callee is None else spell_symbol(op.callee)
    type = spell_type(op.variadic_type) if op.variadic_type else _result_type(op)
    head = words(op.tail != "none" and op.tail, opcode(op), calling_convention(op))
    arguments = ", ".join(operands.arguments(op, op.arguments))
    call = words(result_attributes(op), type, f"{callee}({arguments})", *function_attributes(op))
    return f"{head} {call}{_bundles(op, operands)}"


@instruction
def _return(op: llvm.Return, operands: Operands) -> str:
    return f"ret {operands.typed(*op.operands) or 'void'}"


@instruction
def _unreachable(op: llvm.Unreachable, operands: Operands) -> str:
    return "unreachable"


@instruction
def _intrinsic(op: llvm.Intrinsic, operands: Operands) -> str:
    values = [op.condition] if isinstance(op, llvm.Assume) else op.operands
    types, arguments = [spell_type(each.type) for each in values], operands.arguments(op, values)
    if isinstance(op, MaskedAccess) and op.alignment:
        address = 0 if op.results else 1  # a store has its value first
        arguments[address] = f"{types[address]} align {op.alignment} {operands[values[address]]}"
    for type, text in _further_arguments(op):
        types.append(type)
        arguments.append(f"{type} {text}")
    name = ".".join([f"@{op.llvm_name}", *map(mangle, op.overloaded_types)])
    operands.intrinsics[name] = f"declare {_result_type(op)} {name}({', '.join(types)})"
    head = words("call", *_flags(op), result_attributes(op), _result_type(op))
    return f"{head} {name}({', '.join(arguments)}){_bundles(op, operands)}"


def _further_arguments(op: llvm.Intrinsic) -> list[tuple[str, str]]:
    """The type and text of each that is not an operand of the op."""
    if isinstance(op, llvm.ConstrainedFPTrunc):
        modes = f'!"round.{op.rounding}"', f'!"fpexcept.{op.exceptions}"'
        return [("metadata", mode) for mode in modes]
    if isinstance(op, llvm.MaskedLoad | llvm.Gather) and op.pass_through is None:
        return [(_result_type(op), "poison")]
    numbers = [getattr(op, name) for name in op.immediates]
    types = [i1 if isinstance(number, bool) else i32 for number in numbers]
    return list(zip(map(spell_type, types), map(spell_number, numbers, types), strict=True))
