from pyopt.conversions.partial import convert_into
from pyopt.dialects import tensor
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.tensor.destinations import decompose_pad


class ConvertTensorToLinalgPass(Pass, name="convert-tensor-to-linalg"):
    """Turn each tensor.pad into a fill, and an insertion of its source."""

    def run(self, root: Operation) -> None:
        dialects = ("arith", "linalg", "tensor")
        convert_into(dialects, root, [decompose_pad], lambda op: isinstance(op, tensor.Pad))
