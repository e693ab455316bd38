"""The commands `pyopt` and `pyopt-run`."""
