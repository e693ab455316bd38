"""Simpler forms of the ops for which LLVM has nothing."""
