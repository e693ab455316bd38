"""The `pyopt` command."""

import sys

from pyopt.cli.process import run_command


def main() -> None:
    run_command("pyopt", _run)


def _run() -> int:
    # Imported in here, they load with the garbage collector off and Ctrl-C under control.
    from pyopt.cli.arguments import parse_arguments

    settings = parse_arguments(sys.argv[1:])
    if settings.help or settings.version or settings.list_passes or settings.show_dialects:
        from pyopt.cli.listings import show_listing

        show_listing(settings)
        return 0
    from pyopt.cli.driver import Driver

    driver = Driver(settings)
    return driver.watchers.exit_status() if driver.run() else 1
