"""IR to Graphviz's language: an op is a record, or a cluster if it has regions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pyopt.ir import Attribute, Block, Operation, Value
from pyopt.ir.attributes import ArrayAttr
from pyopt.ir.blocks import blocks_of
from pyopt.ir.elements import ElementsAttr
from pyopt.syntax.printer import Printer, PrintOptions

_LARGEST_SHOWN = 16  # elements
_RESERVED = re.compile(r'[{|<}>\n"]|\\(?=[\\{|<}>"]|$)')


class GraphOptions(NamedTuple):
    max_label_len: int
    print_attrs: bool
    print_control_flow_edges: bool
    print_data_flow_edges: bool
    print_result_types: bool


class _Node(NamedTuple):
    number: int
    cluster: int | None = None  # edges end at its border


def to_dot(root: Operation, options: GraphOptions) -> str:
    graph = _Graph(root, options)
    graph.add_op(root)
    return "\n".join(["digraph G {", "  compound = true;", *graph.lines, *graph.edges(), "}\n"])


class _Graph:
    def __init__(self, root: Operation, options: GraphOptions) -> None:
        self.options = options
        self.lines: list[str] = []
        self._names = Printer(root, PrintOptions(), None)
        kinds = dict.fromkeys(op.name for op in root.walk_post_order())
        self._hues = {name: number / len(kinds) for number, name in enumerate(kinds)}
        self._indent, self._count = "  ", 0
        self._nodes: dict[Operation | Value, _Node] = {}
        self._sequences: list[tuple[Operation, Operation]] = []

    def add_op(self, op: Operation) -> None:
        if op.regions:
            types = f" : ({self._cut(', '.join(map(str, op.result_types)))})"
            label = op.name + types * self.options.print_result_types
            with self._cluster(label.replace('"', '\\"') + self._attributes(op)) as node:
                for block in blocks_of(op):
                    self._add_block(block)
        else:
            operands = "|".join(f"<arg_{self._port(v)}> {self._names[v]}" for v in op.operands)
            results = "|".join(map(self._result, op.results))
            middle = _escaped(op.name) + "\\l" + (self._attributes(op) if op.all_attributes else "")
            rows = operands and f"{{{operands}}}", middle, results and f"{{{results}}}"
            label = "|".join(filter(None, rows))
            fill = f'fillcolor = "{self._hues[op.name]:f} 0.3 0.95"'
            node = self._node(f'{fill}, label = "{{{label}}}", shape = Mrecord, style = filled')
        self._nodes[op] = node

    def edges(self) -> Iterator[str]:
        if self.options.print_control_flow_edges:
            for first, second in self._sequences:
                yield self._edge(self._nodes[first], self._nodes[second], "", "dashed")
        if not self.options.print_data_flow_edges:
            return
        for op in (each for each in self._nodes if isinstance(each, Operation)):
            for value in op.operands:
                if source := self._nodes.get(value.owner or value):
                    yield self._edge(source, self._nodes[op], self._port(value), "solid")

    def _add_block(self, block: Block) -> None:
        with self._cluster(""):
            for argument in block.arguments:
                label = self._result(argument)
                self._nodes[argument] = self._node(f'label = "{label}", shape = Mrecord')
            for op in block:
                self.add_op(op)
                if op.previous:
                    self._sequences.append((op.previous, op))

    @contextmanager
    def _cluster(self, label: str) -> Iterator[_Node]:
        self._count += 1
        number, outer = self._count, self._indent
        self.lines.append(f"{outer}subgraph cluster_{number} {{")
        self._indent += "  "
        anchor = self._node('label = " ", shape = plain')
        self.lines.append(f'{self._indent}label = "{label}";')
        yield anchor._replace(cluster=number)
        self._indent = outer
        self.lines.append(f"{outer}}}")

    def _node(self, attributes: str) -> _Node:
        self._count += 1
        self.lines.append(f"{self._indent}v{self._count} [{attributes}];")
        return _Node(self._count)

    def _edge(self, tail: _Node, head: _Node, port: str, style: str) -> str:
        start = f":res_{port}:s" if port and not tail.cluster else ""
        end = f":arg_{port}:n" if port and not head.cluster else ""
        borders = [("lhead", head.cluster), ("ltail", tail.cluster)]
        clipped = "".join(f"{key} = cluster_{number}, " for key, number in borders if number)
        return f"  v{tail.number}{start} -> v{head.number}{end}[{clipped}style = {style}];"

    def _port(self, value: Value) -> str:
        return self._names[value].replace("%", "").replace("#", "_")

    def _result(self, value: Value) -> str:
        type = f" {_escaped(self._cut(str(value.type)))}" * self.options.print_result_types
        return f"<res_{self._port(value)}> {self._names[value]}{type}"

    def _attributes(self, op: Operation) -> str:
        items = sorted({**op.all_attributes, **op.derived_attributes()}.items())
        rows = "".join(
            f"{_escaped(key)}: {_escaped(self._shown(value))}\\l" for key, value in items
        )
        return "\\l" + rows if self.options.print_attrs else ""

    def _shown(self, value: Attribute) -> str:
        if isinstance(value, ElementsAttr) and value.is_splat:
            return str(value)
        if isinstance(value, ElementsAttr) and value.type.size > _LARGEST_SHOWN:
            return f"{'[' * value.type.rank}...{']' * value.type.rank} : {value.type}"
        if isinstance(value, ArrayAttr) and len(value.items) > _LARGEST_SHOWN:
            return "[...]"
        return self._cut(str(value))

    def _cut(self, text: str) -> str:
        limit = self.options.max_label_len
        return text if len(text) <= limit else f"{text[:limit]}..."


def _escaped(text: str) -> str:
    return _RESERVED.sub(lambda found: "\\" + found[0], text)
