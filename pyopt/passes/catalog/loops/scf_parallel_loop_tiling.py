from pyopt.dialects import scf
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.scf.tiling import tile_parallel_loop


class SCFParallelLoopTiling(Pass, name="scf-parallel-loop-tiling"):
    """Tile each innermost scf.parallel that has no reductions."""

    parallel_loop_tile_sizes: tuple[int, ...] = option(
        (), "A number of iterations for each dimension; the rest get 1"
    )
    no_min_max_bounds: bool = option(False, "Make every tile whole, and guard its body instead")

    def run(self, root: Operation) -> None:
        sizes = self.parallel_loop_tile_sizes
        if (least := min(sizes, default=1)) < 1:
            raise root.error(f"tile size cannot be {'negative' if least else 0}", named=False)
        tiling = tile_parallel_loop.configured(sizes=sizes, guarded=self.no_min_max_bounds)
        for loop in root.walk(scf.Parallel):
            apply_first([tiling], loop)
