"""Rewrites whose outcome is a named linalg op. They go by the ops' formulas."""
