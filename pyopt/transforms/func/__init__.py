"""Rewrites that make functions."""
