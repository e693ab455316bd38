"""Convolutions, in every layout that has a name."""

from pyopt.dialects.linalg.formula import Formula
from pyopt.dialects.linalg.windows import Convolution, Strided1D, Strided2D, Strided3D


class Conv1D(Convolution, name="linalg.conv_1d"):
    formula = Formula("O[ow] += I[ow + kw] * K[kw]")


class Conv2D(Convolution, name="linalg.conv_2d"):
    formula = Formula("O[oh, ow] += I[oh + kh, ow + kw] * K[kh, kw]")


class Conv3D(Convolution, name="linalg.conv_3d"):
    formula = Formula("O[od, oh, ow] += I[od + kd, oh + kh, ow + kw] * K[kd, kh, kw]")


class Conv1DNwcWcf(Strided1D, Convolution, name="linalg.conv_1d_nwc_wcf"):
    formula = Formula("O[n, ow, f] += I[n, ow*sw + kw*dw, c] * K[kw, c, f]")


class Conv1DNcwFcw(Strided1D, Convolution, name="linalg.conv_1d_ncw_fcw"):
    formula = Formula("O[n, f, ow] += I[n, c, ow*sw + kw*dw] * K[f, c, kw]")


class Conv2DNhwcHwcf(Strided2D, Convolution, name="linalg.conv_2d_nhwc_hwcf"):
    formula = Formula("O[n, oh, ow, f] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kh, kw, c, f]")


class Conv2DNhwcHwcfQ(Strided2D, Convolution, name="linalg.conv_2d_nhwc_hwcf_q"):
    formula = Formula(
        "O[n, oh, ow, f] += (I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[kh, kw, c, f] - ZK)"
    )


class Conv2DNhwcFhwc(Strided2D, Convolution, name="linalg.conv_2d_nhwc_fhwc"):
    formula = Formula("O[n, oh, ow, f] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[f, kh, kw, c]")


class Conv2DNhwcFhwcQ(Strided2D, Convolution, name="linalg.conv_2d_nhwc_fhwc_q"):
    formula = Formula(
        "O[n, oh, ow, f] += (I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[f, kh, kw, c] - ZK)"
    )


class Conv2DNchwFchw(Strided2D, Convolution, name="linalg.conv_2d_nchw_fchw"):
    formula = Formula("O[n, f, oh, ow] += I[n, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[f, c, kh, kw]")


class Conv2DNchwFchwQ(Strided2D, Convolution, name="linalg.conv_2d_nchw_fchw_q"):
    formula = Formula(
        "O[n, f, oh, ow] += (I[n, c, oh*sh + kh*dh, ow*sw + kw*dw] - ZI) * (K[f, c, kh, kw] - ZK)"
    )


class Conv2DNgchwFgchw(Strided2D, Convolution, name="linalg.conv_2d_ngchw_fgchw"):
    formula = Formula(
        "O[n, g, f, oh, ow] += I[n, g, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[f, g, c, kh, kw]"
    )


class Conv2DNgchwGfchw(Strided2D, Convolution, name="linalg.conv_2d_ngchw_gfchw"):
    formula = Formula(
        "O[n, g, f, oh, ow] += I[n, g, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[g, f, c, kh, kw]"
    )


class Conv2DNgchwGfchwQ(Strided2D, Convolution, name="linalg.conv_2d_ngchw_gfchw_q"):
    formula = Formula(
        "O[n, g, f, oh, ow] +="
        " (I[n, g, c, oh*sh + kh*dh, ow*sw + kw*dw] - ZI) * (K[g, f, c, kh, kw] - ZK)"
    )


class Conv2DNhwgcGfhwc(Strided2D, Convolution, name="linalg.conv_2d_nhwgc_gfhwc"):
    formula = Formula(
        "O[n, oh, ow, g, f] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, g, c] * K[g, f, kh, kw, c]"
    )


class Conv2DNhwgcGfhwcQ(Strided2D, Convolution, name="linalg.conv_2d_nhwgc_gfhwc_q"):
    formula = Formula(
        "O[n, oh, ow, g, f] +="
        " (I[n, oh*sh + kh*dh, ow*sw + kw*dw, g, c] - ZI) * (K[g, f, kh, kw, c] - ZK)"
    )


