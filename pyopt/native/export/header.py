"""The header of an object, for C and C++."""

import re
from collections.abc import Iterator, Sequence

from pyopt.ir import Type
from pyopt.ir.attributes import FALSE
from pyopt.ir.diagnostics import printable
from pyopt.ir.types import AnyMemRefType, RankedType, bf16, element_type, f16
from pyopt.native.export.interfaces import SCALARS, Interface
from pyopt.native.memory import is_buffer

WRITABLE = "bufferization.writable"

_TEMPLATE = """\
// Written by pyopt-compile. Link the object with -lm -lpthread.
//
// Arguments: a tensor or a memref is passed as the address of a descriptor. Its element [i, j] is
// aligned[offset + i * strides[0] + j * strides[1]]. The sizes and the layout must be those of the
// type: unless that has a layout, the offset is 0 and the order is row-major. Nothing checks this.
// An argument remains the caller's.
//
// Results: the caller gives each one's `allocated` to free(). That is NULL where the result is a
// view of an argument, of a global or of another result, and lasts only as long as that does.
// Of an unranked result, the caller frees the `descriptor` too.
//
// Faults: a failed assertion, sizes that disagree, an index outside a tensor, an integer division
// by zero or a lack of memory prints a message to standard error and calls abort().
//
// Threads: several may call at once, unless the functions write to globals of their own.
// Large kernels start threads: as many as OMP_NUM_THREADS says, or else as there are cores.

#ifndef {guard}
#define {guard}

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

{declarations}

#ifdef __cplusplus
}}
#endif

#endif
"""


def write_header(interfaces: Sequence[Interface]) -> str:
    types = [each.function.function_type for each in interfaces]
    buffers = [each for type in types for each in (*type.inputs, *type.results) if is_buffer(each)]
    parts = [*dict.fromkeys(map(_descriptor, buffers))]
    parts += ["\n".join(_declaration(each)) for each in interfaces]
    return _TEMPLATE.format(guard=f"PYOPT{interfaces[0].symbol}", declarations="\n\n".join(parts))


def _descriptor(type: Type) -> str:
    """It has a guard of its own, since another model's header may define it too."""
    if isinstance(type, RankedType):
        element = _element(type)
        members = [f"{element} *allocated", f"{element} *aligned", "int64_t offset"]
        members += [f"int64_t {each}[{type.rank}]" for each in ("sizes", "strides") if type.rank]
    else:
        members = ["int64_t rank", "void *descriptor"]
    name = _c_type(type)
    return f"#ifndef {name.upper()}\n#define {name.upper()}\n{_struct(name, members)}\n#endif"


def _declaration(interface: Interface) -> Iterator[str]:
    function, type = interface.function, interface.function.function_type
    parameters = [
        f"const {_c_type(each)} *argument{n}" if is_buffer(each) else f"{_c_type(each)} argument{n}"
        for n, each in enumerate(type.inputs)
    ]
    if len(type.results) > 1:
        name = f"pyopt_results{interface.symbol.removeprefix('_mlir_ciface')}"
        yield _struct(name, [f"{_c_type(each)} result{n}" for n, each in enumerate(type.results)])
        parameters.insert(0, f"{name} *results")
    elif interface.is_indirect:
        parameters.insert(0, f"{_c_type(type.results[0])} *result")
    yield f"// {printable(str(type), lines=False)}"
    for n, each in enumerate(type.inputs):
        is_kept = function.argument_attributes(n).get(WRITABLE) is FALSE
        if isinstance(each, AnyMemRefType) or (is_buffer(each) and not is_kept):
            yield f"// It may change the elements of argument{n}."
    returned = interface.returned.in_c if interface.returned else "void"
    yield f"{returned} {interface.symbol}({', '.join(parameters) or 'void'});"


def _struct(name: str, members: Sequence[str]) -> str:
    return "\n".join(["typedef struct {", *(f"  {each};" for each in members), f"}} {name};"])


def _c_type(type: Type) -> str:
    if not is_buffer(type):
        return SCALARS[str(type)].in_c
    if not isinstance(type, RankedType):
        return "pyopt_unranked_memref"
    element = "_".join(re.findall(r"[A-Za-z0-9]+", str(type.element)))
    return f"pyopt_memref_{type.rank}d_{element}"


def _element(buffer: Type) -> str:
    """Not every compiler has the 16-bit floats, so only a function that takes one needs them."""
    element = element_type(buffer)
    scalar = None if element in (f16, bf16) else SCALARS.get(str(element))
    return scalar.in_c if scalar else "void"
