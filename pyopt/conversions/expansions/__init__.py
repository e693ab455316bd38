"""Expresses the ops that machines, or LLVM, tend to lack by those that they have."""
