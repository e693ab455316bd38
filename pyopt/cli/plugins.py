"""`--load-pass-plugin`, and the installed plugins that an unknown name may belong to."""

import os
from collections.abc import Iterable

from pyopt.cli import terminal
from pyopt.cli.process import CommandError
from pyopt.ir.registry import DEFERRED_SEARCHES


def load_plugins(files: Iterable[str]) -> None:
    DEFERRED_SEARCHES[:] = [_load_installed_plugins]  # in place of the library's quiet one
    for file in files:
        from pyopt.passes.plugins import load_plugin

        if not file.endswith(".py") or not os.path.isfile(file):
            raise CommandError(f"cannot load the plugin '{file}': there is no such Python file")
        load_plugin(file)


def _load_installed_plugins() -> None:
    """A broken one is worth a warning, but the run may well not need it."""
    from pyopt.cli.crashes import describe_crash
    from pyopt.passes.plugins import load_installed_plugins

    for error in load_installed_plugins():
        terminal.say(describe_crash("pyopt: warning", error))
