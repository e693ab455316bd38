"""Times the code that pyopt makes, beside OpenBLAS on one thread: `make bench`."""

import os
import re
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

import inputs

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read as NumPy loads
import numpy as np

import pyopt
from pyopt.dialects import linalg

ROOT = Path(__file__).resolve().parent.parent
PYOPT = str(Path(sys.executable).with_name("pyopt"))
PIPELINES = {
    "Plain loops": [],
    "img2col": ["--convert-conv2d-to-img2col"],
    "`--optimize-for-cpu`": ["--optimize-for-cpu"],
}
PRODUCT = """
!a = tensor<1000x1024xf32>
!b = tensor<1024x1000xf32>
!c = tensor<1000x1000xf32>
func.func @main(%a: !a, %b: !b, %c: !c) -> !c {
  %r = linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c) -> !c
  return %r : !c
}
"""


def multiply_adds(file: Path) -> int:
    ops = pyopt.parse(file.read_text()).walk(linalg.StructuredOp)
    return sum(int(np.prod(op.static_loop_sizes)) for op in ops if not op.is_all_parallel)


def blas_milliseconds(count: int) -> float:
    """For as many multiply-adds, at its rate in a product of 1024^3."""
    matrix = np.ones((1024, 1024), "f4")
    return 1000 * min(timeit.repeat(lambda: matrix @ matrix, number=1, repeat=9)) * count / 1024**3


def milliseconds(file: Path, flags: list[str]) -> float:
    text = subprocess.check_output([PYOPT, *flags, file])
    command = [f"{PYOPT}-run", "-", "--native", "--threads=1", "--repeat=5"]
    report = subprocess.run(command, input=text, capture_output=True, check=True).stderr
    [best] = re.findall(rb"best of 5: ([\d.]+) ms", report)
    return float(best)


def main(folder: Path) -> None:
    (product := folder / "product.mlir").write_text(PRODUCT)
    inputs.write_resnet(network := folder / "network.mlir", 18, weights=True)
    workloads = {
        "A product of 1000 x 1024 x 1000": product,
        "A 3x3 convolution of 56 x 56 x 64": ROOT / "examples" / "layer.mlir",
        "ResNet-18": network,
    }
    print(f"| Workload | OpenBLAS | {' | '.join(PIPELINES)} |\n|---|---|---|---|---|")
    for title, file in workloads.items():
        count = multiply_adds(file)
        rounds = [
            [blas_milliseconds(count), *(milliseconds(file, flags) for flags in PIPELINES.values())]
            for _ in range(3)
        ]
        blas, *times = np.min(rounds, axis=0)
        cells = [f"{blas:.1f} ms", *(f"{time:.1f} ms, {time / blas:.1f}x" for time in times)]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
