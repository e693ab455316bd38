from pyopt.passes import Recipe

TO_BUFFERS = [
    "test-transform-dialect-erase-schedule",
    "rename-library-symbols",
    "lower-tosa",
    "lower-tm-tensor",
    "linalg-decompose-composite-ops",
    "lower-vector-mask",
    "convert-elementwise-to-linalg",
    "one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops "
    "function-boundary-type-conversion=identity-layout-map",
    "scf-forall-to-for",
    "free-buffers",
    "expand-realloc",
    "convert-bufferization-to-memref",
]
TO_BRANCHES = [
    "convert-linalg-to-loops",
    "lower-affine",
    "expand-for-llvm",
    "lower-vector-multi-reduction",
    "convert-vector-to-scf=full-unroll",
    "memref-expand",
    "expand-strided-metadata",
    "lower-affine",
    "convert-scf-to-cf",
]
TO_LLVM = [
    "convert-vector-to-llvm=vector-contract-lowering=outerproduct",
    "convert-to-llvm=negative-strides",
    "reconcile-unrealized-casts",
    "verify-lowered",
]


class LowerToLLVM(Recipe, name="lower-to-llvm"):
    """Take any mix of pyopt's dialects down to the llvm dialect, and free the buffers on the way.

    A tensor is passed to and from a function as a memref in row-major order. `--dump-pass-pipeline`
    shows the passes that this stands for.
    """

    verifies_each = False
    # On other ops these would only try every fold again.
    only_for_dialects = dict.fromkeys(
        ("lower-vector-multi-reduction", "convert-vector-to-scf", "convert-vector-to-llvm"),
        "vector",
    )

    def passes(self) -> list[str]:
        return [*TO_BUFFERS, *TO_BRANCHES, *TO_LLVM]
