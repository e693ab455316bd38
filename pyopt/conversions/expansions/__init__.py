"""Formulas for the ops of math and complex for which LLVM has nothing."""
