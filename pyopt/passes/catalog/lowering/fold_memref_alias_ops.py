from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.views import accesses


class FoldMemRefAliasOpsPass(Pass, name="fold-memref-alias-ops"):
    """Let loads and stores reach through subviews and reshapes to the buffer beneath."""

    def run(self, root: Operation) -> None:
        apply_greedily(
            root,
            [
                accesses.element_through_view,
                accesses.rows_through_view,
                accesses.transfer_through_view,
                accesses.subview_of_subview,
            ],
        )
