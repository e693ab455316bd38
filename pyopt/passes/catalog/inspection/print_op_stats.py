import json
from collections import Counter

from pyopt.ir import Operation
from pyopt.ir.diagnostics import printable
from pyopt.passes import Pass, option
from pyopt.passes.output import write_report


class PrintOpStatsPass(Pass, name="print-op-stats"):
    """Count the ops of each name, on standard error."""

    json: bool = option(False, "Write the counts as JSON")

    def run(self, root: Operation) -> None:
        counts = dict(sorted(Counter(op.name for op in root.walk()).items()))
        if self.json:
            write_report(json.dumps(counts, indent=2, separators=(",", " : ")) + "\n")
            return
        names = [printable(name, lines=False).partition(".") for name in counts]
        names = [parts if parts[1] else ("", " ", parts[0]) for parts in names]
        left, right = (max(len(parts[side]) for parts in names) for side in (0, 2))
        rows = (
            f"  {dialect:>{left}}{dot}{name:<{right}} , {count}\n"
            for (dialect, dot, name), count in zip(names, counts.values(), strict=True)
        )
        write_report("".join(["Operations encountered:\n", "-" * 23 + "\n", *rows]))
