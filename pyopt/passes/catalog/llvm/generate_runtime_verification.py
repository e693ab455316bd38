from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite.apply import apply_once
from pyopt.syntax.printer import Printer, PrintOptions
from pyopt.transforms.verification.preconditions import assert_preconditions


class GenerateRuntimeVerification(Pass, name="generate-runtime-verification"):
    """Assert, just before each tensor, memref and structured op, that its sizes and indices fit."""

    verbose_level: int = option(1, "With 1 a message shows the op, and with 0 only its location")

    def run(self, root: Operation) -> None:
        if self.verbose_level not in (0, 1):
            message = "generate-runtime-verification pass: set verboseLevel to 0 or 1"
            raise root.error(message, named=False)
        # Made first, so that messages name values as the input does.
        printer = Printer(root, PrintOptions(elide_above=16, skip_regions=True), None)

        def describe(op: Operation) -> str:
            return f"{printer.operation(op)}\n" if self.verbose_level else ""

        apply_once(root, [assert_preconditions.configured(describe=describe)])
