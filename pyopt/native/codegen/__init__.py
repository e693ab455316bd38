"""Makes machine code of a module: one object for each unit, from a cache if it can.

Only `objects` and `jit` use llvmlite.
"""
