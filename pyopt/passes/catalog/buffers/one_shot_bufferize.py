from pyopt.conversions.bufferize.driver import bufferize
from pyopt.conversions.bufferize.options import Heuristic, Layouts, Options
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class OneShotBufferizePass(Pass, name="one-shot-bufferize"):
    """Give every tensor a buffer, and copy only where reusing one would change a value."""

    anchor = "builtin.module"

    allow_return_allocs_from_loops: bool = option(
        False, "Let an iteration yield another buffer than the one that it was given"
    )
    allow_unknown_ops: bool = option(False, "Leave ops that cannot be bufferized on tensors")
    analysis_fuzzer_seed: int = option(
        0, "For tests: the seed with which analysis-heuristic=fuzzer shuffles the ops"
    )
    analysis_heuristic: Heuristic = option(
        "bottom-up", "The order in which ops get the chance to work in place"
    )
    buffer_alignment: int = option(64, "The alignment of new buffers in bytes; 0 for none")
    bufferize_function_boundaries: bool = option(
        False, "Make functions take and return buffers as well"
    )
    check_parallel_regions: bool = option(
        True, "Give each iteration of a parallel loop its own copy of what it writes"
    )
    copy_before_write: bool = option(False, "Skip the analysis, and copy before every write")
    dialect_filter: tuple[str, ...] = option((), "Bufferize only the ops of these dialects")
    function_boundary_type_conversion: Layouts = option(
        "infer-layout-map", "The layouts of parameters and results; only results can be inferred"
    )
    no_analysis_func_filter: tuple[str, ...] = option(
        (), "Functions in which to copy before every write"
    )
    print_conflicts: bool = option(False, "With test-analysis-only, mark the ops of each conflict")
    test_analysis_only: bool = option(False, "Only mark which operands would work in place")
    unknown_type_conversion: Layouts = option(
        "fully-dynamic-layout-map", "The layout of a buffer that comes from an op left on tensors"
    )

    def run(self, root: Operation) -> None:
        bufferize(root, Options(**self.option_values()))
