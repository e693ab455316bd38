"""The command as a process: files, pipes, signals, terminals and its cache."""

import os
import pty
import re
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from pyopt.cli.arguments import split_words

PYOPT = [sys.executable, "-m", "pyopt"]
VALID = b"func.func private @f()\n"
PRINTED = b"module {\n  func.func private @f()\n}\n\n"
INVALID = b"nonsense\n"
WEIGHTS = (
    b"%w = arith.constant dense_resource<w> : tensor<4500000xi8>\n"
    b'{-# dialect_resources: {builtin: {w: "0x04000000' + b"0123456789" * 900_000 + b'"}} #-}\n'
)
COLOUR = re.compile(rb"\x1b\[[\d;]*m")

# A pass that lasts until the test ends it.
WAITING_PASS = """
import os
from pyopt.passes import Pass

class Wait(Pass, name="wait"):
    def run(self, root):
        print("ready", flush=True)
        os.read(0, 1)
"""


def run(*arguments, text=VALID, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([*PYOPT, *arguments], input=text, env=os.environ | (env or {}), **options)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "file.mlir"
    path.write_bytes(VALID)
    return path


@pytest.fixture
def waiting(tmp_path, file):
    (tmp_path / "wait.py").write_text(WAITING_PASS)
    return [file, "--load-pass-plugin", tmp_path / "wait.py", "--wait"]


# Output.


def test_output_may_be_the_input_and_keeps_its_mode(file):
    file.chmod(0o640)
    assert run(file, "-o", file).returncode == 0
    assert file.read_bytes() == PRINTED
    assert file.stat().st_mode & 0o777 == 0o640
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("text", [INVALID, VALID + b"// -----\n" + INVALID])
def test_failure_leaves_the_output_alone(file, text):
    assert run("--split-input-file", "-o", file, text=text).returncode == 1
    assert file.read_bytes() == VALID


def test_failed_write_leaves_the_output_alone(file):
    done = run("-o", file, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8)))
    assert done.returncode == 1
    assert b"cannot write output file" in done.stderr
    assert file.read_bytes() == VALID
    assert list(file.parent.iterdir()) == [file]


def test_output_goes_through_a_link(file):
    link = file.with_name("link")
    link.symlink_to(file)
    run("-o", link)
    assert link.is_symlink()
    assert file.read_bytes() == PRINTED


def test_output_to_a_named_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen(["cat", tmp_path / "pipe"], stdout=subprocess.PIPE) as reader:
        assert run("-o", tmp_path / "pipe").returncode == 0
        assert reader.stdout.read() == PRINTED


def test_output_to_dev_stdout_appends_where_the_shell_would(file):
    with file.open("ab") as stream:
        run("-o", "/dev/stdout", stdout=stream)
    assert file.read_bytes() == VALID + PRINTED


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [[], ["-o", "/dev/full"], ["--help"]])
def test_full_disk(arguments):
    with open("/dev/full", "wb") as full:
        done = run(*arguments, stdout=full)
    assert done.returncode == 1
    assert re.fullmatch(rb"pyopt: cannot write .*: No space left on device\n", done.stderr)


# Signals.


