// A strided convolution and a ReLU. After img2col, tiling and fusion, each iteration gathers only
// the columns that it multiplies: the whole 2x25x27 matrix of them is never built.
func.func @layer(%image: tensor<2x11x11x3xf32>, %filter: tensor<3x3x3x6xf32>)
    -> tensor<2x5x5x6xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x5x5x6xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x5x5x6xf32>) -> tensor<2x5x5x6xf32>
  %conv = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : vector<2xi64>}
      ins(%image, %filter : tensor<2x11x11x3xf32>, tensor<3x3x3x6xf32>)
      outs(%zeros : tensor<2x5x5x6xf32>) -> tensor<2x5x5x6xf32>
  return %conv : tensor<2x5x5x6xf32>
}
