"""Rewrites that go down a level: to buffers, to loops, to branches, to the llvm dialect."""
