"""Runs a command, and prints its output and then its exit status."""

import subprocess
import sys

print("status", subprocess.run(sys.argv[1:], stderr=subprocess.STDOUT).returncode)
