"""`python -m pyopt` is the `pyopt` command."""

from pyopt.cli.opt import main

main()
