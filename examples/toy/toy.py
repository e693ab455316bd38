"""A compiler for Toy, the language of MLIR's tutorial: pyopt --load-pass-plugin=toy.py"""

import toy_lowering  # noqa: F401 - importing a chapter registers it
import toy_meanings  # noqa: F401
import toy_rewrites  # noqa: F401

import pyopt


class Pipeline(pyopt.Recipe, name="toy-pipeline"):
    """Compile Toy to fused affine loops."""

    def passes(self) -> list[str]:
        on_arrays = ["inline", "toy-infer-shapes", "canonicalize", "cse"]
        on_buffers = ["affine-loop-fusion", "affine-scalrep", "canonicalize", "free-buffers"]
        return [*on_arrays, "toy-to-affine", *on_buffers]
