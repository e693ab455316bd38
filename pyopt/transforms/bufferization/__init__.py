"""Rewrites of where buffers are allocated, and of how functions hand them back."""
