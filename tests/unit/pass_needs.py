"""What each pass needs in order to fire on random programs.

A new pass needs no line here if it changes most programs at some stage of `--lower-to-llvm`.
"""

from typing import NamedTuple

from trials import passes_before

from pyopt.passes.base import all_passes
from pyopt.passes.catalog.llvm.lower_to_llvm import TO_BRANCHES


class Needs(NamedTuple):
    steps: str = ""  # of the generator, in a row; `|` separates alternatives
    after: tuple = ()  # the flags that prepare a program


def on(steps, *after):
    return Needs(steps, after)


def lowering_before(name):
    return tuple(passes_before(name))


BUFFERIZE = "one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
TENSORS = ("linalg-decompose-composite-ops", "lower-vector-mask", "convert-elementwise-to-linalg")
BUFFERS = (*TENSORS, BUFFERIZE)
PLAIN_BUFFERS = lowering_before("free-buffers")
OWNED = (*BUFFERS, "expand-realloc=emit-deallocs=false", "ownership-based-buffer-deallocation")
LOOPS = (*PLAIN_BUFFERS, "convert-linalg-to-loops")
AFFINE = (*PLAIN_BUFFERS, "convert-linalg-to-affine-loops")
PARALLEL = (*PLAIN_BUFFERS, "convert-linalg-to-parallel-loops")
TO_OPENMP = ("convert-scf-to-openmp", *TO_BRANCHES)
BRANCHES = lowering_before("convert-vector-to-llvm")
GENERIC = "linalg-generalize-named-ops"
UPDATES = "loop|choose|call|repeat|switch|spread|branch|update_row combine"
STRUCTURED = "window_of_loops|elementwise reduction|odd_read odd_write|convolution"
SCHEDULES = "elementwise matmul schedule|reduction schedule|pad elementwise vectorizing_schedule"
VECTORS = "vector_contract|vector_read|vector_write|vector_transpose|vector_gather"
TOSA_NAMED = "tosa_convolution|tosa_pooling|tosa_matmul"
TOSA_GENERIC = "tosa_elementwise|tosa_reduction|tosa_rescale|tosa_layout"
FUSION = "test-linalg-elementwise-fusion-patterns"
LINALG = "test-linalg-transform-patterns"
TENSOR = "test-tensor-transform-patterns"