class Conv3DNdhwcDhwcf(Strided3D, Convolution, name="linalg.conv_3d_ndhwc_dhwcf"):
    formula = Formula(
        "O[n, od, oh, ow, f] +="
        " I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kd, kh, kw, c, f]"
    )


class Conv3DNdhwcDhwcfQ(Strided3D, Convolution, name="linalg.conv_3d_ndhwc_dhwcf_q"):
    formula = Formula(
        "O[n, od, oh, ow, f] +="
        " (I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[kd, kh, kw, c, f] - ZK)"
    )


class Conv3DNcdhwFcdhw(Strided3D, Convolution, name="linalg.conv_3d_ncdhw_fcdhw"):
    formula = Formula(
        "O[n, f, od, oh, ow] +="
        " I[n, c, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw] * K[f, c, kd, kh, kw]"
    )


class DepthwiseConv1DNwcWc(Strided1D, Convolution, name="linalg.depthwise_conv_1d_nwc_wc"):
    formula = Formula("O[n, ow, c] += I[n, ow*sw + kw*dw, c] * K[kw, c]")


class DepthwiseConv1DNcwCw(Strided1D, Convolution, name="linalg.depthwise_conv_1d_ncw_cw"):
    formula = Formula("O[n, c, ow] += I[n, c, ow*sw + kw*dw] * K[c, kw]", loops="n ow c kw")


class DepthwiseConv1DNwcWcm(Strided1D, Convolution, name="linalg.depthwise_conv_1d_nwc_wcm"):
    formula = Formula("O[n, ow, c, m] += I[n, ow*sw + kw*dw, c] * K[kw, c, m]")


class DepthwiseConv2DNhwcHwc(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nhwc_hwc"):
    formula = Formula("O[n, oh, ow, c] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kh, kw, c]")


class DepthwiseConv2DNhwcHwcQ(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nhwc_hwc_q"):
    formula = Formula(
        "O[n, oh, ow, c] += (I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[kh, kw, c] - ZK)"
    )


class DepthwiseConv2DNchwChw(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nchw_chw"):
    formula = Formula(
        "O[n, c, oh, ow] += I[n, c, oh*sh + kh*dh, ow*sw + kw*dw] * K[c, kh, kw]",
        loops="n oh ow c kh kw",
    )


class DepthwiseConv2DNhwcHwcm(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nhwc_hwcm"):
    formula = Formula(
        "O[n, oh, ow, c, m] += I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kh, kw, c, m]"
    )


class DepthwiseConv2DNhwcHwcmQ(Strided2D, Convolution, name="linalg.depthwise_conv_2d_nhwc_hwcm_q"):
    formula = Formula(
        "O[n, oh, ow, c, m] +="
        " (I[n, oh*sh + kh*dh, ow*sw + kw*dw, c] - ZI) * (K[kh, kw, c, m] - ZK)"
    )


class DepthwiseConv3DNdhwcDhwc(Strided3D, Convolution, name="linalg.depthwise_conv_3d_ndhwc_dhwc"):
    formula = Formula(
        "O[n, od, oh, ow, c] +="
        " I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kd, kh, kw, c]",
        loops="n od oh ow kd kh kw c",
    )


class DepthwiseConv3DNcdhwCdhw(Strided3D, Convolution, name="linalg.depthwise_conv_3d_ncdhw_cdhw"):
    formula = Formula(
        "O[n, c, od, oh, ow] +="
        " I[n, c, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw] * K[c, kd, kh, kw]",
        loops="n od oh ow kd kh kw c",
    )


class DepthwiseConv3DNdhwcDhwcm(
    Strided3D, Convolution, name="linalg.depthwise_conv_3d_ndhwc_dhwcm"
):
    formula = Formula(
        "O[n, od, oh, ow, c, m] +="
        " I[n, od*sd + kd*dd, oh*sh + kh*dh, ow*sw + kw*dw, c] * K[kd, kh, kw, c, m]",
        loops="n od oh ow m kd kh kw c",
    )
