from pyopt.ir import Operation
from pyopt.passes import Pass


class LowerTMTensor(Pass, name="lower-tm-tensor"):
    """Turn torch-mlir's scans, scatters, sorts and attentions into linalg and loops on tensors."""

    def run(self, root: Operation) -> None:
        if any(op.dialect == "tm_tensor" for op in root.walk()):
            from pyopt.conversions.tm_tensor import lower_tm_tensor  # few inputs need it

            lower_tm_tensor(root)