# A flag, with any options that it needs. Each of the pass's switches is also tried the other way.
NEEDS = {
    "affine-expand-index-ops": on("scalar_code scalar_code"),
    "affine-fold-memref-alias-ops": on("affine_nests affine_nests"),
    "affine-loop-coalescing": on("affine_nests"),
    "affine-loop-fusion": on("affine_pipeline"),
    "affine-loop-invariant-code-motion": on("affine_nests"),
    "affine-loop-normalize": on("affine_nests affine_nests"),
    "affine-loop-tile=tile-sizes=3,2": on("affine_nests"),
    "affine-loop-unroll=unroll-factor=3": on("affine_nests"),
    "affine-loop-unroll=unroll-factor=-1 unroll-num-reps=2": on("affine_nests"),
    "affine-loop-unroll-jam=unroll-jam-factor=2": on("affine_nests"),
    "affine-parallelize": on("affine_nests"),
    "affine-scalrep": on("affine_nests", "affine-loop-unroll=unroll-factor=2"),
    "arith-expand": on("edge_integers edge_floats"),
    "buffer-deallocation-pipeline": on(UPDATES, *BUFFERS),
    "buffer-deallocation-simplification": on(UPDATES, *OWNED),
    "buffer-hoisting": on("choose|loop", *BUFFERS),
    "buffer-loop-hoisting": on("scratch_in_loop|loop", *BUFFERS),
    "buffer-results-to-out-params": on("call", *PLAIN_BUFFERS),
    "bufferization-lower-deallocations": on(UPDATES, *OWNED),
    "control-flow-sink": on("scalar_code|elementwise choose|elementwise switch"),
    "convert-bufferization-to-memref": on(UPDATES, *OWNED),
    "convert-complex-to-standard": on("complex_numbers"),
    "convert-complex-to-llvm": on("complex_numbers", *BRANCHES),
    "convert-conv-to-img2col": on("convolution"),
    "convert-conv2d-to-img2col": on("convolution"),
    "convert-elementwise-to-linalg": on("arithmetic_on_tensors|edge_floats"),
    "convert-index-to-llvm": on("scalar_code"),
    "convert-linalg-to-affine-loops": on(STRUCTURED, *PLAIN_BUFFERS),
    "convert-linalg-to-loops": on(STRUCTURED, *PLAIN_BUFFERS),
    "convert-linalg-to-parallel-loops": on(STRUCTURED, *PLAIN_BUFFERS),
    "convert-linalg-to-std": on("matmul|named_elementwise|convolution", *PLAIN_BUFFERS),
    "convert-math-to-libm": on("edge_floats edge_floats", *BRANCHES),
    "convert-math-to-llvm": on("edge_floats edge_floats", *BRANCHES),
    "convert-openmp-to-llvm": on("elementwise|reduction", *PARALLEL, *TO_OPENMP),
    "convert-scf-to-cf": on("scalar_code|loop choose|repeat switch"),
    "convert-scf-to-openmp": on(f"{STRUCTURED}|scalar_code", *PARALLEL),
    "convert-tensor-to-linalg": on("pad"),
    "convert-ub-to-llvm": on("unchosen_poison"),
    "convert-vector-to-llvm": on(VECTORS, *BRANCHES),
    "convert-vector-to-scf": on("vector_read|vector_write", *PLAIN_BUFFERS),
    "drop-equivalent-buffer-results": on("call", *BUFFERS),
    "eliminate-empty-tensors": on("elementwise insert_slice"),
    "expand-for-llvm": on("complex_numbers edge_floats", *LOOPS),
    "expand-realloc": on("reallocate"),
    "expand-strided-metadata": on("chain_of_views"),
    "fold-memref-alias-ops": on("chain_of_views|scalar_code|vector_read|vector_write"),
    "fold-tensor-subset-ops": on("nested_insertions|nested_slices"),
    "free-buffers": on(UPDATES, *PLAIN_BUFFERS),
    "generate-runtime-verification": on("chain_of_views|elementwise extract_slice"),
    "generate-size-checks": on("elementwise matmul|extract_slice insert_slice"),
    "inline": on("call|call_indirectly|scalar_code"),
    "linalg-block-contractions=vector-bits=128 registers=8": on("float_matmul"),
    "linalg-block-pack-matmul=block-factors=2,3,2": on("float_matmul"),
    "linalg-bubble-up-extract-slice": on("elementwise extract_slice|matmul extract_slice"),
    "linalg-decompose-composite-ops": on("pack|softmax"),
    "linalg-evaluate-constants": on("constant_operand"),
    "linalg-fold-scales": on("batch_normalization"),
    "linalg-form-kernels": on("elementwise reduction elementwise|attention"),
    "linalg-fold-unit-extent-dims": on("elementwise|window_of_loops|reduction"),
    "linalg-fuse-elementwise-ops": on("elementwise elementwise|elementwise expand elementwise"),
    "linalg-inline-scalar-operands": on("elementwise|odd_read"),
    "linalg-morph-ops=named-to-category": on("named_elementwise"),
    "linalg-specialize-generic-ops": on("named_elementwise|matmul|convolution", GENERIC),
    "linalg-tile=sizes=2,0,3": on("elementwise matmul|reduction|odd_read|convolution"),
    "linalg-walk-along-rows": on("convolution|elementwise|reduction"),
    "loop-invariant-code-motion": on("scalar_code|loop"),
    "loop-invariant-subset-hoisting": on("scalar_code"),
    "lower-affine": on("affine_nests|scalar_code"),
    "lower-tm-tensor": on("scan|sort|top_k|scatter_slices|fused_attention"),
    "lower-tosa": on(f"{TOSA_NAMED}|{TOSA_GENERIC}|tosa_control|tosa_transposed|tosa_unranked"),
    "lower-vector-mask": on("masked_transfers"),
    "lower-vector-multi-reduction": on("vector_multi_reduction"),
    "lower-vector-multi-reduction=lowering-strategy=inner-reduction": on("vector_multi_reduction"),
    "math-to-polynomials": on("activation"),
    "mem2reg": on("scalar_code", "convert-scf-to-cf"),
    "memref-expand": on("reshape_by_sizes"),
    BUFFERIZE: on(UPDATES, *TENSORS),
    f"{BUFFERIZE} analysis-heuristic=top-down": on(UPDATES, *TENSORS),
    f"{BUFFERIZE} analysis-heuristic=fuzzer analysis-fuzzer-seed=1": on(UPDATES, *TENSORS),
    f"{BUFFERIZE} analysis-heuristic=fuzzer analysis-fuzzer-seed=2": on(UPDATES, *TENSORS),
    f"{BUFFERIZE} analysis-heuristic=bottom-up-from-terminators": on(UPDATES, *TENSORS),
    "normalize-memrefs": on("view_with_layout"),
    "optimize-for-cpu=vector-bits=128 registers=8": on("convolution|attention|batch_normalization"),
    "outline-kernels": on("vector_outer_product", *lowering_before("convert-linalg-to-loops")),
    "ownership-based-buffer-deallocation": on(UPDATES, *BUFFERS),
    "plan-memory": on("attention attention", "linalg-block-contractions", "canonicalize"),
    "promote-buffers-to-stack": on("scratch_in_loop|loop", *BUFFERS),
    "reconcile-unrealized-casts": on("", *lowering_before("reconcile-unrealized-casts")),
    "remove-dead-values": on("scalar_code|call|loop"),
    "rename-library-symbols": on("namesake_of_the_c_library"),
    "resolve-ranked-shaped-type-result-dims": on("elementwise size_as_element|pad size_as_element"),
    "resolve-shaped-type-result-dims": on("elementwise size_as_element|pad size_as_element"),
    "sccp": on("scalar_code|edge_integers"),
    "scf-for-loop-canonicalization": on("scalar_code scalar_code"),
    "scf-for-loop-peeling": on("scalar_code|loop"),
    "scf-for-to-while": on("scalar_code|loop"),
    "scf-forall-to-for": on("spread", *BUFFERS),
    "scf-forall-to-openmp=least-elements=0": on("spread", *BUFFERS),
    "scf-forall-to-parallel": on("spread", *BUFFERS),
    "scf-parallel-loop-fusion": on("parallel_loops"),
    "scf-parallel-loop-tiling=parallel-loop-tile-sizes=3": on("parallel_loops"),
    "simplify-depthwise-conv": on("unit_multiplier"),
    "simplify-tensor-sizes": on("collapse size_as_element|lookup"),
    "sroa": on("small_buffer"),
    "symbol-dce": on("scalar_code"),
    "symbol-privatize=exclude=main": on("scalar_code"),
    f"{FUSION}=fuse-generic-ops": on("elementwise elementwise expand|collapse elementwise"),
    f"{LINALG}=test-decompose-pad-tensor": on("pad extract_slice|pad pack"),
    f"{TENSOR}=test-reassociative-reshape-folding": on("nested_slices add_unit_dimension"),
    "test-transform-dialect-erase-schedule": on("elementwise schedule"),
    "tosa-infer-shapes": on("tosa_unranked"),
    "tosa-layerwise-constant-fold": on("tosa_of_constant"),
    "tosa-optional-decompositions": on("tosa_transposed"),
    "tosa-to-arith=include-apply-rescale": on("tosa_rescale", "tosa-to-linalg"),
    "tosa-to-linalg": on(TOSA_GENERIC, "tosa-to-linalg-named"),
    "tosa-to-linalg-named": on(TOSA_NAMED),
    "tosa-to-linalg-pipeline": on("tosa_convolution tosa_elementwise|tosa_transposed"),
    "tosa-to-scf": on("tosa_control"),
    "tosa-to-tensor": on("tosa_layout tosa_layout tosa_layout"),
    "transform-interpreter": on(SCHEDULES),
}  # fmt: skip

