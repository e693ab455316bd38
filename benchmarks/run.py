"""Times pyopt as a whole process, beside mlir-opt and xDSL if installed: `make bench`."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import inputs

ROOT = Path(__file__).resolve().parent.parent
RUNS = 5
IMG2COL = "--convert-conv2d-to-img2col"
CLEAN_UP = ["--linalg-fuse-elementwise-ops", "--canonicalize", "--cse"]
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"
UPSTREAM_IMG2COL = [
    f"--transform-preload-library=transform-library-paths={ROOT / 'examples/img2col-script.mlir'}",
    "--transform-interpreter",
]
SHAPES = [
    inputs.long_block,
    inputs.many_uses,
    inputs.many_branches,
    inputs.many_functions,
    inputs.many_chunks,
    inputs.fusable_chain,
    inputs.chain_with_weights,
    inputs.inline_constant,
    inputs.wide_generic,
    inputs.measured_updates,
]

PYOPT = str(Path(sys.executable).with_name("pyopt"))
MLIR_OPT = shutil.which("mlir-opt-22") or shutil.which("mlir-opt")
XDSL = shutil.which("xdsl-opt")

Command = Sequence[str | Path]


class Figure(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run_once(command: Command) -> Figure:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=output, stderr=output).pid, 0)
        figure = Figure(time.perf_counter() - start, usage.ru_maxrss / 1024)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return figure


def race(commands: Sequence[Command], runs: int = RUNS) -> list[Figure]:
    """Each command's fastest run. They take turns, so that a slow spell hits all of them alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [min(figures) for figures in zip(*rounds, strict=True)]


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def compare(title: str, file: Path, flags: Sequence[str] = (), peers: bool = True) -> None:
    upstream = [
        word for flag in flags for word in (UPSTREAM_IMG2COL if flag == IMG2COL else [flag])
    ]
    commands: dict[str, Command] = {"pyopt": [PYOPT, *flags, file]}
    if MLIR_OPT and peers:
        commands["mlir-opt"] = [MLIR_OPT, *upstream, file]
    if XDSL and not flags:
        commands["xDSL"] = [XDSL, file]
    figures = dict(zip(commands, race(list(commands.values())), strict=True))
    row(title, *(figures.get(tool, "") for tool in ("pyopt", "mlir-opt", "xDSL")))


def compare_with_peers(folder: Path) -> None:
    deep, heavy, optimized = (folder / f"{name}.mlir" for name in ("deep", "heavy", "optimized"))
    # A child starts with this process's peak memory, so the weights are made in another.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(inputs.write_resnet, deep, 152, weights=False).result()
        pool.submit(inputs.write_resnet, heavy, 18, weights=True).result()
    (small := folder / "small.mlir").write_text(inputs.ONE_CONVOLUTION)
    print("| Workload | pyopt | mlir-opt | xDSL |\n|---|---|---|---|")
    compare("One convolution, read and printed", small)
    compare("ResNet-152, read and printed", deep)
    compare("ResNet-152: img2col, fusion, canonicalize, cse", deep, [IMG2COL, *CLEAN_UP])
    compare("ResNet-152: bufferization", deep, [BUFFERIZE])
    compare("ResNet-152: also deallocation", deep, [BUFFERIZE, "--buffer-deallocation-pipeline"])
    for size in (1_000, 10_000):
        (chain := folder / "chain.mlir").write_text(inputs.updates(size))
        title = f"A chain of {size:,} in-place updates: bufferization"
        compare(title, chain, [BUFFERIZE], peers=False)  # mlir-opt would take minutes
    compare("ResNet-18 with weights: img2col", heavy, [IMG2COL])
    subprocess.run([PYOPT, IMG2COL, *CLEAN_UP, heavy, "-o", optimized], check=True)
    for title, file in (("as exported", heavy), ("after img2col and fusion", optimized)):
        row(f"ResNet-18 run by `pyopt-run`, {title}", *race([[f"{PYOPT}-run", file]], 2), "", "")


def measure_growth(folder: Path) -> None:
    print("\n| Input | Size 4,000 | Size 40,000 | Growth |\n|---|---|---|---|")
    files = {size: folder / f"{size}.mlir" for size in (4, 4_000, 40_000)}
    rewrite = [PYOPT, "--split-input-file", *CLEAN_UP]
    workloads = [
        *((shape, "", rewrite) for shape in SHAPES),
        (inputs.long_block, " --diff", [*rewrite, "--diff"]),
        (inputs.loop_of_insertions, ", run", [f"{PYOPT}-run"]),
    ]
    for shape, how, command in workloads:
        commands = [[*command, str(file)] for file in files.values()]
        for size, file in files.items():
            file.write_text(shape(size))
        # The small difference between the first two needs many runs to show through the noise.
        idle, small, large = *race(commands[:2], 12), *race(commands[2:], 3)
        growth = (large.seconds - idle.seconds) / (small.seconds - idle.seconds)
        row(shape.__name__.replace("_", " ").capitalize() + how, small, large, f"{growth:.0f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare_with_peers(Path(scratch))
        measure_growth(Path(scratch))
