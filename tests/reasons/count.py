"""Runs a command, and lists the reasons to decline that it does not reach.

python tests/reasons/count.py make test
"""

import ast
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LOG = ROOT / "build" / "reasons.txt"  # which sitecustomize.py appends to


def reasons():
    """The file and line of each `raise Decline(...)` and `raise NoMatch(...)`, and its text."""
    for path in sorted((ROOT / "pyopt").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Raise(exc=ast.Call(func=ast.Name(id="Decline" | "NoMatch"))):
                    yield f"{path}:{node.exc.lineno}", ast.unparse(node.exc)


def main():
    if command := sys.argv[1:]:  # without one, the last run is listed again
        LOG.parent.mkdir(exist_ok=True)
        LOG.write_text("")
        subprocess.run(command, env=os.environ | {"PYTHONPATH": f"{HERE}{os.pathsep}{ROOT}"})
    reached, every = set(LOG.read_text().splitlines()), dict(reasons())
    for place, reason in every.items():
        if place not in reached:
            print(f"{os.path.relpath(place)}: {reason}")
    count = len(reached & every.keys())
    print(f"{count} of {len(every)} reasons to decline are reached ({count / len(every):.0%})")


if __name__ == "__main__":
    main()
