"""Rewrites of linalg ops. They work on indexing maps and bodies, not on the names of ops."""
