"""Rewrites of vector ops into others of the same level."""
