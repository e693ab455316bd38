"""Takes tosa down to linalg, tensor, scf and arith. `stages` says which patterns each pass has.

To give mlir-opt's bytes, the patterns make constants in its order, even some that nothing uses.
"""
