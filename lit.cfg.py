"""Configuration for `lit tests`. With `--param tool=mlir-opt`, that tool stands in for pyopt."""

import os
import shutil
import sys
from pathlib import Path

import lit.formats

config = globals()["config"]
parameters = globals()["lit_config"].params
root = Path(__file__).resolve().parent

config.name = "pyopt"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.excludes = ["Inputs", "models", "unit"]
config.test_source_root = str(root)
config.test_exec_root = str(root / "build" / "lit")

config.environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
for name in ("HOME", "XDG_CACHE_HOME", "PYTHONPATH", "OPENBLAS_NUM_THREADS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.substitutions.append(("%python", sys.executable))
config.substitutions.append((r"\bFileCheck\b", parameters.get("filecheck", "filecheck")))
config.available_features.update(filter(shutil.which, ["cc", "c++"]))
if "tool" in parameters:
    config.substitutions.append((r"(?<![\w./-])pyopt(?![\w./-])", parameters["tool"]))
else:
    # For tests of what only pyopt does: `// REQUIRES: pyopt`.
    config.available_features.add("pyopt")
