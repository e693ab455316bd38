from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.coalescing import AnyFor, coalesce_nest


class LoopCoalescing(Pass, name="affine-loop-coalescing"):
    """Turn each perfect nest of affine.for or scf.for with independent bounds into one loop."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        for op in root.walk():
            if isinstance(op, AnyFor) and op.block:
                apply_first([coalesce_nest], op)
