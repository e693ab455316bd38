from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.transforms.verification.size_checks import insert_size_checks


class GenerateSizeChecks(Pass, name="generate-size-checks"):
    """Assert that dynamic sizes agree and that tensors are indexed within their bounds.

    Nothing is added for what is certain or asserted already, and a check moves out of each loop
    whose bounds decide it. Native runs start with this pass.
    """

    def run(self, root: Operation) -> None:
        insert_size_checks(root)
