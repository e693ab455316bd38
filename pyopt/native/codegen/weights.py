"""Large constants and globals, which skip LLVM: their bytes are put in memory, and linked to."""

import math
import mmap
from binascii import a2b_hex
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from pyopt.dialects import arith, bufferization, llvm, memref
from pyopt.ir import Operation, Type
from pyopt.ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    ElementsAttr,
    element_bytes,
    scalar_type,
)
from pyopt.ir.symbols import fresh_name, symbols_in
from pyopt.ir.types import ComplexType, MemRefType, NumberType, TensorType
from pyopt.native.memory import ALIGNMENT, address_of
from pyopt.rewrite import Rewriter
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import CannotRun
from pyopt.runtime.memory import paged_bytes

_LARGEST_INLINE = 256  # elements; a smaller constant is left for LLVM to fold
_DIGITS_AT_ONCE = 1 << 22  # which fill a huge page
_HEADER_DIGITS = 8  # of a resource, which starts with its alignment


class Weight(NamedTuple):
    value: DenseElementsAttr | DenseResourceAttr
    alignment: int
    is_constant: bool

    @property
    def size(self) -> int:
        return self.value.type.size * element_bytes(self.value.type.element)

    def in_place(self) -> Data | None:
        """The attribute's own bytes, if compiled code can use them as they are."""
        value = self.value
        if not self.is_constant or not isinstance(value, DenseElementsAttr) or value.is_splat:
            return None
        data = np.frombuffer(value.data, np.uint8)
        is_ready = not (
            address_of(data) % self.alignment or scalar_type(value.type.element).width % 8
        )
        return data if is_ready else None

    def write(self, target: Data, map_parts: Callable[..., Iterable[None]] = map) -> None:
        """To bytes that are zero. No whole copy is made on the way."""
        value, scalar = self.value, scalar_type(self.value.type.element)
        if isinstance(value, DenseResourceAttr):
            digits = memoryview(value.resource.digits or b"")[_HEADER_DIGITS:]
            starts = range(0, len(digits), _DIGITS_AT_ONCE)
            list(map_parts(partial(_decode, digits, target), starts))
        elif not value.is_splat or any(value.data):
            element = f"V{element_bytes(value.type.element)}"
            target.view(element)[...] = np.frombuffer(value.data, element)
        if scalar.width % 8:  # LLVM counts on the spare bits being zero
            target.view(f"u{element_bytes(scalar)}")[...] &= (1 << scalar.width) - 1


def _decode(digits: memoryview, target: Data, start: int) -> None:
    part = a2b_hex(digits[start : start + _DIGITS_AT_ONCE])
    target[start // 2 :][: len(part)] = np.frombuffer(part, np.uint8)


def take_weights(module: Operation) -> dict[str, Weight]:
    """By the names of their globals. No pass can depend on their values after this."""
    symbols = symbols_in(module)
    weights = {name: weight for name, op in symbols.items() if (weight := _take_weight(op))}
    suffixes = count()
    for value, constants in _large_constants(module).items():
        name = fresh_name(f"weight_{next(suffixes)}", symbols, suffixes)
        type = MemRefType(value.type.shape, value.type.element)
        holder = memref.Global.build(sym_name=name, type=type, initial_value=value, constant=True)
        if weight := _take_weight(holder):
            weights[name] = weight
            module.regions[0].entry.insert(holder)
            for constant in constants:
                _read_from(holder, constant)
    return weights


def _large_constants(module: Operation) -> dict[ElementsAttr, list[arith.Constant]]:
    """By value. A splat stays for now: it costs nothing to keep, and may well fold away."""
    found = defaultdict(list)
    for op in module.walk(arith.Constant):
        if isinstance(value := op.value, ElementsAttr) and isinstance(value.type, TensorType):
            is_large = value.type.is_static and value.type.size > _LARGEST_INLINE
            if is_large and not value.is_splat and op.is_used:
                found[value].append(op)
    return found


def _read_from(holder: memref.Global, constant: arith.Constant) -> None:
    rewriter = Rewriter.at(constant)
    buffer = rewriter.emit(memref.GetGlobal.build(symbol=holder.sym_name, result=holder.type))
    tensor = bufferization.ToTensor.build(source=buffer, restrict=True, result=constant.result.type)
    rewriter.replace(constant, tensor)


def _take_weight(op: Operation) -> Weight | None:
    """If the op is a large global of plain numbers, it is left as a declaration."""
    if isinstance(op, memref.Global) and op.type.has_identity_layout:
        value, shape, element = op.initial_value, [*op.type.shape], op.type.element
        is_constant = op.constant
    elif isinstance(op, llvm.Global) and not op.is_thread_local:
        value, shape, element = op.value, [], op.type
        is_constant = op.is_constant
        while isinstance(element, llvm.ArrayType):
            shape, element = [*shape, element.size], element.element
    else:
        return None
    if not isinstance(value, DenseElementsAttr | DenseResourceAttr):
        return None
    weight = Weight(value, max(op.alignment or 0, ALIGNMENT), is_constant)
    if not _LARGEST_INLINE < value.type.size == math.prod(shape) or not _is_plain(weight, element):
        return None
    op.alignment = weight.alignment
    if isinstance(op, memref.Global):
        op.initial_value = op.sym_visibility = None
    else:
        op.value, op.linkage = None, "external"
    return weight


def _is_plain(weight: Weight, element: Type) -> bool:
    """Whether the attribute has all the bytes, as LLVM would lay them out."""
    value = weight.value
    if not isinstance(element, NumberType | ComplexType) or weight.alignment > mmap.PAGESIZE:
        return False
    if element_bytes(scalar_type(element)) not in (1, 2, 4, 8):
        return False
    if element_bytes(element) != element_bytes(value.type.element):
        return False
    if isinstance(value, DenseResourceAttr):
        return len(value.resource.digits or b"") == _HEADER_DIGITS + 2 * weight.size
    return True


def load_weights(weights: Mapping[str, Weight]) -> dict[str, Data]:
    """The bytes of each. Those that must be copied share one mapping."""
    loaded, starts, end = {}, {}, 0
    for name, weight in weights.items():
        if (data := weight.in_place()) is not None:
            loaded[name] = data
        else:
            starts[name] = end + -end % weight.alignment
            end = starts[name] + weight.size
    try:
        whole = np.frombuffer(paged_bytes(end), np.uint8)
    except (OSError, OverflowError):
        raise CannotRun(f"its globals take {end} bytes, which is more than there is") from None
    with ThreadPoolExecutor(2) as threads:  # one decodes while the other waits for fresh pages
        for name, start in starts.items():
            loaded[name] = whole[start : start + weights[name].size]
            weights[name].write(loaded[name], threads.map)
    return loaded
