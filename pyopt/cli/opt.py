"""The `pyopt` command."""

import sys
from pathlib import Path

from pyopt.ir import DiagnosticError
from pyopt.ir.diagnostics import reporting_to
from pyopt.ir.limits import bulk_work
from pyopt.ir.source import Source
from pyopt.ir.verifier import verify
from pyopt.passes.base import Pass, find_pass
from pyopt.syntax.parser import parse_source
from pyopt.syntax.printer import PrintOptions, print_chunks


def _make_pass(flag: str) -> Pass | None:
    name, _, text = flag.partition("=")
    if (definition := find_pass(name)) is None:
        return None
    options: dict[str, object] = {}
    for key, _, value in (word.partition("=") for word in text.split()):
        kind = definition.options[key].type
        options[key.replace("-", "_")] = (
            value not in ("false", "0") if kind is bool else int(value) if kind is int else value
        )
    return definition(**options)


def main() -> None:
    flags = [word.lstrip("-") for word in sys.argv[1:] if word.startswith("-") and word != "-"]
    name = next((word for word in sys.argv[1:] if not word.startswith("-")), None)
    source = Source(Path(name).read_bytes() if name else sys.stdin.buffer.read(), name or "<stdin>")
    passes = list(filter(None, map(_make_pass, flags)))
    options = PrintOptions(
        generic="mlir-print-op-generic" in flags,
        local_scope="mlir-print-local-scope" in flags,
        debug_info="mlir-print-debuginfo" in flags,
        assume_verified=True,
    )
    pieces = source.text.split(b"// -----") if "split-input-file" in flags else [source.text]
    start = status = 0
    with bulk_work(), reporting_to(lambda diagnostic: print(diagnostic, file=sys.stderr)):
        for piece in pieces:
            sys.stdout.buffer.write(b"// -----\n" if start else b"")
            try:
                allow = "allow-unregistered-dialect" in flags
                module = parse_source(source, start, start + len(piece), allow_unregistered=allow)
                for each in passes:
                    each.run(module)
                    verify(module)
                sys.stdout.buffer.writelines([*print_chunks(module, options), b"\n"])
            except DiagnosticError as error:
                print(error, file=sys.stderr)
                status = 1
            start += len(piece) + len("// -----")
    sys.exit(status)
