"""Poolings. The second operand is never read: its shape is the window's."""

from pyopt.dialects.linalg.formula import Formula
from pyopt.dialects.linalg.windows import Pooling, Strided1D, Strided2D, Strided3D


class PoolingNwcSum(Strided1D, Pooling, name="linalg.pooling_nwc_sum"):
    """The sum of each window of an NWC image."""

    formula = Formula("O[n, ow, c] += I[n, ow*sw + kw*dw, c] over K[kw]")


class PoolingNwcMax(Strided1D, Pooling, name="linalg.pooling_nwc_max"):
    """The maximum of each window of an NWC image."""

    formula = Formula("O[n, ow, c] = max_signed(O, I[n, ow*sw + kw*dw, c]) over K[kw]")


class PoolingNwcMaxUnsigned(Strided1D, Pooling, name="linalg.pooling_nwc_max_unsigned"):
    """The unsigned maximum of each window of an NWC image."""

    conversion = "unsigned"
    formula = Formula("O[n, ow, c] = max_unsigned(O, I[n, ow*sw + kw*dw, c]) over K[kw]")


class PoolingNwcMin(Strided1D, Pooling, name="linalg.pooling_nwc_min"):
    """The minimum of each window of an NWC image."""

    formula = Formula("O[n, ow, c] = min_signed(O, I[n, ow*sw + kw*dw, c]) over K[kw]")


class PoolingNwcMinUnsigned(Strided1D, Pooling, name="linalg.pooling_nwc_min_unsigned"):
    """The unsigned minimum of each window of an NWC image."""

    conversion = "unsigned"
    formula = Formula("O[n, ow, c] = min_unsigned(O, I[n, ow*sw + kw*dw, c]) over K[kw]")


class PoolingNcwSum(Strided1D, Pooling, name="linalg.pooling_ncw_sum"):
    """The sum of each window of an NCW image."""

    formula = Formula("O[n, c, ow] += I[n, c, ow*sw + kw*dw] over K[kw]")


class PoolingNcwMax(Strided1D, Pooling, name="linalg.pooling_ncw_max"):
    """The maximum of each window of an NCW image."""

    formula = Formula("O[n, c, ow] = max_signed(O, I[n, c, ow*sw + kw*dw]) over K[kw]")


class PoolingNhwcSum(Strided2D, Pooling, name="linalg.pooling_nhwc_sum"):
    """The sum of each window of an NHWC image."""

    formula = Formula("O[n, oh, ow, c] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] over K[kh, kw]")


class PoolingNhwcMax(Strided2D, Pooling, name="linalg.pooling_nhwc_max"):
    """The maximum of each window of an NHWC image."""

    formula = Formula(
        "O[n, oh, ow, c] = max_signed(O, I[n, oh*sh + kh*dh, ow*sw + kw*dw, c]) over K[kh, kw]"
    )


class PoolingNhwcMaxUnsigned(Strided2D, Pooling, name="linalg.pooling_nhwc_max_unsigned"):
    """The unsigned maximum of each window of an NHWC image."""

    conversion = "unsigned"
    formula = Formula(
        "O[n, oh, ow, c] = max_unsigned(O, I[n, oh*sh + kh*dh, ow*sw + kw*dw, c]) over K[kh, kw]"
    )


class PoolingNhwcMin(Strided2D, Pooling, name="linalg.pooling_nhwc_min"):
    """The minimum of each window of an NHWC image."""

    formula = Formula(
        "O[n, oh, ow, c] = min_signed(O, I[n, oh*sh + kh*dh, ow*sw + kw*dw, c]) over K[kh, kw]"
    )


class PoolingNhwcMinUnsigned(Strided2D, Pooling, name="linalg.pooling_nhwc_min_unsigned"):
    """The unsigned minimum of each window of an NHWC image."""

    conversion = "unsigned"
    formula = Formula(
        "O[n, oh, ow, c] = min_unsigned(O, I[n, oh*sh + kh*dh, ow*sw + kw*dw, c]) over K[kh, kw]"
    )


class PoolingNchwSum(Strided2D, Pooling, name="linalg.pooling_nchw_sum"):
    """The sum of each window of an NCHW image."""

    formula = Formula("O[n, c, oh, ow] += I[n, c, oh*sh + kh*dh, ow*sw + kw*dw] over K[kh, kw]")


class PoolingNchwMax(Strided2D, Pooling, name="linalg.pooling_nchw_max"):
    """The maximum of each window of an NCHW image."""

    formula = Formula(
        "O[n, c, oh, ow] = max_signed(O, I[n, c, oh*sh + kh*dh, ow*sw + kw*dw]) over K[kh, kw]"
    )


class PoolingNdhwcSum(Strided3D, Pooling, name="linalg.pooling_ndhwc_sum"):
    """The sum of each window of an NDHWC image."""

    formula = Formula(
        "O[n, od, oh, ow, c] +="
        " I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] over K[kd, kh, kw]"
    )


class PoolingNdhwcMax(Strided3D, Pooling, name="linalg.pooling_ndhwc_max"):
    """The maximum of each window of an NDHWC image."""

    formula = Formula(
        "O[n, od, oh, ow, c] ="
        " max_signed(O, I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c]) over K[kd, kh, kw]"
    )


class PoolingNdhwcMin(Strided3D, Pooling, name="linalg.pooling_ndhwc_min"):
    """The minimum of each window of an NDHWC image."""

    formula = Formula(
        "O[n, od, oh, ow, c] ="
        " min_signed(O, I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c]) over K[kd, kh, kw]"
    )
