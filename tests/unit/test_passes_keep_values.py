"""Every pass fires on random programs, and keeps their values. `fuzz.py` does the same for long."""

from contextlib import suppress
from itertools import cycle

import pytest
from pass_needs import FLAGS, OBSERVERS, candidates, switched
from programs import STEPS
from trials import Refusal, prepared

FIRINGS = 3  # how many programs are checked for each flag
TRIES = 120  # so many that a pass which changes one program in ten is all but sure to fire


@pytest.mark.parametrize("step", STEPS)
def test_interpreter_machine_code_and_leak_check_agree(step):
    prepared(0, step).check_every_way()


@pytest.mark.parametrize("flag", FLAGS)
def test_pass_fires_and_keeps_values(flag):
    fired, switches = 0, switched(flag)
    for seed, (steps, preparation) in zip(range(TRIES), cycle(candidates(flag))):
        with suppress(Refusal):
            before = prepared(seed // len(candidates(flag)), steps, preparation)
            if not before.is_rewritten_in(after := before.then(flag)):
                continue
            after.check()
            for other in switches[fired::FIRINGS]:
                with suppress(Refusal):
                    if (variant := before.then(other)).text not in (before.text, after.text):
                        variant.check()
            if (fired := fired + 1) == FIRINGS:
                break
    print(f"{flag} changes {fired} of {seed + 1} programs")
    assert fired, "it changes no program: say what it needs in pass_needs.py"


@pytest.mark.parametrize("name", sorted(OBSERVERS))
def test_observer_changes_nothing(name):
    before = prepared(0, "", ("lower-to-llvm",))
    assert before.then(name).text == before.text
