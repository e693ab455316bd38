"""The command line of `pyopt-run`, once it has been read."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.cli.files import are_distinct
from pyopt.cli.process import CommandError


class Request(NamedTuple):
    file: str
    entry: str | None
    inputs: Sequence[str]
    outputs: Sequence[str]
    same_as: str | None
    check_leaks: bool
    native: bool
    repeat: int | None
    emit: str | None
    profile: bool
    threads: int | None
    no_cache: bool
    seed: int
    trials: int
    rtol: float | None
    atol: float | None
    max_steps: int | None
    plugins: Sequence[str]
    entry_point: str | None
    entry_point_result: str | None
    shared_libs: Sequence[str]
    unoptimized: bool
    optimized: bool

    @property
    def is_for_mlir_runner(self) -> bool:
        is_named = self.entry_point is not None or self.entry_point_result is not None
        return is_named or bool(self.shared_libs) or self.unoptimized or self.optimized

    def check(self) -> None:
        not_for_mlir_runner = {
            "--entry": self.entry,
            "--input": self.inputs,
            "--output": self.outputs,
            "--same-as": self.same_as,
            "--check-leaks": self.check_leaks,
            "--emit": self.emit,
        }
        for flag, value in not_for_mlir_runner.items():
            if value and self.is_for_mlir_runner:
                raise CommandError(f"{flag} cannot be used with mlir-runner's flags")
        for_one_run = {
            "--output": self.outputs,
            "--repeat": self.repeat,
            "--profile": self.profile,
            "--emit": self.emit,
        }
        given = [flag for flag, value in for_one_run.items() if value]
        if self.same_as is not None and given:
            raise CommandError(f"{given[0]} cannot be used with --same-as")
        if self.check_leaks and (self.native or self.same_as is not None):
            other = "--native" if self.native else "--same-as"
            raise CommandError(f"--check-leaks cannot be used with {other}")
        if self.emit and len(given) > 1:
            raise CommandError(f"{given[0]} cannot be used with --emit, which runs nothing")
        native_flags = {
            "--repeat": self.repeat,
            "--profile": self.profile,
            "--emit": self.emit,
            "--no-cache": self.no_cache,
            "--threads": self.threads,
        }
        of_native = [flag for flag, value in native_flags.items() if value]
        if of_native and not (self.native or self.is_for_mlir_runner):
            raise CommandError(f"{of_native[-1]} needs --native")
        if [self.file, self.same_as, *self.inputs].count("-") > 1:
            raise CommandError("only one file can be standard input")
        if not are_distinct(self.outputs):
            raise CommandError("each --output needs a file of its own")
