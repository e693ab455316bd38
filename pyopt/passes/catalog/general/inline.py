from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.passes.manager import run_pipeline
from pyopt.passes.pipeline import parse_pipeline
from pyopt.transforms.general.inliner import Inliner

_NO_THRESHOLD = 2**32 - 1


class InlinerPass(Pass, name="inline"):
    """Replace calls with the bodies that they call, and erase private functions left unused."""

    display_name = "Inliner"

    default_pipeline: str = option("canonicalize", "The passes that simplify each function")
    op_pipelines: tuple[str, ...] = option((), "Other passes for some ops, as in func.func(cse)")
    max_iterations: int = option(4, "How often to simplify and inline in each function")
    inlining_threshold: int = option(
        _NO_THRESHOLD, "The most ops in a callee, in percent of its caller's"
    )

    def run(self, root: Operation) -> None:
        if not root.is_symbol_table:
            raise root.error(
                " was scheduled to run under the inliner, but does not define a symbol table"
            )
        default = parse_pipeline(f"any({self.default_pipeline})")
        special = {each.anchor: each for each in map(parse_pipeline, self.op_pipelines)}

        def simplify(op: Operation) -> None:
            if op.is_isolated:
                run_pipeline(op, special.get(op.name, default), verify_each=False)

        threshold = (
            self.inlining_threshold if 0 <= self.inlining_threshold < _NO_THRESHOLD else None
        )
        Inliner(root, simplify, threshold).run(self.max_iterations)
