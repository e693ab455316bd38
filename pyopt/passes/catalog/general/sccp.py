from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.general.constants import propagate_constants


class SCCP(Pass, name="sccp"):
    """Find the values that are constant on every path that can be taken, and replace them."""

    def run(self, root: Operation) -> None:
        propagate_constants(root)
