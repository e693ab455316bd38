from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.passes.output import write_report
from pyopt.syntax.graphviz import GraphOptions, to_dot


class ViewOpGraph(Pass, name="view-op-graph"):
    """Write the IR as a Graphviz graph, on standard error."""

    max_label_len: int = option(20, "Cut types and attributes to this many characters")
    print_attrs: bool = option(True, "Show attributes")
    print_control_flow_edges: bool = option(False, "Draw an edge from each op to the next")
    print_data_flow_edges: bool = option(True, "Draw an edge from each value to its uses")
    print_result_types: bool = option(True, "Show types")

    def run(self, root: Operation) -> None:
        write_report(to_dot(root, GraphOptions(**self.option_values())))