def test_closed_pipe_ends_the_run_silently():
    reading, writing = os.pipe()
    os.close(reading)
    done = run(stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


def test_interrupt_shows_no_traceback_and_keeps_the_output(waiting, file):
    with subprocess.Popen(
        [*PYOPT, *waiting, "-o", file],
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
        assert process.stderr.read() == b""
    assert file.read_bytes() == VALID


# Terminals.


class Terminal:
    def __init__(self, descriptor):
        self.descriptor = descriptor
        self.shown = b""

    def read(self, until=None):
        with suppress(OSError):  # the other end has closed
            while not (until and until in self.shown) and (more := os.read(self.descriptor, 4096)):
                self.shown += more
        return self.shown.replace(b"\r\n", b"\n")

    def type(self, keys):
        os.write(self.descriptor, keys)


@contextmanager
def at_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen([*PYOPT, *arguments], env=env, **streams):
        os.close(theirs)
        try:
            yield Terminal(ours)
        finally:
            os.close(ours)


@pytest.mark.parametrize("flags", [[], ["--help"], ["-p", "func.func(cse)"], ["--cse", "--diff"]])
def test_colour_changes_nothing_else(file, flags):
    with at_terminal(file, *flags) as terminal:
        coloured = terminal.read()
    with at_terminal(file, *flags, NO_COLOR="1") as terminal:
        plain = terminal.read()
    assert COLOUR.search(coloured)
    assert b"\x1b" not in plain
    assert COLOUR.sub(b"", coloured).rpartition(b"\x1b[2K")[2] == plain  # less any progress


def test_colour_can_be_forced_in_a_pipe():
    assert COLOUR.subn(b"", run("--color").stdout) == (PRINTED, 6)


def test_says_that_it_waits_for_stdin():
    with at_terminal(NO_COLOR="1") as terminal:
        assert b"waiting for input" in terminal.read(until=b"usage")
        terminal.type(VALID + b"\x04")
        assert terminal.read().endswith(PRINTED)


def test_progress_appears_and_is_erased(waiting):
    with at_terminal(*waiting) as terminal:
        assert b"running wait" in terminal.read(until=b"running wait")
        terminal.type(b"\n")
        assert COLOUR.sub(b"", terminal.read()).endswith(b"\x1b[2K" + PRINTED)


# Start-up.


def test_plain_run_imports_only_what_it_needs():
    text = b"func.func private @f() attributes {map = affine_map<(i) -> (i + 1)>}"
    report = run(text=text, env={"PYTHONVERBOSE": "1"}).stderr.decode()
    imported = set(re.findall(r"^import '([\w.]+)'", report, re.M))
    assert "pyopt.dialects.func" in imported
    assert not imported & {"rich", "numpy", "importlib.metadata", "concurrent.futures"}
    assert not imported & {"pyopt.rewrite", "pyopt.dialects.linalg", "pyopt.dialects.affine"}
    assert not any(name.startswith("pyopt.passes.catalog.") for name in imported)


def test_the_input_may_be_emptied_once_printing_has_begun(file):
    file.write_bytes(WEIGHTS)
    with subprocess.Popen([*PYOPT, file], stdout=subprocess.PIPE) as process:
        first = process.stdout.read(1)
        file.write_bytes(b"")
        assert first + process.stdout.read() == run(text=WEIGHTS).stdout


def test_results_are_written_all_or_none(file, tmp_path):
    file.write_text("""func.func @f(%a: i8, %b: tensor<900xi8>) -> (i8, tensor<900xi8>) {
      return %a, %b : i8, tensor<900xi8>
    }""")
    done = subprocess.run(
        [Path(sys.executable).with_name("pyopt-run"), file, "--output=a", "--output=b"],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    assert b"cannot write output file 'b'" in done.stderr
    assert list(tmp_path.iterdir()) == [file]


def test_weights_survive_being_overwritten_in_place(file):
    file.write_bytes(WEIGHTS)
    with file.open("r+b") as same:
        assert run(file, stdout=same).returncode == 0
    assert file.read_bytes() == run(text=WEIGHTS).stdout


def test_cache_is_repaired(tmp_path):
    env = {"XDG_CACHE_HOME": str(tmp_path)}
    run(env=env)
    [cache] = (tmp_path / "pyopt").iterdir()
    damaged = cache.read_bytes().replace(b"SYMBOL", b"SYMBAL")
    cache.write_bytes(damaged)
    done = run(env=env)
    assert (done.stdout, done.stderr) == (PRINTED, b"")
    assert cache.read_bytes() != damaged


def test_cache_may_be_unwritable(file):
    done = run(env={"XDG_CACHE_HOME": str(file)})
    assert (done.stdout, done.stderr) == (PRINTED, b"")


# Installed plugins.


@pytest.fixture
def installed(tmp_path):
    (tmp_path / "demo-1.dist-info").mkdir()
    (tmp_path / "demo-1.dist-info/METADATA").write_text("Name: demo\nVersion: 1\n")
    entry_points = "[pyopt.plugins]\ndemo = plugin\nbroken = no_such_module\n"
    (tmp_path / "demo-1.dist-info/entry_points.txt").write_text(entry_points)
    folders = [tmp_path, Path(__file__).parents[1] / "Driver/Inputs", *sys.path]
    return {"PYTHONPATH": os.pathsep.join(map(str, folders))}


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (["--find-squares"], VALID),
        (["-p", "builtin.module(func.func(find-squares))"], VALID),
        ([], b'%0 = "demo.square"(%0) : (i8) -> i8'),
    ],
)
def test_unknown_name_loads_installed_plugins(installed, flags, text):
    done = run(*flags, text=text, env=installed)
    assert done.returncode == 0
    assert b"warning: cannot load the plugin 'broken = no_such_module'" in done.stderr


def test_installed_plugins_are_listed_but_otherwise_left_alone(installed):
    assert b"--find-squares" in run("--list-passes", env=installed).stdout
    assert run("--canonicalize", env=installed).stderr == b""


def test_a_loop_of_links_is_no_place_for_the_output(tmp_path):
    (tmp_path / "a").symlink_to("b")
    (tmp_path / "b").symlink_to("a")
    done = run("-o", "a", cwd=tmp_path)
    assert done.returncode == 1
    assert b"cannot open output file 'a': Too many levels" in done.stderr


def test_a_trailing_slash_makes_no_file(tmp_path):
    done = run("-o", "new/", cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_in_mid_write_leaves_the_old_file_alone(file, number):
    program = f"""
import signal
from pyopt.cli.files import write_file
from pyopt.cli.process import run_command

def pieces():
    yield b"half"
    signal.raise_signal({int(number)})

signal.signal({int(number)}, signal.SIG_DFL)
run_command("pyopt", lambda: write_file({str(file)!r}, pieces()))
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == -number
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], VALID)


def test_control_characters_never_reach_the_terminal():
    text = rb"""func.func @"a\1B[31m"() {
      %f = arith.constant false
      cf.assert %f, "\1B[2Jboom" loc("\1B[1m\0A.py":1:1)
      return
    }"""
    checked = run("--cse", "--check-semantics", "--diff", text=text).stderr
    assert b"a\\1B[31m" in checked
    assert b"\\1B[1m\\0A.py:1:1" in checked
    assert b"\x1b" not in checked + run(text=b"nonsense // \x1b[2J\n").stderr


def test_windows_paths_in_a_file_of_arguments():
    assert split_words(r'C:\in.mlir -o "D:\a b"', is_windows=True) == [
        r"C:\in.mlir",
        "-o",
        r"D:\a b",
    ]


def test_a_relative_cache_folder_is_ignored(tmp_path):
    assert run(env={"XDG_CACHE_HOME": "cache"}, cwd=tmp_path).stdout == PRINTED
    assert not list(tmp_path.iterdir())
