"""The commands. `pyopt` starts in `opt`, and each `pyopt-NAME` in the module `NAME`."""
