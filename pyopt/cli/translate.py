"""The `pyopt-translate` command."""

import click

from pyopt.cli.commands import command
from pyopt.cli.process import CommandError


@command("pyopt-translate")
@click.argument("file", default="-")
@click.option(
    "--mlir-to-llvmir", "-mlir-to-llvmir", "to_llvm_ir", is_flag=True, help="Write LLVM IR."
)
@click.option("-o", "output", default="-", metavar="FILE", help="Where to write.  [default: -]")
@click.option(
    "--split-input-file",
    "-split-input-file",
    "split",
    is_flag=True,
    help="Translate each part between '// -----' lines by itself.",
)
def main(file: str, to_llvm_ir: bool, output: str, split: bool) -> int:
    """Translate FILE (or standard input), which must be in the llvm dialect, to LLVM IR.

    'pyopt --lower-to-llvm' takes other dialects there.
    """
    if not to_llvm_ir:
        raise CommandError("name the translation: --mlir-to-llvmir")
    from pyopt.cli.files import Output, read_input
    from pyopt.cli.reporting import Reporter
    from pyopt.native.llvm_ir import translate
    from pyopt.syntax import splitting
    from pyopt.syntax.parser import parse_source

    source, target = read_input(file), Output(output)
    marker = splitting.DEFAULT_MARKER if split else ""
    for number, (start, end) in enumerate(splitting.split(source, marker, Reporter().show)):
        text = translate(parse_source(source, start, end, allow_unregistered=True))
        if number:
            target.write([b"; -----\n"])
        target.write([text.encode(errors="surrogateescape")])
    target.commit()
    return 0
