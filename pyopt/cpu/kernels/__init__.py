"""Divides a graph into kernels, and gives each distinct one a function on tensors."""
