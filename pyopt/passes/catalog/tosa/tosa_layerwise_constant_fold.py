from pyopt.dialects import tosa
from pyopt.ir import Operation
from pyopt.ir.types import IntegerType, TensorType
from pyopt.passes import Pass, option
from pyopt.rewrite import Decline, Replacement, Rewriter, apply_greedily, pattern, producer


@pattern
def evaluate_on_constant(
    op: tosa.Transpose | tosa.Reciprocal | tosa.Reduction,
    rewriter: Rewriter,
    reduces_shared: bool = False,
) -> Replacement:
    """transpose(const) -> const"""
    source, type = producer(op.input, tosa.Const), op.result.type
    if not isinstance(type, TensorType) or not type.is_static:
        raise Decline("the result's shape is not known")
    if isinstance(op, tosa.Reduction) and not isinstance(type.element, IntegerType):
        raise Decline("a reduction of floats depends on its order")
    if len(op.input.uses) > 1 and not (reduces_shared and isinstance(op, tosa.Reduction)):
        raise Decline("the constant has other users, so both would be kept")

    # NumPy is slow to import, and most programs have nothing to evaluate.
    import numpy as np

    from pyopt.interpreter.machine import Frame, Machine
    from pyopt.runtime.constants import dense_attribute
    from pyopt.runtime.errors import RunError

    frame = Frame(Machine())
    try:
        with np.errstate(all="ignore"):
            frame.run(source)
            frame.run(op)
    except RunError as error:
        raise Decline(f"it cannot be evaluated: {error.message}") from None
    return tosa.Const.create(dense_attribute(frame.array(op.result).data, type.element))


class TosaLayerwiseConstantFoldPass(Pass, name="tosa-layerwise-constant-fold"):
    """Evaluate transposes, reciprocals and integer reductions of a tosa.const."""

    anchor = "func.func"

    aggressive_reduce_constant: bool = option(False, "Also reduce a constant that has other users.")

    def run(self, root: Operation) -> None:
        evaluate = evaluate_on_constant.configured(reduces_shared=self.aggressive_reduce_constant)
        apply_greedily(root, [evaluate])
