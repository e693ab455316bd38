from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.scf.sinking import sink_into_branches


class ControlFlowSink(Pass, name="control-flow-sink"):
    """Move each op that has no effects into the branch of an if or a switch that alone uses it."""

    def run(self, root: Operation) -> None:
        apply_once(root, [sink_into_branches])
