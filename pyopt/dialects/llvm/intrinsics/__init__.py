"""Calls of the functions that LLVM has built in."""
