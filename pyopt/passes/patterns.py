"""Passes that only apply named sets of patterns (see `pyopt.rewrite.named`)."""

from collections.abc import Mapping
from typing import ClassVar

from pyopt.ir import Operation
from pyopt.passes.base import Pass, option
from pyopt.rewrite import GreedyConfig, apply_greedily
from pyopt.rewrite.named import named_patterns


class PatternPass(Pass):
    """Applies its `patterns` greedily. Its options are theirs."""

    patterns: ClassVar[str]
    config: ClassVar[GreedyConfig] = GreedyConfig()

    def run(self, root: Operation) -> None:
        apply_greedily(root, named_patterns(self.patterns, **self.option_values()), self.config)


class Mode:
    """An option of a `ModalPass` that switches on a set of patterns, with these options."""

    def __init__(self, patterns: str, help: str, **options: object) -> None:
        self.patterns, self.help, self.options = patterns, help, options


class ModalPass(Pass):
    """Applies the set of each mode that is on, in the order in which they are declared."""

    modes: ClassVar[Mapping[str, Mode]]
    stops_after_first: ClassVar[bool] = False

    def __init_subclass__(cls, name: str = "") -> None:
        cls.modes = {field: each for field, each in vars(cls).items() if isinstance(each, Mode)}
        for field, mode in cls.modes.items():
            setattr(cls, field, option(False, mode.help))
        super().__init_subclass__(name)

    def run(self, root: Operation) -> None:
        for field, mode in self.modes.items():
            if getattr(self, field):
                apply_greedily(root, named_patterns(mode.patterns, **mode.options))
                if self.stops_after_first:
                    return
