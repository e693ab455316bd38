"""Convolutions, in every layout that has a name."""

from pyopt.dialects.linalg.formula import Formula
from pyopt.dialects.linalg.windows import Convolution, Strided1D, Strided2D, Strided3D


class Conv1D(Convolution, name="linalg.conv_1d"):
    """A 1-D convolution without batch or channels."""

    formula = Formula("O[ow] += I[ow + kw] * K[kw]")


class Conv2D(Convolution, name="linalg.conv_2d"):
    """A 2-D convolution without batch or channels."""

    formula = Formula("O[oh, ow] += I[oh + kh, ow + kw] * K[kh, kw]")


class Conv3D(Convolution, name="linalg.conv_3d"):
    """A 3-D convolution without batch or channels."""

    formula = Formula("O[od, oh, ow] += I[od + kd, oh + kh, ow + kw] * K[kd, kh, kw]")


class Conv1DNwcWcf(Strided1D, Convolution, name="linalg.conv_1d_nwc_wcf"):
    """A 1-D convolution of an NWC image with a filter in WCF order."""

    formula = Formula("O[n, ow, f] += I[n, ow*sw + kw*dw, c] * K[kw, c, f]")


class Conv1DNcwFcw(Strided1D, Convolution, name="linalg.conv_1d_ncw_fcw"):
    """A 1-D convolution of an NCW image with a filter in FCW order."""

    formula = Formula("O[n, f, ow] += I[n, c, ow*sw + kw*dw] * K[f, c, kw]")


class Conv2DNhwcHwcf(Strided2D, Convolution, name="linalg.conv_2d_nhwc_hwcf"):
    """A 2-D convolution of an NHWC image with a filter in HWCF order."""

    formula = Formula("O[n, oh, ow, f] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kh, kw, c, f]")


class Conv2DNhwcHwcfQ(Strided2D, Convolution, name="linalg.conv_2d_nhwc_hwcf_q"):
    """A quantized 2-D convolution of an NHWC image with a filter in HWCF order."""

    formula = Formula(
        "O[n, oh, ow, f] += (I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[kh, kw, c, f] - ZK)"
    )


class Conv2DNhwcFhwc(Strided2D, Convolution, name="linalg.conv_2d_nhwc_fhwc"):
    """A 2-D convolution of an NHWC image with a filter in FHWC order."""

    formula = Formula("O[n, oh, ow, f] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[f, kh, kw, c]")


class Conv2DNhwcFhwcQ(Strided2D, Convolution, name="linalg.conv_2d_nhwc_fhwc_q"):
    """A quantized 2-D convolution of an NHWC image with a filter in FHWC order."""

    formula = Formula(
        "O[n, oh, ow, f] += (I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[f, kh, kw, c] - ZK)"
    )


class Conv2DNchwFchw(Strided2D, Convolution, name="linalg.conv_2d_nchw_fchw"):
    """A 2-D convolution of an NCHW image with a filter in FCHW order."""

    formula = Formula("O[n, f, oh, ow] += I[n, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[f, c, kh, kw]")


class Conv2DNchwFchwQ(Strided2D, Convolution, name="linalg.conv_2d_nchw_fchw_q"):
    """A quantized 2-D convolution of an NCHW image with a filter in FCHW order."""

    formula = Formula(
        "O[n, f, oh, ow] += (I[n, c, oh*sh + kh*dh, ow*sw + kw*dw] - ZI) * (K[f, c, kh, kw] - ZK)"
    )


class Conv2DNgchwFgchw(Strided2D, Convolution, name="linalg.conv_2d_ngchw_fgchw"):
    """A grouped 2-D convolution of an NGCHW image with a filter in FGCHW order."""

    formula = Formula(
        "O[n, g, f, oh, ow] += I[n, g, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[f, g, c, kh, kw]"
    )


class Conv2DNgchwGfchw(Strided2D, Convolution, name="linalg.conv_2d_ngchw_gfchw"):
    """A grouped 2-D convolution of an NGCHW image with a filter in GFCHW order."""

    formula = Formula(
        "O[n, g, f, oh, ow] += I[n, g, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[g, f, c, kh, kw]"
    )


class Conv2DNgchwGfchwQ(Strided2D, Convolution, name="linalg.conv_2d_ngchw_gfchw_q"):
    """A quantized grouped 2-D convolution of an NGCHW image with a filter in GFCHW order."""

    formula = Formula(
        "O[n, g, f, oh, ow] +="
        " (I[n, g, c, oh*sh + kh*dh, ow*sw + kw*dw] - ZI) * (K[g, f, c, kh, kw] - ZK)"
    )


class Conv2DNhwgcGfhwc(Strided2D, Convolution, name="linalg.conv_2d_nhwgc_gfhwc"):
    """A grouped 2-D convolution of an NHWGC image with a filter in GFHWC order."""

    formula = Formula(
        "O[n, oh, ow, g, f] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, g, c] * K[g, f, kh, kw, c]"
    )


