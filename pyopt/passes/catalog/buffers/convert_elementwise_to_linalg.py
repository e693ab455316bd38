from pyopt.conversions.elementwise import elementwise_to_generic, maps_over_tensors
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import convert


class ConvertElementwiseToLinalgPass(Pass, name="convert-elementwise-to-linalg"):
    """Turn arith and math ops on tensors into linalg.generic ops."""

    def run(self, root: Operation) -> None:
        convert(
            root, [elementwise_to_generic], is_legal=lambda op: not maps_over_tensors(op), fold=True
        )
