"""Machine code for a graph and one set of weights, which are constants in it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from torch import Tensor

from pyopt import compiling
from pyopt.dialects import arith, func
from pyopt.dialects.builtin import Module
from pyopt.frontends.pytorch.tensors import as_array, memory_of
from pyopt.ir import Value
from pyopt.ir.attributes import FALSE
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import FunctionType, TensorType, element_type
from pyopt.passes import run_pass
from pyopt.rewrite import Builder
from pyopt.runtime.dtypes import Data, dtype_of


class Options(NamedTuple):
    threads: int | None = None
    cache: bool = True
    check_weights: bool = True


class Code:
    """The arguments at the `frozen` positions become the constants."""

    def __init__(
        self, module: Module, arguments: Sequence[Any], frozen: Sequence[int], options: Options
    ) -> None:
        module = module.clone()
        [main] = (op for op in module.body if isinstance(op, func.Func))
        self._memories: dict[int, bytes] = {}
        for position in frozen:
            weight = arguments[position]
            data = _freeze(main.body.arguments[position], weight)
            if options.check_weights:
                is_same = weight.is_contiguous()
                self._memories[position] = data if is_same else memory_of(weight).tobytes()
        used = [each for each in main.body.arguments if each.is_used]
        self._dtypes = {each.index: dtype_of(element_type(each.type)) for each in used}
        main.body.erase_arguments([each.index for each in main.body.arguments if not each.is_used])
        main.function_type = FunctionType(tuple(x.type for x in used), main.function_type.results)
        for each in used:
            if isinstance(each.type, TensorType):
                main.set_argument_attributes(each.index, {"bufferization.writable": FALSE})
        run_pass(module, "optimize-for-cpu")
        self._main = compiling.compile(module, threads=options.threads, cache=options.cache)["main"]

    def stale_weights(self, arguments: Sequence[Any]) -> list[int]:
        """By their bytes, since a tensor's version misses a write through `.data` or NumPy."""
        kept = self._memories.items()
        return [n for n, data in kept if not data.startswith(memory_of(arguments[n]).data)]

    def __call__(self, arguments: Sequence[Any]) -> Sequence[Data]:
        given = ((arguments[position], dtype) for position, dtype in self._dtypes.items())
        results = self._main(*(as_array(x, d) if isinstance(x, Tensor) else x for x, d in given))
        return () if results is None else results if isinstance(results, tuple) else [results]


def _freeze(parameter: Value, weight: Tensor) -> bytes:
    assert parameter.block
    data = as_array(weight, dtype_of(parameter.ranked_type.element)).tobytes()
    constant = arith.Constant.create(DenseElementsAttr.from_bytes(parameter.ranked_type, data))
    parameter.replace_uses_with(Builder(parameter.block, parameter.block.first).emit(constant))
    return data
