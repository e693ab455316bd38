"""Builds a small network for any batch size, optimizes it, and runs it: python network.py"""

import numpy as np

import pyopt
from pyopt import builders as b
from pyopt.dialects import linalg

random = np.random.default_rng(0)
filters, bias, weights = (
    random.normal(size=shape).astype(np.float32) / 4 for shape in [(3, 3, 2, 8), (8,), (8, 5)]
)


def build() -> pyopt.Module:
    function = b.Function("main", "tensor<?x9x9x2xf32>")
    [images] = function.arguments
    features = b.conv_nhwc(images, function.constant(filters), strides=(2, 2))
    features = b.max(b.add(features, function.constant(bias)), 0)

    n, h, w, c = b.loops(4)
    means = b.generic([features[n, h, w, c]], b.New(fill=0)[n, c], lambda x, sum: sum + x / 16)
    return function.returns(b.tanh(b.matmul(means, function.constant(weights))))


def in_numpy(images: np.ndarray) -> np.ndarray:
    windows = np.lib.stride_tricks.sliding_window_view(images, (3, 3), axis=(1, 2))[:, ::2, ::2]
    features = np.maximum(np.einsum("nhwcij,ijcf->nhwf", windows, filters) + bias, 0)
    return np.tanh(features.mean(axis=(1, 2)) @ weights)


module = build()
before = len(module.walk(linalg.Generic))
pyopt.run_pipeline(module, "builtin.module(linalg-fuse-elementwise-ops,canonicalize,cse)")
print(module)
print(f"// Fusion leaves {len(module.walk(linalg.Generic))} of {before} generic ops.")

images = random.normal(size=(3, 9, 9, 2)).astype(np.float32)
[scores] = pyopt.run_function(module, "main", images)
np.testing.assert_allclose(scores, in_numpy(images), atol=1e-5)
print(f"// The classes are {scores.argmax(axis=1)}, as NumPy says.")
