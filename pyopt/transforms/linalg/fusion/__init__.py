"""Elementwise fusion, and the patterns that clear its way."""
