"""The built-in passes. The flag `--a-b` is the module `a_b` in the folder of its topic."""

TOPICS = (
    "general", "tosa", "linalg", "schedules", "cpu", "buffers", "loops", "affine", "lowering",
    "llvm", "inspection", "testing",
)  # fmt: skip
"""In the order of `--help`. A folder's docstring is its heading."""
