"""Finds or makes the code that is right for the weights and the sizes of a call."""

import threading
import weakref
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from torch import Tensor
from torch.fx import GraphModule

from pyopt.frontends.pytorch.code import Code, Options
from pyopt.frontends.pytorch.graphs import input_examples, is_static, measure_sizes, specialized
from pyopt.frontends.pytorch.importing import import_graph
from pyopt.frontends.pytorch.tensors import Layout

_MOST_CHANGES = 1  # of a weight, after which it is passed with each call


@dataclass
class _Model:
    """One set of weights, and how often that at each position has changed."""

    code: Code | None = None
    changes: Counter[int] = field(default_factory=Counter)


class CompiledGraph:
    """Models of one class share a graph, so it has code for each of them that is alive.

    `weights` are the positions of the inputs that are parameters or buffers.
    """

    def __init__(self, graph: GraphModule, weights: Sequence[int], options: Options) -> None:
        measure_sizes(graph)
        self._module, self._options = import_graph(graph), options
        examples = input_examples(graph)
        self._weights = [position for position in weights if is_static(examples[position])]
        self._layouts = [Layout.of(node.meta["val"]) for node in graph.graph.output_node().args[0]]
        self._models: dict[tuple[int, ...], _Model] = {}
        self._lock = threading.Lock()

    def __call__(self, arguments: Sequence[Any]) -> list[Tensor]:
        with self._lock:
            code = self._code_for(arguments)
        return list(map(Layout.tensor, self._layouts, code(arguments)))

    def _code_for(self, arguments: Sequence[Any]) -> Code:
        key = tuple(id(arguments[position]) for position in self._weights)
        if key not in self._models:
            self._models[key] = _Model()
            for position in self._weights:
                weakref.finalize(arguments[position], _forget, weakref.ref(self), key)
        model = self._models[key]
        if model.code and (stale := model.code.stale_weights(arguments)):
            model.changes.update(stale)
            model.code = None
        if not model.code:
            frozen = [each for each in self._weights if model.changes[each] <= _MOST_CHANGES]
            model.code = Code(self._module, arguments, frozen, self._options)
        return model.code


def _forget(reference: "weakref.ref[CompiledGraph]", key: tuple[int, ...]) -> None:
    if graph := reference():
        graph._models.pop(key, None)


class CompiledForEachShape:
    """For a graph that torch-mlir lowers only when it knows the sizes."""

    def __init__(self, graph: GraphModule, weights: Sequence[int], options: Options) -> None:
        self._graph, self._weights, self._options = graph, weights, options
        self._compiled: dict[Hashable, CompiledGraph] = {}
        self._lock = threading.Lock()

    def __call__(self, arguments: Sequence[Any]) -> list[Tensor]:
        key = tuple((x.shape, x.stride()) if isinstance(x, Tensor) else x for x in arguments)
        with self._lock:
            if key not in self._compiled:
                graph = specialized(self._graph, arguments)
                self._compiled[key] = CompiledGraph(graph, self._weights, self._options)
        return self._compiled[key](arguments)
