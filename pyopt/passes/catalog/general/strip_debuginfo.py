from pyopt.ir import Operation
from pyopt.ir.blocks import blocks_of
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.passes import Pass


class StripDebugInfo(Pass, name="strip-debuginfo"):
    """Forget where each op and block argument came from."""

    def run(self, root: Operation) -> None:
        for op in root.walk():
            op.location = UNKNOWN_LOCATION
            for block in blocks_of(op):
                for argument in block.arguments:
                    argument.location = UNKNOWN_LOCATION
