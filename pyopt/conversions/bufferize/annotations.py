"""`test-analysis-only` and `print-conflicts`: the analysis written into the IR as attributes."""

from itertools import count

from pyopt.conversions.bufferize.analysis import Analysis
from pyopt.conversions.bufferize.conflicts import Overwrite, ReadOnly
from pyopt.conversions.bufferize.functions import ACCESS
from pyopt.conversions.bufferize.model import owner_of, tensor_uses
from pyopt.conversions.bufferize.program import Summary
from pyopt.dialects import func
from pyopt.ir import Value
from pyopt.ir.attributes import UNIT, ArrayAttr, IntegerAttr, StringAttr
from pyopt.ir.types import i64

_ACCESSES = {
    (False, False): "none",
    (True, False): "read",
    (False, True): "write",
    (True, True): "read-write",
}


class Annotator:
    def __init__(self) -> None:
        self._overwrites, self._read_only = count(), count()

    def mark_operands(self, analysis: Analysis) -> None:
        for op in analysis.facts.ops:
            if uses := tensor_uses(op):
                marks = ["none"] * len(op.operands)
                for use in uses:
                    marks[use[1]] = "false" if use in analysis.conflicts else "true"
                op.attributes["__inplace_operands_attr__"] = ArrayAttr((*map(StringAttr, marks),))

    def mark_conflicts(self, analysis: Analysis) -> None:
        for conflict in analysis.conflicts.values():
            if isinstance(conflict, Overwrite):
                label = f"C_{next(self._overwrites)}"
                for role, use in (("CONFL-WRITE", conflict.write), ("READ", conflict.read)):
                    use[0].attributes[f"{label}[{role}: {use[1]}]"] = UNIT
                _mark(conflict.definition, label, "DEF")
            elif isinstance(conflict, ReadOnly):
                for value in conflict.values:
                    _mark(value, f"W_{next(self._read_only)}", "NOT-WRITABLE")

    def mark_function(self, function: func.Func, summary: Summary) -> None:
        for position, (is_read, is_written, _) in summary.parameters.items():
            access = _ACCESSES[is_read, is_written]
            attributes = {**function.argument_attributes(position), ACCESS: StringAttr(access)}
            function.set_argument_attributes(position, attributes)
        if not (equivalent := summary.equivalent_arguments):
            return
        for op in function.return_ops():
            origins = (equivalent.get(position, -1) for position in range(len(op.operands)))
            marks = tuple([IntegerAttr.of(origin, i64) for origin in origins])
            op.attributes["__equivalent_func_args__"] = ArrayAttr(marks)


def _mark(value: Value, label: str, role: str) -> None:
    kind = "result" if value.owner else "bbArg"
    owner_of(value).attributes[f"{label}[{role}: {kind} {value.index}]"] = UNIT
