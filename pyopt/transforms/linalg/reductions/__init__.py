"""Reductions of structured ops: finding how they combine, and computing them in parts."""
