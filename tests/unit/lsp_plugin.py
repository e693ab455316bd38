"""A plugin with the worst manners, for the language server's tests."""

import os
import time

import pyopt

print("This is no part of the protocol.", flush=True)


class Misbehave(pyopt.Pass, name="misbehave"):
    how: str = pyopt.option("", "hang, exit or raise")

    def run(self, root):
        {"hang": lambda: time.sleep(1000), "exit": lambda: os._exit(1)}.get(
            self.how, lambda: 1 / 0
        )()
