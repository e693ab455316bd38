"""What the commands other than `pyopt` share: click reads their options."""

import sys
from collections.abc import Callable
from typing import NoReturn

import click

from pyopt import __version__
from pyopt.cli.process import CommandError, run_command

EntryPoint = Callable[[], NoReturn]

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}

plugin_option = click.option(
    "--load-pass-plugin",
    "plugins",
    metavar="FILE.py",
    multiple=True,
    help="Add the ops that a Python file defines.",
)


def command(program: str, failure: int = 1) -> Callable[[Callable[..., int]], EntryPoint]:
    """Makes an entry point of a function that has click's options, and gives the exit status."""

    def decorate(function: Callable[..., int]) -> EntryPoint:
        declared = click.command(context_settings=_SETTINGS)(function)
        click.version_option(__version__, message="%(prog)s %(version)s")(declared)
        return lambda: run_command(program, lambda: _invoke(declared, program), failure)

    return decorate


def _invoke(declared: click.Command, program: str) -> int:
    try:
        status: int = declared.main(sys.argv[1:], program, standalone_mode=False)
    except click.UsageError as error:
        raise CommandError(f"{error.format_message()}  Try: '{program} --help'") from None
    except click.Abort:
        raise KeyboardInterrupt from None
    return status
