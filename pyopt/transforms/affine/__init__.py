"""Rewrites of affine loop nests. They may presume that a function's arguments do not alias."""
