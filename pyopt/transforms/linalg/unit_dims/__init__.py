"""Removes loops that run once and dimensions of size 1, then tidies the reshapes between ops."""