class Conv2DNhwgcGfhwcQ(Strided2D, Convolution, name="linalg.conv_2d_nhwgc_gfhwc_q"):
    """A quantized grouped 2-D convolution of an NHWGC image with a filter in GFHWC order."""

    formula = Formula(
        "O[n, oh, ow, g, f] +="
        " (I[n, oh*sh + kh*dh, ow*sw + kw*dw, g, c] - ZI) * (K[g, f, kh, kw, c] - ZK)"
    )


class Conv3DNdhwcDhwcf(Strided3D, Convolution, name="linalg.conv_3d_ndhwc_dhwcf"):
    """A 3-D convolution of an NDHWC image with a filter in DHWCF order."""

    formula = Formula(
        "O[n, od, oh, ow, f] +="
        " I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kd, kh, kw, c, f]"
    )


class Conv3DNdhwcDhwcfQ(Strided3D, Convolution, name="linalg.conv_3d_ndhwc_dhwcf_q"):
    """A quantized 3-D convolution of an NDHWC image with a filter in DHWCF order."""

    formula = Formula(
        "O[n, od, oh, ow, f] +="
        " (I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[kd, kh, kw, c, f] - ZK)"
    )


class Conv3DNcdhwFcdhw(Strided3D, Convolution, name="linalg.conv_3d_ncdhw_fcdhw"):
    """A 3-D convolution of an NCDHW image with a filter in FCDHW order."""

    formula = Formula(
        "O[n, f, od, oh, ow] +="
        " I[n, c, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw] * K[f, c, kd, kh, kw]"
    )


class DepthwiseConv1DNwcWc(Strided1D, Convolution, name="linalg.depthwise_conv_1d_nwc_wc"):
    """A depthwise 1-D convolution of an NWC image with a filter in WC order."""

    formula = Formula("O[n, ow, c] += I[n, ow*sw + kw*dw, c] * K[kw, c]")


class DepthwiseConv1DNcwCw(Strided1D, Convolution, name="linalg.depthwise_conv_1d_ncw_cw"):
    """A depthwise 1-D convolution of an NCW image with a filter in CW order."""

    formula = Formula("O[n, c, ow] += I[n, c, ow*sw + kw*dw] * K[c, kw]", loops="n ow c kw")


class DepthwiseConv1DNwcWcm(Strided1D, Convolution, name="linalg.depthwise_conv_1d_nwc_wcm"):
    """A depthwise 1-D convolution of an NWC image with a filter in WCM order."""

    formula = Formula("O[n, ow, c, m] += I[n, ow*sw + kw*dw, c] * K[kw, c, m]")


class DepthwiseConv2DNhwcHwc(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nhwc_hwc"):
    """A depthwise 2-D convolution of an NHWC image with a filter in HWC order."""

    formula = Formula("O[n, oh, ow, c] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kh, kw, c]")


class DepthwiseConv2DNhwcHwcQ(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nhwc_hwc_q"):
    """A quantized depthwise 2-D convolution of an NHWC image with a filter in HWC order."""

    formula = Formula(
        "O[n, oh, ow, c] += (I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[kh, kw, c] - ZK)"
    )


class DepthwiseConv2DNchwChw(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nchw_chw"):
    """A depthwise 2-D convolution of an NCHW image with a filter in CHW order."""

    formula = Formula(
        "O[n, c, oh, ow] += I[n, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[c, kh, kw]",
        loops="n oh ow c kh kw",
    )


class DepthwiseConv2DNhwcHwcm(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nhwc_hwcm"):
    """A depthwise 2-D convolution of an NHWC image with a filter in HWCM order."""

    formula = Formula(
        "O[n, oh, ow, c, m] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kh, kw, c, m]"
    )


class DepthwiseConv2DNhwcHwcmQ(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nhwc_hwcm_q"):
    """A quantized depthwise 2-D convolution of an NHWC image with a filter in HWCM order."""

    formula = Formula(
        "O[n, oh, ow, c, m] +="
        " (I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[kh, kw, c, m] - ZK)"
    )


class DepthwiseConv3DNdhwcDhwc(Strided3D, Convolution, name="linalg.depthwise_conv_3d_ndhwc_dhwc"):
    """A depthwise 3-D convolution of an NDHWC image with a filter in DHWC order."""

    formula = Formula(
        "O[n, od, oh, ow, c] +="
        " I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kd, kh, kw, c]",
        loops="n od oh ow kd kh kw c",
    )


class DepthwiseConv3DNcdhwCdhw(Strided3D, Convolution, name="linalg.depthwise_conv_3d_ncdhw_cdhw"):
    """A depthwise 3-D convolution of an NCDHW image with a filter in CDHW order."""

    formula = Formula(
        "O[n, c, od, oh, ow] +="
        " I[n, c, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw] * K[c, kd, kh, kw]",
        loops="n od oh ow kd kh kw c",
    )


class DepthwiseConv3DNdhwcDhwcm(
    Strided3D, Convolution, name="linalg.depthwise_conv_3d_ndhwc_dhwcm"
):
    """A depthwise 3-D convolution of an NDHWC image with a filter in DHWCM order."""

    formula = Formula(
        "O[n, od, oh, ow, c, m] +="
        " I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kd, kh, kw, c, m]",
        loops="n od oh ow m kd kh kw c",
    )
