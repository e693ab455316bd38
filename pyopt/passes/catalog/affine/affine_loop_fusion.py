import math
from typing import Literal

from pyopt.dialects import affine, memref
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.fusion import fuse_nests
from pyopt.transforms.affine.fusion_slices import FusionOptions
from pyopt.transforms.affine.temporaries import shrink_temporary


class AffineLoopFusion(Pass, name="affine-loop-fusion"):
    """Move nests of affine.for into later ones that touch the same elements."""

    mode: Literal["greedy", "producer", "sibling"] = option(
        "greedy", "Fuse any nest, one that writes the shared buffer, or one that only reads it"
    )
    compute_tolerance: float = option(
        0.3, "How much more work recomputing may bring, as a fraction"
    )
    maximal: bool = option(False, "Fuse however much is then recomputed")
    fast_mem_space: int = option(0, "The memory space for small temporaries")
    local_buf_threshold: int = option(0, "A temporary is small if it has at most so many KiB")

    def run(self, root: Operation) -> None:
        tolerance = math.inf if self.maximal else self.compute_tolerance
        hosts = fuse_nests(root, FusionOptions(self.mode, tolerance))
        fused = (op for host in dict.fromkeys(hosts) for op in host.walk(affine.Store))
        shrinking = shrink_temporary.configured(
            fast_space=self.fast_mem_space, fast_bytes=self.local_buf_threshold * 1024
        )
        for allocation in dict.fromkeys(op.memref.defined_by(memref.Allocation) for op in fused):
            if allocation:
                apply_first([shrinking], allocation)
