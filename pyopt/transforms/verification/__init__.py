"""Assertions that catch, while a program runs, what the verifier cannot see."""
