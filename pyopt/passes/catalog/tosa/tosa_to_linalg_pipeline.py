from pyopt.passes import Recipe


class TosaToLinalgPipeline(Recipe, name="tosa-to-linalg-pipeline"):
    """Decompose, simplify and lower tosa to linalg, with no check of profiles and levels.

    It leaves the ops of `--tosa-to-tensor` and `--tosa-to-arith`.
    """

    def passes(self) -> list[str]:
        return [
            "tosa-optional-decompositions",
            "canonicalize",
            "tosa-infer-shapes",
            "tosa-make-broadcastable",
            "tosa-to-linalg-named",
            "canonicalize",
            "tosa-layerwise-constant-fold",
            "tosa-make-broadcastable",
            "tosa-to-linalg",
        ]
