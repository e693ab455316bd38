"""Prepares an FX graph of ATen operators."""

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch.fx import Graph, GraphModule, Node, map_arg
from torch.fx.experimental.proxy_tensor import make_fx


class CannotCompile(Exception):  # noqa: N818 - as CannotRun
    """PyTorch reports it as the cause of a `BackendCompilerFailed`."""


def require_supported(module: GraphModule) -> None:
    for node in module.graph.nodes:
        value = node.meta.get("val")
        if isinstance(value, torch.Tensor) and not (value.is_cpu and value.layout is torch.strided):
            raise CannotCompile(
                f"pyopt takes dense tensors on the CPU, not {value.layout} on {value.device}"
            )
        if torch.Tag.nondeterministic_seeded in getattr(node.target, "tags", ()):
            raise CannotCompile(
                f"{node.target} draws random numbers, which pyopt cannot. "
                "If it is a dropout, call model.eval() first"
            )


def split_off_views(module: GraphModule) -> tuple[GraphModule, GraphModule]:
    """A graph that computes new tensors, and one from the inputs and those to the outputs.

    The second is for PyTorch to run, so that an output that is a view still shares its memory.
    """
    nodes = list(module.graph.nodes)
    inputs, output = module.graph.find_nodes(op="placeholder"), nodes[-1]
    reached = _ancestors([output], _costs_nothing)
    computed = [node for node in nodes if node in reached and not _costs_nothing(node)]
    checks = [node for node in nodes if node.op == "call_function" and node.is_impure()]
    return (
        _extract(module, inputs, tuple(computed), _ancestors([*computed, *checks], bool)),
        _extract(module, [*inputs, *computed], output.args[0], reached - {output}),
    )


def _costs_nothing(node: Node) -> bool:
    """Whether it is an input, a view or a size."""
    if node.target is operator.getitem:
        return bool(getattr(node.args[0].target, "is_view", False))
    is_tensor = isinstance(node.meta.get("val"), torch.Tensor)
    return node.op != "call_function" or not is_tensor or getattr(node.target, "is_view", False)


def _ancestors(roots: Iterable[Node], looks_behind: Callable[[Node], bool]) -> set[Node]:
    found, pending = set(), list(roots)
    while pending:
        if (node := pending.pop()) not in found:
            found.add(node)
            pending += node.all_input_nodes if looks_behind(node) else ()
    return found


def _extract(
    module: GraphModule, inputs: Sequence[Node], outputs: Any, kept: set[Node]
) -> GraphModule:
    graph, copies = Graph(), {}
    for node in inputs:
        copies[node] = graph.placeholder(node.name)
        copies[node].meta.update(node.meta)
    for node in module.graph.nodes:
        if node in kept and node not in copies:
            copies[node] = graph.node_copy(node, copies.get)
    graph.output(map_arg(outputs, copies.get))
    return GraphModule(module, graph)


def input_examples(module: GraphModule) -> list[Any]:
    """Tensors without contents, and integers. Either may be symbolic."""
    return [node.meta["val"] for node in module.graph.find_nodes(op="placeholder")]


def is_static(example: Any) -> bool:
    sizes = getattr(example, "shape", [example])
    return not any(isinstance(size, torch.SymInt) for size in sizes)


def specialized(module: GraphModule, arguments: Sequence[Any]) -> GraphModule:
    """The graph for just the sizes and the integers of these arguments."""
    traced = make_fx(module, tracing_mode="fake", _allow_non_fake_inputs=True)(*arguments)
    for node, argument in zip(traced.graph.find_nodes(op="placeholder"), arguments, strict=True):
        node.meta.setdefault("val", argument)  # which an integer lacks
    return traced


def measure_sizes(module: GraphModule) -> None:
    """PyTorch passes a dynamic size as an integer, which hides that it is a tensor's."""
    inputs = module.graph.find_nodes(op="placeholder")
    places = {
        str(size): (node, dim)
        for node in inputs
        for dim, size in enumerate(getattr(node.meta["val"], "shape", ()))
    }
    for node in inputs:
        if isinstance(size := node.meta["val"], torch.SymInt) and str(size) in places:
            with module.graph.inserting_after(inputs[-1]):
                measured = module.graph.call_function(
                    torch.ops.aten.sym_size.int, places[str(size)]
                )
            node.replace_all_uses_with(measured, propagate_meta=True)
    module.recompile()
