"""Rewrites of loops that need no knowledge of the dependences between iterations."""