# These only look at a program.
OBSERVERS = {"print-op-stats", "transform-preload-library", "verify-lowered", "view-op-graph"}

# This does no more than fold, which is checked along with every pass of patterns.
FOLDERS = {"tosa-make-broadcastable"}

# Switches under which a program need not compute the same, or is called in another way.
UNTRIED_SWITCHES = {
    "allow-unknown-ops",
    "check-parallel-regions",
    "emit-deallocs",
    "modify-public-functions",
    "test-convergence",
    "use-bare-ptr-memref-call-conv",
    "use-generic-functions",
}

PASSES = {name: each for name, each in all_passes().items() if each.__module__.startswith("pyopt.")}


def name_of(flag):
    return flag.partition("=")[0]


FLAGS = [*NEEDS, *sorted(set(PASSES) - set(map(name_of, NEEDS)) - OBSERVERS - FOLDERS)]


def switched(flag):
    """The flag with each of its pass's other switches the other way."""
    name, _, given = flag.partition("=")
    return [
        f"{name}={given} {key}={str(not option.default).lower()}".replace("= ", "=")
        for key, option in PASSES[name].options.items()
        if option.type is bool and key not in UNTRIED_SWITCHES and key not in given.split()
    ]


def candidates(flag):
    """Each kind of program to try the flag on, as steps and the flags that prepare it."""
    if flag in NEEDS:
        return [(steps, NEEDS[flag].after) for steps in NEEDS[flag].steps.split("|")]
    if ".llvm." in PASSES[flag].__module__:
        return [("", BRANCHES)]
    return [("", stage) for stage in ((), PLAIN_BUFFERS, LOOPS, AFFINE, BRANCHES)]
