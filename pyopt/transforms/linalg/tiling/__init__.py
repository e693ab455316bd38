"""Tiling, fusion into loops and bubbling up slices: each restricts an op to a part of its loops.

`loops_of` says how for each kind of op. Whatever raises `Decline` does so before it edits.
"""
