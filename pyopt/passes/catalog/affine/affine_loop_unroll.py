from pyopt.dialects import affine
from pyopt.dialects.affine.counters import trip_count
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.unrolling import innermost_loops, unroll_by_factor, unroll_fully


class AffineLoopUnroll(Pass, name="affine-loop-unroll"):
    """Unroll the innermost affine.for loops."""

    anchor = "func.func"

    unroll_factor: int = option(4, "How many iterations become one; -1 for all of them")
    unroll_up_to_factor: bool = option(False, "Unroll a loop that is shorter than the factor too")
    cleanup_unroll: bool = option(False, "Unroll fully where iterations would be left over")
    unroll_num_reps: int = option(1, "How often to unroll the loops that are then innermost")
    unroll_full_threshold: int = option(
        1, "If given, with the factor -1: unroll every loop of at most so many iterations"
    )

    def run(self, root: Operation) -> None:
        if self.unroll_factor < 1 and self.unroll_factor != -1:
            message = "Invalid option: 'unroll-factor' should be greater than 0 or equal to -1"
            raise root.error(message, named=False)
        if self.unroll_factor == -1 and "unroll_full_threshold" in vars(self):
            loops = [op for op in root.walk_post_order() if isinstance(op, affine.For)]
            short = [op for op in loops if 0 < (trip_count(op) or 0) <= self.unroll_full_threshold]
            for loop in short:
                apply_first([unroll_fully], loop)
            return
        by_factor = unroll_by_factor.configured(
            factor=self.unroll_factor, up_to=self.unroll_up_to_factor, cleanup=self.cleanup_unroll
        )
        unrolling = unroll_fully if self.unroll_factor == -1 else by_factor
        for _ in range(self.unroll_num_reps):
            unrolled = [apply_first([unrolling], loop) for loop in innermost_loops(root)]
            if not any(unrolled):
                break
