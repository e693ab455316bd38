"""Rewrites of the ops that make, slice and reshape tensors."""
