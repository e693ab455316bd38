"""Takes vector ops apart, step by step, until each is one that a machine has.

A module holds the patterns for one kind of op. `to_scf` and `to_rows` put the steps together.
"""
