"""Rewrites of math ops into others."""
