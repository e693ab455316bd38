"""Rewrites of buffers: views and layouts become index arithmetic, and needless ones go."""
