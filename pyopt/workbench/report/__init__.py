"""The page of passes: the IR after each one, in which an op can be followed."""
