from pyopt.passes import option
from pyopt.passes.patterns import PatternPass


class LinalgBlockPackMatmul(PatternPass, name="linalg-block-pack-matmul"):
    """Run matrix products on operands that are packed into blocks."""

    patterns = "pyopt.transforms.linalg.packing.blocks:pack_into_blocks"

    block_factors: tuple[int, ...] = option((), "The size of a block along m, n and k")
    allow_padding: bool = option(True, "Also pack where the blocks may not divide the sizes")
    mnk_padded_multiples: tuple[int, ...] = option(
        (), "Where not 0, make one block of the whole size, rounded up to a multiple of this"
    )
    mnk_order: tuple[int, ...] = option((), "The places of m, n and k among the loops")
    lhs_transpose_outer_blocks: bool = option(False, "Order the left blocks [K][M], not [M][K]")
    lhs_transpose_inner_blocks: bool = option(False, "Order a left block [k][m], not [m][k]")
    rhs_transpose_outer_blocks: bool = option(True, "Order the right blocks [N][K], not [K][N]")
    rhs_transpose_inner_blocks: bool = option(True, "Order a right block [n][k], not [k][n]")
