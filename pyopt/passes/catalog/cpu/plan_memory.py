from pyopt.cpu.arena import share_one_allocation
from pyopt.dialects import func
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once


class PlanMemory(Pass, name="plan-memory"):
    """Let the temporary buffers of each block share one allocation, by their lifetimes."""

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        functions = root.walk(func.Func)
        kernels = {
            each.sym_name
            for each in functions
            if func.KERNEL in each.attributes and not each.function_type.results
        }
        apply_once(root, [share_one_allocation.configured(kernels=kernels)])
