"""From the llvm dialect to LLVM IR, and from there to machine code that Python can call.

`llvm_ir` needs neither NumPy nor llvmlite, and only `jit` imports llvmlite.
"""
