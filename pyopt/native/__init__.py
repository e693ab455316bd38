"""From the llvm dialect to machine code that Python can call.

`llvm_ir` writes LLVM IR, and needs neither NumPy nor llvmlite. `codegen` makes objects of it, and
`library` is what they are linked with. The modules here load them and call them. `export`
puts them all in one object file instead.
"""
