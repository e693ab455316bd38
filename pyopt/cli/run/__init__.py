"""The `pyopt-run` command. Only its options are here, so that `--help` needs no NumPy."""

from typing import Any

import click

from pyopt.cli.commands import command, plugin_option

_COULD_NOT_TELL = 2


@command("pyopt-run", failure=_COULD_NOT_TELL)
@click.argument("file", default="-")
@click.option(
    "--entry", metavar="NAME", help="The function to run.  [default: main, or the only one]"
)
@click.option("--input", "inputs", metavar="X.npy", multiple=True, help="Once for each argument.")
@click.option("--output", "outputs", metavar="Y.npy", multiple=True, help="Once for each result.")
@click.option("--same-as", metavar="AFTER", help="Compare with this file, on the same inputs.")
@click.option("--native", is_flag=True, help="Compile for this CPU, and run the machine code.")
@click.option(
    "--repeat",
    type=click.IntRange(1),
    metavar="N",
    help="With --native: run N times, and show the best time.",
)
@click.option(
    "--emit",
    type=click.Choice(["llvm", "asm"]),
    help="With --native: print the optimized code instead of running it.",
)
@click.option("--profile", is_flag=True, help="With --native: show the time of each kernel.")
@click.option(
    "--threads",
    type=click.IntRange(1),
    metavar="N",
    help="With --native: how many threads.  [default: OMP_NUM_THREADS, or else the cores]",
)
@click.option("--no-cache", is_flag=True, help="With --native: compile every kernel afresh.")
@click.option(
    "--check-leaks", is_flag=True, help="Fail if memory is neither freed nor returned at the end."
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="For random inputs.  [default: 0]",
)
@click.option(
    "--trials",
    type=click.IntRange(1),
    default=3,
    metavar="N",
    help="How many random inputs to compare on.  [default: 3]",
)
@click.option(
    "--rtol",
    type=click.FloatRange(0),
    metavar="X",
    help="Relative tolerance.  [default: 1e-3; below f32, 1e-2]",
)
@click.option(
    "--atol",
    type=click.FloatRange(0),
    metavar="X",
    help="Absolute tolerance.  [default: 1e-4; below f32, 1e-2]",
)
@click.option(
    "--max-steps",
    type=click.IntRange(1),
    metavar="N",
    help="Give up after so many ops.  [default: 1000000; none for a run on --input]",
)
@plugin_option
@click.option(
    "-e",
    "--e",
    "entry_point",
    metavar="NAME",
    callback=lambda context, option, name: name and name.removeprefix("="),  # of `-e=NAME`
    help="As mlir-runner: the function to run.  [default: main]",
)
@click.option(
    "--entry-point-result",
    "-entry-point-result",
    type=click.Choice(["f32", "i32", "i64", "void"]),
    help="As mlir-runner: what that function returns.  [default: f32]",
)
@click.option(
    "--shared-libs",
    "-shared-libs",
    metavar="A,B",
    multiple=True,
    help="As mlir-runner: libraries to load. Its own need not exist.",
)
@click.option(
    "-O0", "--O0", "unoptimized", is_flag=True, help="As mlir-runner: do not optimize.  [default]"
)
@click.option(
    *(f"{dashes}O{level}" for level in "123" for dashes in ("-", "--")),
    "optimized",
    is_flag=True,
    help="As mlir-runner: optimize.",
)
def main(**options: Any) -> int:
    """Run a function of FILE (or standard input) on NumPy, or as machine code.

    Without --input the inputs are random, and without --output the results are printed.

    With --same-as, results and memref arguments are compared. Integers must be equal, and floats
    within atol + rtol * |before|. What is undefined in FILE may be anything in AFTER.

    With any of mlir-runner's flags, it runs machine code and prints what mlir-runner prints.

    \b
    Exit status:
      0  it ran, or the two files agree
      1  the program faults, or the two files differ
      2  it could not be run, or there is no telling
    """
    from pyopt.cli.run.request import Request
    from pyopt.cli.run.running import carry_out  # and with it NumPy

    return carry_out(Request(**options))
