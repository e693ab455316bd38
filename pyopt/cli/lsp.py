"""The `pyopt-lsp` command."""

import gc
from collections.abc import Sequence
from importlib.util import find_spec

import click

from pyopt.cli.commands import command
from pyopt.cli.flags import FLAGS
from pyopt.cli.process import CommandError


@command("pyopt-lsp")
@click.option(
    "--load-pass-plugin", "plugins", metavar="FILE.py", multiple=True,
    help="Add a Python file's passes and ops.",
)  # fmt: skip
@click.option(
    "--timeout", type=click.FloatRange(0, 86400, min_open=True), default=60, metavar="SECONDS",
    help="For reading a file, and again for its passes.  [default: 60]",
)  # fmt: skip
def main(plugins: Sequence[str], timeout: float) -> int:
    """A language server for MLIR. An editor talks to it on standard input and output."""
    if not find_spec("pygls"):
        raise CommandError("the server needs pygls. Install it with: pip install 'pygls>=3'")
    from pyopt.workbench.lsp.requests import serve

    gc.enable()  # unlike the other commands, this one lives for hours
    serve(plugins, timeout, frozenset(FLAGS))
    return 0
