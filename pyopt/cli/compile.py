"""The `pyopt-compile` command."""

import click

from pyopt.cli.commands import command, plugin_option
from pyopt.cli.process import CommandError


@command("pyopt-compile")
@click.argument("file", default="-")
@click.option(
    "-o",
    "output",
    required=True,
    metavar="FILE",
    help="The object to write. If it ends in .so, a shared library that $CC or cc links.",
)
@click.option("--header", metavar="FILE.h", help="Declare the functions here, for C and C++.")
@click.option(
    "--prefix", default="", metavar="TEXT", help="Export _mlir_ciface_TEXTNAME for each @NAME."
)
@click.option(
    "--target",
    "triple",
    metavar="TRIPLE",
    help="Such as aarch64-linux-gnu.  [default: this machine's]",
)
@click.option(
    "--cpu",
    metavar="NAME",
    help="Such as x86-64-v3 or cortex-a76.  [default: this machine's; with --target, any]",
)
@plugin_option
def main(
    file: str,
    output: str,
    header: str | None,
    prefix: str,
    triple: str | None,
    cpu: str | None,
    plugins: tuple[str, ...],
) -> int:
    """Compile FILE (or standard input) into an object that needs no Python.

    Each public function @NAME is exported as _mlir_ciface_NAME. For fast code, tile first:

    \b
      pyopt --optimize-for-cpu model.mlir | pyopt-compile -o model.o --header model.h
      cc main.c model.o -lm -lpthread
    """
    from pyopt.cli.files import are_distinct, check_output, read_input, write_files
    from pyopt.cli.plugins import load_plugins
    from pyopt.syntax.parser import parse_source

    try:
        from pyopt.cli import objects
    except ImportError as error:
        raise CommandError(str(error)) from None

    names = [name for name in (output, header) if name is not None]
    for name in names:
        check_output(name)
    if not are_distinct([file, *names]) or output == header == "-":
        raise CommandError("the input, the object and the header each need a file of their own")
    target = objects.choose_target(triple, cpu)
    load_plugins(plugins)
    module = parse_source(read_input(file), allow_unregistered=True)
    code, declarations = objects.compile_in_child(module, target, prefix)
    if output.endswith(".so"):
        code = objects.link_shared(code)
    contents = [memoryview(code)], [memoryview(declarations.encode(errors="replace"))]
    write_files(zip(names, contents, strict=False))
    return 0
