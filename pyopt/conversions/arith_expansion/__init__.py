"""Expresses the arith ops that machines tend to lack by those that they have."""
