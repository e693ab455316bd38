"""Runs every example in the README and docs/.

A `console` block is a transcript, in which `...` stands for any text and a time for any other. The
`python` blocks of a page are one program; a `text` block right after one is what it prints. A block
whose first line is a comment with just a path is that file: an excerpt if the project has it, and
else written out for the blocks that follow. Every other `mlir` block must be valid. `sh` blocks set
up or measure the project, which CI does on its own. What needs PyTorch is left to `tests/torch`.
"""

import doctest
import functools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pyopt.ir.source import Source
from pyopt.ir.upstream import upstream_has
from pyopt.passes.base import pass_names
from pyopt.syntax.parser import parse_source

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n(?:\s*^```text\n(.*?)^```\n)?", re.M | re.S)
FILE_NAME = re.compile(r"(?:#|//) ([\w/.-]+\.\w+)\n")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
IMPORT = re.compile(r"^ *(?:from|import) (pyopt[\w.]*)(?: import (\([^)]*|.*))?", re.M)
LLVM_TOOL = re.compile(r"\bmlir-(?:opt|runner)-22\b")


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PYTHONUNBUFFERED": "1"}
    done = subprocess.run(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    return done.returncode, done.stdout.decode()


def assert_shows(wanted, got):
    wanted = re.sub(r"[\d.]+ ms$", "... ms", wanted, flags=re.M)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(wanted, got, flags), got


def page_case(page):
    marks = [pytest.mark.llvm] if LLVM_TOOL.search(page.read_text()) else []
    if "\n$ cc " in page.read_text() and not shutil.which("cc"):
        marks.append(pytest.mark.skip("needs a C compiler"))
    return pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", [page_case(page) for page in PAGES if page.stem != "pytorch"])
def test_examples(page, tmp_path):
    run_examples(page, tmp_path)


def run_examples(page, tmp_path, with_torch=False):
    for folder in ("examples", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    program = printed = ""
    for language, text, output in BLOCK.findall(page.read_text()):
        if named := FILE_NAME.match(text):
            name, contents = named[1], text[named.end() :]
            if (ROOT / name).is_file():
                assert contents in (ROOT / name).read_text()
            else:
                (tmp_path / name).parent.mkdir(exist_ok=True)
                (tmp_path / name).write_text(contents)
        elif language == "python":
            program, printed = program + text, printed + output
        elif language == "mlir":
            parse_source(Source(text.encode()), allow_unregistered=True)
        elif language == "console":
            for command, wanted in COMMAND.findall(text):
                if all(map(shutil.which, LLVM_TOOL.findall(command))):
                    assert_shows(wanted, run(["bash", "-c", command], tmp_path)[1])
    if program and (with_torch or "import torch" not in program):
        status, got = run([sys.executable, "-c", program], tmp_path)
        assert status == 0, got
        assert_shows(printed, got)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text())
    for file, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_passes_that_are_listed_as_missing_are():
    table = (ROOT / "docs" / "differences.md").read_text().split("| Missing passes |")[1]
    names = re.findall(r"`--([\w-]+)`", table.split("\n\n")[0])
    assert names
    assert [name for name in names if not upstream_has("passes", name)] == []
    assert not set(names) & set(pass_names())


@functools.cache
def public_names():
    """A pattern for the modules under "What is public", and the names in the docs' prose."""
    pages = [page for page in PAGES if page.name != "architecture.md"]
    prose = "".join(BLOCK.sub("", page.read_text()) for page in pages)
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", prose))))
    table = (ROOT / "docs" / "python-api.md").read_text().split("\n## ")[1]
    modules = re.findall(r"^\| `([\w.]+)`", table, re.M)
    return "|".join(modules).replace("NAME", r"\w+"), words


@pytest.mark.parametrize(
    "file", [*PAGES, *sorted((ROOT / "examples").rglob("*.py"))], ids=lambda file: file.name
)
def test_only_public_names_are_imported(file):
    modules, documented = public_names()
    for module, names in IMPORT.findall(file.read_text()):
        for name in re.findall(r"\w+", re.sub(r" as \w+", "", names)) or [""]:
            is_module = re.fullmatch(modules, f"{module}.{name}".rstrip("."))
            assert is_module or (re.fullmatch(modules, module) and name in documented), name


def test_generated_pages_are_current(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs" / "generate.py", tmp_path], check=True)
    pages = list(tmp_path.iterdir())
    assert pages
    for page in pages:
        assert page.read_text() == (ROOT / "docs" / page.name).read_text(), "run `make docs`"
