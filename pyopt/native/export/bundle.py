"""Puts a program's units, its weights and the library into one object.

LLVM would need the weights as text. So it gets room for each, with a mark at the start, and the
bytes are written over those marks in the finished object.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence

import numpy as np

from pyopt.ir.elements import DenseElementsAttr
from pyopt.native import library
from pyopt.native.codegen.objects import Effort, make_closed_object
from pyopt.native.codegen.weights import Weight
from pyopt.native.export.interfaces import Interface, define_interfaces
from pyopt.native.llvm_ir.spelling import spell_symbol
from pyopt.runtime.errors import CannotRun
from pyopt.runtime.target import Target

_MARK = hashlib.sha256(b"a weight of pyopt").hexdigest().encode()
_DIGITS = 8  # of the weight's number, which follows the mark
_MOST_BYTES = (1 << 31) - (1 << 26)  # code reaches data within 2 GB, and needs some of that itself


def bundle(
    units: Sequence[tuple[str, Effort]],
    weights: Mapping[str, Weight],
    interfaces: Sequence[Interface],
    target: Target,
) -> bytearray:
    if (size := sum(each.size for each in weights.values())) > _MOST_BYTES:
        raise CannotRun(f"its globals take {size} bytes, and an object holds at most {_MOST_BYTES}")
    room = "\n".join(_room_for(*each, number) for number, each in enumerate(weights.items()))
    program = [*units, (room, Effort.LEAST), (define_interfaces(interfaces), Effort.SCALAR)]
    exports = {each.symbol for each in interfaces}
    code = bytearray(make_closed_object(program, library.source_for_objects(), exports, target))
    numbered = [*weights.values()]
    for mark in [*re.finditer(_MARK + rb"(\d{%d})" % _DIGITS, code)]:
        weight = numbered[int(mark[1])]
        place = np.frombuffer(code, np.uint8, weight.size, mark.start())
        place[: len(mark[0])] = 0
        weight.write(place)
    return code


def _room_for(name: str, weight: Weight, number: int) -> str:
    """`externally_initialized` keeps LLVM from folding a load to the zero that it sees."""
    if _is_zero(weight) and not weight.is_constant:  # it takes no room in the file
        value = f"[{weight.size} x i8] zeroinitializer"
    else:
        mark = f"{_MARK.decode()}{number:0{_DIGITS}}"
        head, tail = f"[{len(mark)} x i8]", f"[{weight.size - len(mark)} x i8]"
        value = f'{{ {head}, {tail} }} {{ {head} c"{mark}", {tail} zeroinitializer }}'
    kind = "constant" if weight.is_constant else "global"
    return f"{spell_symbol(name)} = externally_initialized {kind} {value}, align {weight.alignment}"


def _is_zero(weight: Weight) -> bool:
    value = weight.value
    return isinstance(value, DenseElementsAttr) and value.is_splat and not any(value.data)
