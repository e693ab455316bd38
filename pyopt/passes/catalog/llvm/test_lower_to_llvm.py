from pyopt.passes import Recipe
from pyopt.passes.catalog.shared_options import REASSOCIATE


class TestLowerToLLVM(Recipe, name="test-lower-to-llvm"):
    """Take code on buffers to the llvm dialect, by the pipeline that upstream's own tests use."""

    reassociate_fp_reductions: bool = REASSOCIATE

    def passes(self) -> list[str]:
        reassociate = self.reassociate_fp_reductions
        return [
            "convert-vector-to-scf",
            "convert-linalg-to-loops",
            "lower-affine",
            "convert-scf-to-cf",
            "canonicalize",
            "cse",
            f"convert-vector-to-llvm=reassociate-fp-reductions={reassociate}",
            "convert-math-to-llvm",
            "expand-strided-metadata",
            "lower-affine",
            "finalize-memref-to-llvm",
            *(f"convert-{dialect}-to-llvm" for dialect in ("func", "arith", "cf", "index", "ub")),
            "reconcile-unrealized-casts",
        ]
