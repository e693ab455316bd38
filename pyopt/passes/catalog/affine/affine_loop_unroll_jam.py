from pyopt.dialects import affine
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.jamming import unroll_and_jam


class AffineLoopUnrollAndJam(Pass, name="affine-loop-unroll-jam"):
    """Unroll the affine.for that starts a function, and merge the copies of its inner loops."""

    anchor = "func.func"

    unroll_jam_factor: int = option(4, "How many iterations become one")

    def run(self, root: Operation) -> None:
        if self.unroll_jam_factor < 1:
            raise root.error("unroll-jam-factor must be greater than 0", named=False)
        blocks = root.regions[0].blocks
        if blocks and isinstance(loop := blocks[0].first, affine.For):
            apply_first([unroll_and_jam.configured(factor=self.unroll_jam_factor)], loop)
