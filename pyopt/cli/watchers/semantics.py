"""`--check-semantics`: runs every function around every pass."""

from pyopt.cli.flags import Settings
from pyopt.cli.watchers.base import Watcher
from pyopt.interpreter import Tolerance
from pyopt.passes.semantics import SemanticsCheck


class SemanticsWatcher(SemanticsCheck, Watcher):
    def __init__(self, settings: Settings) -> None:
        super().__init__(Tolerance(settings.check_rtol, settings.check_atol), settings.check_seed)

    def exit_status(self) -> int:
        """What could not be checked has not passed."""
        return 2 if self.unchecked else 0
