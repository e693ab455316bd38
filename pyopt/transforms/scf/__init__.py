"""Rewrites of `scf` ops, and of loops of any dialect."""
