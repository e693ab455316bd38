from pathlib import Path

from pyopt.dialects.builtin import Module
from pyopt.dialects.transform import NamedSequence
from pyopt.ir import Operation
from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import FileLocation
from pyopt.ir.source import Source
from pyopt.passes import Pass, option
from pyopt.syntax.parser import parse_source


class PreloadLibraryPass(Pass, name="transform-preload-library"):
    """Load transform scripts from other files, for --transform-interpreter."""

    transform_library_paths: tuple[str, ...] = option((), "Files, or folders of .mlir files")

    def run(self, root: Operation) -> None:
        if not isinstance(root, Module):
            raise root.error("is no module, so it cannot hold a library")
        for path in map(Path, self.transform_library_paths):
            files = sorted(path.glob("*.mlir")) if path.is_dir() else [path]
            root.linked.extend(map(_read, files))
        preloaded(root)  # reports what is defined twice


def preloaded(op: Operation) -> dict[str, NamedSequence]:
    """The sequences that have been loaded for the op, or for a module around it."""
    library = preloaded(op.parent) if op.parent else {}
    for file in op.linked if isinstance(op, Module) else ():
        for sequence in file.walk(NamedSequence):
            _define(library, sequence)
    return library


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
    is_public = "private" not in (earlier.sym_visibility, sequence.sym_visibility)
    if earlier is not sequence and is_public:
        error = sequence.error(f"doubly defined symbol @{sequence.sym_name}", named=False)
        raise error.with_note(earlier.location, "previously defined here")
