from pyopt.ir import Operation
from pyopt.passes import Pass


class TestTransformDialectEraseSchedulePass(Pass, name="test-transform-dialect-erase-schedule"):
    """Erase the transform scripts from the input, so that only the payload is left."""

    def run(self, root: Operation) -> None:
        # Backwards, so that a handle's users go before it does.
        for op in reversed(root.walk()[1:]):
            if op.name.startswith("transform."):
                op.discard()
