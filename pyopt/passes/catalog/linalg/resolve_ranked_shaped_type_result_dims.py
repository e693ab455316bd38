from pyopt.passes.catalog.linalg import resolve_shaped_type_result_dims as any_rank


class ResolveRankedShapeTypeResultDimsPass(
    any_rank.ResolveShapedTypeResultDimsPass, name="resolve-ranked-shaped-type-result-dims"
):
    """Do the same as --resolve-shaped-type-result-dims."""
