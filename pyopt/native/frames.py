"""Calls between Python and compiled code, in either direction, pass one pointer: a frame.

A frame lists the address of each argument of the function, and then of each result. So one
prototype serves every function, and LLVM takes care of the calling convention.
"""

from pyopt.dialects import llvm
from pyopt.native.llvm_ir.instructions import calling_convention
from pyopt.native.llvm_ir.spelling import spell_symbol, spell_type, words


def _slot(number: int) -> str:
    return f"%slot{number} = getelementptr ptr, ptr %frame, i64 {number}"


def _definition(head: str, lines: list[str]) -> str:
    return "\n  ".join([f"define {head} {{", *lines]) + "\n}"


def entry_point(name: str, function: llvm.Func, results: int) -> str:
    """Calls the function with a frame's arguments. It gives several results as one struct."""
    type, lines = function.function_type, []
    inputs, result = [spell_type(each) for each in type.inputs], spell_type(type.result)
    for n in range(len(inputs) + results):
        lines += [_slot(n), f"%address{n} = load ptr, ptr %slot{n}"]
    lines += [f"%a{n} = load {each}, ptr %address{n}, align 1" for n, each in enumerate(inputs)]
    arguments = ", ".join(f"{each} %a{n}" for n, each in enumerate(inputs))
    call = words("call", calling_convention(function), result, spell_symbol(function.sym_name))
    lines.append(f"{'%result = ' * bool(results)}{call}({arguments})")
    if results == 1:
        lines.append(f"store {result} %result, ptr %address{len(inputs)}, align 1")
    elif isinstance(type.result, llvm.StructType):
        for n, member in enumerate(map(spell_type, type.result.members)):
            lines.append(f"%r{n} = extractvalue {result} %result, {n}")
            lines.append(f"store {member} %r{n}, ptr %address{len(inputs) + n}, align 1")
    return _definition(f"void {spell_symbol(name)}(ptr %frame)", [*lines, "ret void"])


def exit_point(declaration: llvm.Func, handler: int) -> str:
    """Defines the function to put its arguments in a frame, and hand that to Python."""
    type = declaration.function_type
    inputs, result = [spell_type(each) for each in type.inputs], spell_type(type.result)
    held = inputs + [result] * len(type.results)
    lines = [f"%frame = alloca ptr, i64 {len(held)}"]
    for n, each in enumerate(held):
        lines += [f"%address{n} = alloca {each}", _slot(n), f"store ptr %address{n}, ptr %slot{n}"]
    lines += [f"store {each} %a{n}, ptr %address{n}" for n, each in enumerate(inputs)]
    lines.append(f"call void @pyopt.host(i64 {handler}, ptr %frame)")
    if type.results:
        lines.append(f"%result = load {result}, ptr %address{len(inputs)}")
    lines.append(f"ret {result}{' %result' * len(type.results)}")
    parameters = ", ".join(f"{each} %a{n}" for n, each in enumerate(inputs))
    name = spell_symbol(declaration.sym_name)
    return _definition(f"internal {result} {name}({parameters}) noinline", lines)
