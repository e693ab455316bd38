from pyopt.dialects import tensor
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.transforms.linalg.tiling.kinds import is_tileable
from pyopt.transforms.linalg.tiling.plan import Tiling
from pyopt.transforms.linalg.tiling.sweep import tile_all


class LinalgTile(Pass, name="linalg-tile"):
    """Tile linalg ops into scf.for loops, and optionally fuse their producers into the loops."""

    sizes: tuple[int, ...] = option((), "A tile size for each loop; 0 or none leaves a loop whole")
    fuse: bool = option(False, "Compute the producers of a tile's operands inside the loops")
    ops: tuple[str, ...] = option((), "Names of the ops to tile; by default every linalg op")

    def run(self, root: Operation) -> None:
        if not self.sizes or min(self.sizes) < 0:
            message = "--linalg-tile needs sizes that are not negative, as in sizes=32,32,0"
            raise root.error(message, named=False)
        ops = [op for op in root.walk()[1:] if self._selects(op)]
        tile_all(ops, Tiling(self.sizes), fuse=self.fuse)

    def _selects(self, op: Operation) -> bool:
        if self.ops:
            return op.name in self.ops
        return is_tileable(op) and not isinstance(op, tensor.Pad)
