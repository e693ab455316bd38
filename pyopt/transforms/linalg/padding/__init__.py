"""Padding the operands of structured ops, with values that change no result."""
