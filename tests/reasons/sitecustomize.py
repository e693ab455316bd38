"""Notes each line at which a `Decline` is made. `count.py` has every Python process load this.

It imports nothing of pyopt's, since tests check what a run imports.
"""

import os
import sys
from importlib.machinery import SourceFileLoader

LOG = os.path.join(os.path.dirname(__file__), "..", "..", "build", "reasons.txt")
seen = set()
load = SourceFileLoader.exec_module


def note(decline, *reason):
    caller = sys._getframe(1)
    if (place := f"{caller.f_code.co_filename}:{caller.f_lineno}") not in seen:
        seen.add(place)
        with open(LOG, "a") as log:
            print(place, file=log)


def load_and_watch(loader, module):
    load(loader, module)
    if module.__name__ == "pyopt.rewrite.patterns":
        module.Decline.__init__ = note


SourceFileLoader.exec_module = load_and_watch
