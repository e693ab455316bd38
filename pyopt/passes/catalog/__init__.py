"""The built-in passes. The flag `--a-b` is the module or package `a_b`."""
