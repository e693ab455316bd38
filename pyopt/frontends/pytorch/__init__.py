"""The backend of `torch.compile(model, backend="pyopt")`, which finds it by an entry point.

PyTorch captures a graph, and frees it of mutation. `graphs` sets apart what it computes, and
`importing` turns that into linalg. `code` compiles it with the weights as constants, and
`running` sees to it that they are still the model's.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn

from torch._dynamo.backends.common import aot_autograd
from torch._guards import TracingContext
from torch.fx import GraphModule

from pyopt.frontends.pytorch.code import Options
from pyopt.frontends.pytorch.decompositions import decompositions
from pyopt.frontends.pytorch.graphs import CannotCompile as CannotCompile
from pyopt.frontends.pytorch.graphs import (
    input_examples,
    is_static,
    require_supported,
    split_off_views,
)
from pyopt.frontends.pytorch.running import CompiledForEachShape, CompiledGraph


def backend(
    graph: GraphModule, inputs: Sequence[Any], options: Mapping[str, Any] | None = None
) -> Any:
    """`options` are those given to `torch.compile`: the fields of `Options`."""
    if unknown := sorted({*(options or ())} - {*Options._fields}):
        raise CannotCompile(f"there is no option '{unknown[0]}', only {', '.join(Options._fields)}")
    return aot_autograd(
        inference_compiler=partial(_compile, Options(**options or {})),
        fw_compiler=_refuse_gradients,
        decompositions=decompositions(),
    )(graph, inputs)


def _refuse_gradients(graph: GraphModule, inputs: Sequence[Any]) -> NoReturn:
    raise CannotCompile(
        "the graph needs gradients, and pyopt compiles for inference only: "
        "call the model under torch.no_grad() or torch.inference_mode()"
    )


def _compile(options: Options, graph: GraphModule, inputs: Sequence[Any]) -> Callable[..., Any]:
    require_supported(graph)
    computation, views = split_off_views(graph)
    facts = TracingContext.get().fw_metadata
    weights = sorted({*facts.static_input_indices} - {*facts.mutated_inp_runtime_indices})
    compiled: CompiledGraph | CompiledForEachShape
    try:
        compiled = CompiledGraph(computation, weights, options)
    except CannotCompile:
        if all(map(is_static, input_examples(graph))):
            raise
        compiled = CompiledForEachShape(computation, weights, options)

    def call(arguments: list[Any]) -> Any:
        return views(*arguments, *compiled(arguments))

    call._boxed_call = True  # type: ignore[attr-defined]
    return call
