"""A script that stands in for FileCheck, and notes what it is asked to check."""

import argparse
import json
import os
import sys
from pathlib import Path


def record(test: str, log: str, words: list[str]) -> int:
    parser = argparse.ArgumentParser("FileCheck", allow_abbrev=False, add_help=False)
    names = "--check-prefix", "-check-prefix", "--check-prefixes", "-check-prefixes"
    parser.add_argument(*names, dest="prefixes", action="append")
    parser.add_argument("--input-file", "-input-file", default="-")
    options, others = parser.parse_known_args(words)
    is_piped = options.input_file == "-"
    text = sys.stdin.buffer.read() if is_piped else Path(options.input_file).read_bytes()
    if "PYOPT_MUST_FAIL" in os.environ:  # under `not`, no checks can be derived from the text
        return 1
    if os.path.realpath(test) in map(os.path.realpath, others):
        prefixes = ",".join(options.prefixes or ["CHECK"]).split(",")
        call = int(os.environ["PYOPT_RUN_LINE"]), prefixes, text.decode(errors="surrogateescape")
        with open(log, "a") as file:
            print(json.dumps(call), file=file)
    return 0


if __name__ == "__main__":
    sys.exit(record(sys.argv[1], sys.argv[2], sys.argv[3:]))
