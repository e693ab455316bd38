from pyopt.conversions.branches import convert_to_branches
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class SCFToControlFlowPass(Pass, name="convert-scf-to-cf"):
    """Turn loops and conditionals into blocks and branches."""

    allow_pattern_rollback: bool = option(True, "Has no effect: no rewrite is ever undone")

    def run(self, root: Operation) -> None:
        convert_to_branches(root)
