"""Loads plugins: Python modules that add passes and ops simply by defining them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path

from pyopt.ir.diagnostics import Diagnostic, report
from pyopt.ir.locations import UNKNOWN_LOCATION

ENTRY_POINT_GROUP = "pyopt.plugins"


class PluginError(Exception):
    """A plugin could not be loaded. The cause is what its code raised."""

    def report(self) -> None:
        """As a warning, for a run that may well not need the plugin."""
        report(Diagnostic("warning", UNKNOWN_LOCATION, f"{self}: {self.__cause__!r}"))


def load_plugin(file: str | Path) -> None:
    """Run a Python file as a module, once. As for a script, it may import its neighbours."""
    path = Path(file).resolve()
    name = f"pyopt_plugin_{path.stem}"
    while name in sys.modules:
        if sys.modules[name].__file__ == str(path):
            return
        name += "_"
    spec = spec_from_loader(name, loader := SourceFileLoader(name, str(path)))
    assert spec
    sys.modules[name] = module = module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        with _loading(str(file)):
            loader.exec_module(module)
    except PluginError:
        del sys.modules[name]
        raise


def load_installed_plugins() -> list[PluginError]:
    """Import every module named in the entry-point group. Gives the errors of the broken ones."""
    from importlib.metadata import entry_points  # slow, and seldom needed

    errors = []
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            with _loading(f"{entry_point.name} = {entry_point.value}"):
                entry_point.load()
        except PluginError as error:
            errors.append(error)
    return errors


@contextmanager
def _loading(plugin: str) -> Iterator[None]:
    try:
        yield
    except Exception as cause:
        raise PluginError(f"cannot load the plugin '{plugin}'") from cause
