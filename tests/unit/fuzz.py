"""Tries new random programs and orders of passes until the time is up, and saves what fails.

Each failure is a file NAME.mlir that starts with its flags, and its inputs in NAME.npz.
"""

import argparse
import re
import signal
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
from pass_needs import FLAGS, PASSES, candidates, name_of, switched
from programs import generate
from trials import FREEING, Refusal, Trial

from pyopt.interpreter import Fault

CPU_SECONDS = 60  # for one program, after which it is taken to hang
ANYWHERE = [flag for flag in FLAGS if ".llvm." not in PASSES[name_of(flag)].__module__]


def plan(seed):
    """A program that suits some pass, and flags that have that pass among others."""
    random = Random(seed)

    def vary(flag):
        return random.choice([flag, random.choice([flag, *switched(flag)])])

    def any_flags():
        pool = [*ANYWHERE, *["canonicalize"] * 10]
        return list(map(vary, random.choices(pool, k=random.randrange(4))))

    flag = random.choice([*FLAGS, *["transform-interpreter"] * 30])  # it stands for many rewrites
    steps, preparation = random.choice(candidates(flag))
    program = generate(seed, random.choice([steps, steps, ""]))
    if flag not in ANYWHERE:
        return program, [*preparation, vary(flag)]
    return program, [*any_flags(), *preparation, vary(flag), *any_flags()]


def attempt(seed):
    """Gives a verdict, and what went wrong if it is "failed"."""
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    program, flags = plan(seed)
    try:
        try:
            trial = Trial(program)
        except Fault:
            return "undefined", ""
        trial.check_every_way()
        for flag in flags:
            if flag.startswith(FREEING) and "tensor<" in trial.text:
                continue  # these need a program that is bufferized
            with suppress(Refusal):
                if (later := trial.then(flag)).text != trial.text:
                    (trial := later).check()
        if trial.flags:
            trial.check_every_way()
    except (AssertionError, Refusal) as failure:
        return "failed", str(failure).removesuffix(program.text) or traceback.format_exc()
    except Exception:
        return "failed", traceback.format_exc()
    return "passed", ""


def save(seed, problem, folder):
    program, flags = plan(seed)
    planned = " ".join(f"'--{each}'" for each in flags)
    head = re.sub(r"(?m)^", "// ", f"Flags: {planned}\n{problem.strip()}")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{seed}.mlir").write_text(f"{head}\n{program.text}")
    np.savez(folder / f"{seed}.npz", *program.inputs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="0 tries just the first seed")
    parser.add_argument("--seed", type=int, default=int(time.time()) * 1000, help="the first one")
    parser.add_argument("--save", type=Path, default=Path("build/fuzz"), metavar="FOLDER")
    options = parser.parse_args()
    end, verdicts = time.monotonic() + 60 * options.minutes, Counter()
    worker = ProcessPoolExecutor(1)  # so that a crash or a hang ends only one attempt
    for seed in count(options.seed):
        try:
            verdict, problem = worker.submit(attempt, seed).result()
        except BrokenProcessPool:
            verdict, problem, worker = "failed", "it crashes or hangs", ProcessPoolExecutor(1)
        verdicts[verdict] += 1
        if problem:
            save(seed, problem, options.save)
            print(f"{options.save / str(seed)}.mlir: {problem.splitlines()[0]}", flush=True)
        is_broken = verdicts["failed"] == 20 and not verdicts["passed"]
        if is_broken or time.monotonic() > end:
            break
    print(f"seeds {options.seed} to {seed}:", ", ".join(f"{n} {v}" for v, n in verdicts.items()))
    return bool(verdicts["failed"])


if __name__ == "__main__":
    raise SystemExit(main())
