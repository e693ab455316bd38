"""Rewrites within the tosa dialect."""
