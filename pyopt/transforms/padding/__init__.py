"""Padding the operands of structured ops, and taking `tensor.pad` apart."""
