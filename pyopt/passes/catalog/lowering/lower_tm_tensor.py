from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once


class LowerTMTensor(Pass, name="lower-tm-tensor"):
    """Turn torch-mlir's scans, scatters, sorts and attentions into linalg and loops on tensors."""

    def run(self, root: Operation) -> None:
        if any(op.dialect == "tm_tensor" for op in root.walk()):
            from pyopt.conversions.tm_tensor import patterns  # few inputs need it

            apply_once(root, patterns)
