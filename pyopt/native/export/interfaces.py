"""`_mlir_ciface_NAME`, the only kind of symbol that an object exports.

It has the type that `llvm.emit_c_interface` would give it. It goes through the same entry point as
Python does, with the same frame, so that it is a call in the library's sense.
"""

import ctypes
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pyopt.conversions.llvm.c_interface import INTERFACE_PREFIX
from pyopt.dialects import func
from pyopt.ir import Type
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.types import RankedType
from pyopt.native.codegen.entries import entry_point_name
from pyopt.native.library.state import CallState
from pyopt.native.memory import is_buffer, word_count


class Scalar(NamedTuple):
    in_c: str
    in_llvm: str
    extension: str = ""  # what C expects of the rest of a register that returns it


SCALARS = {
    "i1": Scalar("bool", "i1", "zeroext"),
    "index": Scalar("int64_t", "i64"),
    "f16": Scalar("_Float16", "half"),
    "bf16": Scalar("__bf16", "bfloat"),
    "f32": Scalar("float", "float"),
    "f64": Scalar("double", "double"),
    **{
        f"{sign}i{width}": Scalar(f"{unsigned}int{width}_t", f"i{width}", extension * (width < 32))
        for sign, unsigned, extension in (
            ("", "", "signext"),
            ("s", "", "signext"),
            ("u", "u", "zeroext"),
        )
        for width in (8, 16, 32, 64)
    },
}

_DECLARATIONS = """
declare void @pyopt.enter(ptr, ptr, ptr)
declare void @pyopt.hand_over(ptr, ptr)
declare void @pyopt.hand_over_unranked(ptr, ptr)
declare void @pyopt.finish(ptr, i1 zeroext)
"""


class Interface(NamedTuple):
    symbol: str
    function: func.Func

    @staticmethod
    def of(name: str, function: func.Func) -> "Interface":
        """Raises `DiagnosticError` if C could not call it."""
        type, refusal = function.function_type, f"cannot export {spell_symbol(name)}"
        if not re.fullmatch(r"\w+", name, re.ASCII):
            raise function.error(f"{refusal}: C allows only letters, digits and _", named=False)
        for each in (*type.inputs, *type.results):
            if not is_buffer(each) and str(each) not in SCALARS:
                advice = "pass it in a memref, or make the function private"
                raise function.error(f"{refusal}: C has no '{each}'; {advice}", named=False)
        return Interface(INTERFACE_PREFIX + name, function)

    @property
    def is_indirect(self) -> bool:
        """Whether the results are written to an address that comes before the arguments."""
        results = self.function.function_type.results
        return len(results) > 1 or any(map(is_buffer, results))

    @property
    def returned(self) -> Scalar | None:
        results = self.function.function_type.results
        return SCALARS[str(results[0])] if results and not self.is_indirect else None


def define_interfaces(interfaces: Sequence[Interface]) -> str:
    """As LLVM IR. They must be in the order of the entry points."""
    return _DECLARATIONS + "\n".join(
        line for number, each in enumerate(interfaces) for line in _definition(each, number)
    )


def _definition(interface: Interface, number: int) -> Iterator[str]:
    type, returned = interface.function.function_type, interface.returned
    entry_point, struct = entry_point_name(number), f"{{{', '.join(map(_held, type.results))}}}"
    parameters = ["ptr %results"] * interface.is_indirect + [
        f"{'ptr' if is_buffer(each) else _held(each)} %argument{n}"
        for n, each in enumerate(type.inputs)
    ]
    result = f"{returned.extension} {returned.in_llvm}" if returned else "void"
    yield f"declare void @{entry_point}(ptr)"
    yield f"define {result} @{interface.symbol}({', '.join(parameters)}) {{"

    *starts, words = accumulate(map(word_count, (*type.inputs, *type.results)), initial=0)
    yield f"%call = alloca [{ctypes.sizeof(CallState)} x i8], align 16"
    yield f"%frame = alloca [{words} x i64]"
    if returned:
        yield f"%results = alloca {struct}"
    for n, start in enumerate(starts):
        yield f"%slot{n} = getelementptr i64, ptr %frame, i64 {start}"

    for n, each in enumerate(type.inputs):
        if is_buffer(each):
            yield _copy(each, f"%argument{n}", f"%slot{n}")
        else:
            yield f"%cell{n} = alloca {_held(each)}"
            yield f"store {_held(each)} %argument{n}, ptr %cell{n}"
            yield f"store ptr %cell{n}, ptr %slot{n}"
    results = [*enumerate(type.results, len(type.inputs))]
    for member, (n, each) in enumerate(results):
        yield f"%result{n} = getelementptr {struct}, ptr %results, i32 0, i32 {member}"
        if not is_buffer(each):
            yield f"store ptr %result{n}, ptr %slot{n}"

    yield f"call void @pyopt.enter(ptr %call, ptr @{entry_point}, ptr %frame)"
    for n, each in results:
        if is_buffer(each):
            routine = "hand_over" if isinstance(each, RankedType) else "hand_over_unranked"
            yield f"call void @pyopt.{routine}(ptr %call, ptr %slot{n})"
            yield _copy(each, f"%slot{n}", f"%result{n}")
    yield "call void @pyopt.finish(ptr %call, i1 zeroext false)"
    if returned:
        yield f"%returned = load {returned.in_llvm}, ptr %results"
    yield f"ret {returned.in_llvm} %returned\n}}" if returned else "ret void\n}"


def _held(type: Type) -> str:
    return f"[{word_count(type)} x i64]" if is_buffer(type) else SCALARS[str(type)].in_llvm


def _copy(buffer: Type, source: str, target: str) -> str:
    size = 8 * word_count(buffer)
    return f"call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, i64 {size}, i1 false)"
