"""Running a command whose options click reads."""

import sys
from typing import NoReturn

import click

from pyopt.cli.process import CommandError, run_command

SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


def run_click_command(program: str, command: click.Command, failure: int = 1) -> NoReturn:
    def run() -> int:
        try:
            status: int = command.main(sys.argv[1:], program, standalone_mode=False)
        except click.UsageError as error:
            raise CommandError(f"{error.format_message()}  Try: '{program} --help'") from None
        except click.Abort:
            raise KeyboardInterrupt from None
        return status

    run_command(program, run, failure)
