"""Helpers shared by the tests of the studies."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from sim.compiler import driver
from sim.content import load
from sim.content.yaml_patch import to_standalone_data

ROOT = Path(__file__).parents[2]
CASES_DIRECTORY = ROOT / "tests" / "cases"
EXACT_RESULTS = json.loads((CASES_DIRECTORY / "expected.json").read_text(encoding="utf-8"))


def load_case(name, overrides=None):
    return load(CASES_DIRECTORY / f"{name}.yaml").set(overrides or {})


def flatten_overrides(scenario):
    """Return `scenario` with its overrides inlined, so that repeated studies skip checking each override."""
    return load(to_standalone_data(scenario))


def get_exact_mean(name, metric, overrides=None):
    """Return the true mean of `metric` in the case `name`, computed by enumerating every die roll."""
    [entry] = [
        candidate
        for candidate in EXACT_RESULTS
        if (candidate["file"], candidate["set"]) == (f"{name}.yaml", overrides or {})
    ]
    return entry["expect"][metric]["mean"]


def is_within_tolerance(estimate, expected):
    """Return whether `estimate` is within about 4.5 standard errors of `expected`."""
    return abs(estimate.value - expected) <= 2.3 * estimate.error + 1e-9


def get_cautions(result):
    return {(caution.kind, caution.subject) for caution in result.cautions}


def patch_training_budget():
    """Return a patch that replaces the bundled training budget with a very small one."""
    get_original_budget, bundled_budget = (
        driver.get_training_budget,
        load_case("duel").library.policies["trained"].training,
    )

    def get_reduced_budget(*arguments):
        budget = get_original_budget(*arguments)
        return 0.05 if budget == bundled_budget else budget

    return patch.object(driver, "get_training_budget", get_reduced_budget)


@contextmanager
def spawn_python(*arguments, **environment):
    """Yield a Python subprocess, and kill it on exit."""
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, timeout_seconds=240):
    """Poll `condition` until it is true. The default timeout allows for compiling the engine."""
    deadline = time.monotonic() + timeout_seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
