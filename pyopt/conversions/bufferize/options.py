"""The choices that bufferization leaves to its caller."""

from collections.abc import Collection
from typing import Literal, NamedTuple

Layouts = Literal["infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map"]
Heuristic = Literal["bottom-up", "top-down", "bottom-up-from-terminators", "fuzzer"]


class Options(NamedTuple):
    """Named as the options of `--one-shot-bufferize`, which says what they mean."""

    allow_return_allocs_from_loops: bool = False
    allow_unknown_ops: bool = False
    analysis_fuzzer_seed: int = 0
    analysis_heuristic: Heuristic = "bottom-up"
    buffer_alignment: int = 64
    bufferize_function_boundaries: bool = False
    check_parallel_regions: bool = True
    copy_before_write: bool = False
    dialect_filter: Collection[str] = ()
    function_boundary_type_conversion: Layouts = "infer-layout-map"
    no_analysis_func_filter: Collection[str] = ()
    print_conflicts: bool = False
    test_analysis_only: bool = False
    unknown_type_conversion: Layouts = "fully-dynamic-layout-map"
    memcpy_op: str = "memref.copy"  # only a transform script can ask for linalg.copy

    def allows(self, dialect: str) -> bool:
        """Whether the dialect's ops are to be bufferized."""
        if dialect == "func" and not self.bufferize_function_boundaries:
            return False
        return not self.dialect_filter or dialect in self.dialect_filter

    def fault(self) -> str:
        """Why these do not go together. Empty if they do."""
        if self.unknown_type_conversion == "infer-layout-map":
            return "'infer-layout-map' is not a valid value for 'unknown-type-conversion'"
        if self.copy_before_write and self.test_analysis_only:
            return "'copy-before-write' cannot be used with 'test-analysis-only'"
        if self.print_conflicts and not self.test_analysis_only:
            return "'print-conflicts' requires 'test-analysis-only'"
        if self.no_analysis_func_filter and not self.bufferize_function_boundaries:
            return "'no-analysis-func-filter' requires 'bufferize-function-boundaries'"
        if self.buffer_alignment < 0 or self.buffer_alignment.bit_count() > 1:
            return "'buffer-alignment' must be 0 or a power of 2"
        return ""
