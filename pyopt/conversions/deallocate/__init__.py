"""Frees every buffer once, after its last use, however control flows.

1. `ownership` has each block free what it owns as it ends, with `bufferization.dealloc`.
2. `simplification` settles what it can of the questions that those ops would ask at run time.
3. `lowering` turns what is left into comparisons of addresses, and `memref.dealloc`.

Those are upstream's steps. `--free-buffers` has its own, which take any program: `planning` decides
how to free each buffer, with the `summaries` of the functions called, and `counting` does it.
"""
