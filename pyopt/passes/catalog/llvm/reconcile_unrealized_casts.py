from pyopt.dialects.builtin import UnrealizedConversionCast
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite.casts import reconcile_casts


class ReconcileUnrealizedCastsPass(Pass, name="reconcile-unrealized-casts"):
    """Remove the casts between conversions that undo each other, and those that are unused."""

    def run(self, root: Operation) -> None:
        reconcile_casts(root.walk(UnrealizedConversionCast))
