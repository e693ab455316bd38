"""Reads a text for the editor: its index, all its mistakes, and the runs that it asks for."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from pyopt.dialects.builtin import Module
from pyopt.ir import Diagnostic, DiagnosticError, Operation, Region
from pyopt.ir.attributes import SymbolRefAttr
from pyopt.ir.blocks import children_of
from pyopt.ir.diagnostics import collect_diagnostics
from pyopt.ir.source import Source
from pyopt.ir.symbols import nearest_symbol_table, symbol_name
from pyopt.syntax.parser import verify_or_upgrade
from pyopt.workbench.lsp.index import Index
from pyopt.workbench.lsp.indexing import IndexingReader, find_mentions
from pyopt.workbench.lsp.problems import Problem, Problems
from pyopt.workbench.lsp.runs import Run, find_runs, plain_run


@dataclass
class Analysis:
    index: Index
    problems: list[Problem]
    runs: list[Run]


def analyse(source: Source, driver_flags: Collection[str]) -> Analysis:
    index, problems = Index(list(find_mentions(source.text))), Problems(source)
    runs = list(find_runs(source, driver_flags))
    # A test may also have a run that is meant to fail, for lack of some flag.
    flags = {name: value for run in runs for name, value in run.flags.items()}
    reading = Run(0, flags, []) if runs else plain_run(source)
    is_lenient = reading.has("allow-unregistered-dialect")
    for chunk in reading.chunks(source):
        with collect_diagnostics() as found:
            try:
                reading.parse(source, chunk)
            except DiagnosticError as error:
                found += error.diagnostics
        reader = IndexingReader.read(source, chunk, is_lenient, index)
        found = [each for each in found if not problems.expectations.check(each)]
        # pyopt stops early. If all that it says is expected, what lies beyond is of no interest.
        if any(each.severity == "error" for each in found):
            found = _all_mistakes(reader) or found
        for diagnostic in found:
            problems.add(diagnostic, chunk.start)
    if b"RUN:" not in source.text:  # or some pass may yet say what is expected
        problems.expectations.finish()
    return Analysis(index, problems.found, runs)


def _all_mistakes(reader: IndexingReader) -> list[Diagnostic]:
    for op, offset in reader.offsets.items():
        op.location = reader.location(offset)  # and not what its `loc(...)` says
    return [*reader.mistakes, *_verify_apart(Module(regions=[Region(reader.block)]), reader)]


def _verify_apart(table: Operation, reader: IndexingReader) -> Iterator[Diagnostic]:
    """Each op of a symbol table on its own, unless a part of it could not be read."""
    symbols: dict[str, Operation] = {}
    sound: list[Operation] = []
    for op in children_of(table):
        if (name := symbol_name(op)) is not None and symbols.setdefault(name, op) is not op:
            yield from op.error(f"redefinition of symbol named '{name}'", named=False).diagnostics
        if op.is_symbol_table:
            yield from _verify_apart(op, reader)
        elif reader.offsets.get(op) not in reader.damaged:
            try:
                verify_or_upgrade(op)
                sound += (each for each in op.walk() if nearest_symbol_table(each) is table)
            except DiagnosticError as error:
                yield from error.diagnostics
    unread = reader.dropped_symbols - symbols.keys()
    for op in sound:
        named = (each for each in op.all_attributes.values() if isinstance(each, SymbolRefAttr))
        try:
            if unread.isdisjoint(each.root for each in named):
                op.verify_symbol_uses(symbols)
        except DiagnosticError as error:
            yield from error.diagnostics
