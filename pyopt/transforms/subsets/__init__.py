"""Merges slices of tensors with the slices, reshapes and other ops that feed them."""
