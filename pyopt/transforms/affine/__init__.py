"""Rewrites of affine loop nests. Each presumes that a function's arguments do not alias."""
