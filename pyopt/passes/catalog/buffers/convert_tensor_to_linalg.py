from pyopt.dialects import tensor
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import convert
from pyopt.transforms.destinations import decompose_pad


class ConvertTensorToLinalgPass(Pass, name="convert-tensor-to-linalg"):
    """Turn each tensor.pad into a fill, and an insertion of its source."""

    def run(self, root: Operation) -> None:
        convert(root, [decompose_pad], must_go=lambda op: isinstance(op, tensor.Pad))
