from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.memref import accesses


class AffineFoldMemRefAliasOps(Pass, name="affine-fold-memref-alias-ops"):
    """Let affine loads and stores reach through subviews and reshapes to the buffer beneath."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, [accesses.affine_access_through_view])
