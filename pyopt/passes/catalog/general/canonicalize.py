from typing import Literal

from pyopt.dialects import canonical_patterns
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import GreedyConfig, Pattern, PatternSet, apply_greedily


class Canonicalizer(Pass, name="canonicalize"):
    """Fold constants, erase dead code and bring ops into their canonical forms."""

    top_down: bool = option(True, "Visit ops in the order of the text, not in reverse")
    region_simplify: Literal["disabled", "normal", "aggressive"] = option(
        "normal", "Remove dead blocks and arguments; if aggressive, also merge identical blocks"
    )
    max_iterations: int = option(10, "Give up after this many sweeps; -1 for no limit")
    max_num_rewrites: int = option(-1, "End a sweep after this many rewrites; -1 for no limit")
    test_convergence: bool = option(False, "Fail if the last sweep still changed something")
    disable_patterns: tuple[str, ...] = option((), "Names of patterns to leave out")
    enable_patterns: tuple[str, ...] = option((), "Names of the only patterns to use")

    def run(self, root: Operation) -> None:
        patterns = canonical_patterns()
        if self.disable_patterns or self.enable_patterns:
            patterns = PatternSet(filter(self._is_enabled, patterns))
        config = GreedyConfig(
            top_down=self.top_down,
            max_iterations=None if self.max_iterations < 0 else self.max_iterations,
            max_rewrites=None if self.max_num_rewrites < 0 else self.max_num_rewrites,
            region_simplify=self.region_simplify,
        )
        if not apply_greedily(root, patterns, config) and self.test_convergence:
            raise root.error(f"did not converge in {self.max_iterations} iterations")

    def _is_enabled(self, pattern: Pattern) -> bool:
        is_chosen = pattern.name in self.enable_patterns or not self.enable_patterns
        return is_chosen and pattern.name not in self.disable_patterns
