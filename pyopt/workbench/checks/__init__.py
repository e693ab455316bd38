"""CHECK lines that write themselves: from a test's RUN lines, and what they print."""

from pyopt.workbench.checks.placement import with_checks
from pyopt.workbench.checks.run_lines import Run, runs_in

__all__ = ["Run", "runs_in", "with_checks"]
