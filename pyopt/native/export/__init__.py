"""A module as one object file that needs no Python, and the C header that goes with it."""
