"""Temporary copies of the project that a test can edit or corrupt."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def copy_project(directory: Path, *extras: str) -> Path:
    """Copy the package, its content and `extras` into `directory`, without compiled code."""
    for name in ("sim", "scenarios", "policies", *extras):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, directory / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, directory / name)
    return directory


def start_script(project, script, **environment):
    """Start Python on `script` in `project`, with the extra variables in `environment`."""
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    return subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=project,
        env=inherited | {"PYTHONPATH": str(project), "PYTHONDONTWRITEBYTECODE": "1"} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def wait_for_output(process):
    """Wait for `process`, assert that it succeeded, and return (stdout, stderr)."""
    stdout, stderr = process.communicate()
    assert process.returncode == 0, stdout + stderr
    return stdout, stderr
