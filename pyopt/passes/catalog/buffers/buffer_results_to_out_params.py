from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.transforms.bufferization.results import OutParams, results_to_out_params


class BufferResultsToOutParamsPass(Pass, name="buffer-results-to-out-params"):
    """Have callers allocate the buffers that functions returned, and pass them in."""

    anchor = "builtin.module"

    add_result_attr: bool = option(False, "Mark each new parameter with bufferize.result")
    hoist_dynamic_allocs: bool = option(False, "As hoist-static-allocs, for dynamic sizes")
    hoist_static_allocs: bool = option(
        False, "Use the parameter in the place of the allocation that was returned"
    )
    modify_public_functions: bool = option(False, "Change the types of public functions too")

    def run(self, root: Operation) -> None:
        results_to_out_params(root, OutParams(**self.option_values()))
