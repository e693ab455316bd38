"""Rewrites that are too large for the pass that runs them, or that several passes share."""
