from pathlib import Path
from weakref import WeakKeyDictionary

from pyopt.dialects.transform import NamedSequence
from pyopt.ir import Operation
from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import FileLocation
from pyopt.ir.source import Source
from pyopt.passes import Pass, option
from pyopt.syntax.parser import parse_source

preloaded: WeakKeyDictionary[Operation, dict[str, NamedSequence]] = WeakKeyDictionary()
"""For each module, the sequences that a later `--transform-interpreter` may use."""


class PreloadLibraryPass(Pass, name="transform-preload-library"):
    """Load transform scripts from other files, for --transform-interpreter."""

    transform_library_paths: tuple[str, ...] = option((), "Files, or folders of .mlir files")

    def run(self, root: Operation) -> None:
        library = preloaded.setdefault(root, {})
        for path in map(Path, self.transform_library_paths):
            for file in sorted(path.glob("*.mlir")) if path.is_dir() else [path]:
                for sequence in _read(file).walk(NamedSequence):
                    _define(library, sequence)


def _read(file: Path) -> Operation:
    try:
        return parse_source(Source(file.read_bytes(), str(file)))
    except OSError as error:
        message = f"failed to open transform file: {error.strerror}"
        raise error_at(FileLocation(str(file), 0, 0), message) from None


def _define(library: dict[str, NamedSequence], sequence: NamedSequence) -> None:
    if sequence.is_declaration:
        return
    earlier = library.setdefault(sequence.sym_name, sequence)
    if earlier is not sequence and "private" not in (
        earlier.sym_visibility,
        sequence.sym_visibility,
    ):
        error = sequence.error(f"doubly defined symbol @{sequence.sym_name}", named=False)
        raise error.with_note(earlier.location, "previously defined here")
