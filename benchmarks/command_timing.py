"""Measure the time and peak memory of CLI commands: python -m benchmarks.command_timing [FILTER...]

Each command runs in its own process with the engine already cached. They share an initially empty weights
cache, so a command listed twice shows its cold and warm times. Only commands that contain a FILTER are run,
if any is given. Linux and macOS only.
"""

import os
import shlex
import shutil
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from tests.studies.helpers import ROOT

# (command, remark, target seconds on two cores)
COMMANDS = [
    ("report first-week", "the first time", 75),
    ("report first-week", "again", 20),
    ("report first-week --quick", "", 20),
    ("builds goblin-ambush --hero farmael --vary weapon --vary mysteries", "726 builds", 120),
    ("builds goblin-ambush --hero zario", "2,904 builds", 120),
    ("compose goblin-ambush --target 0.8", "", 120),
    ("audit ten-fights.yaml", "", 10),
    ("audit ten-fights.yaml --against ten-fights.yaml --set monsters.goblin.hp+=1", "", 10),
    ("price goblin-ambush", "", 120),
    ("price first-week", "", 120),
]
WARM_UP_COMMAND = "run goblin-ambush -n 1"
SUCCESS_EXIT_CODES = (0, 3)  # 3 reports a negative finding, not a failure


def measure_command(command, directory):
    """Return (wall-clock seconds, CPU seconds, peak megabytes) for `command`, run in `directory`."""
    environment = os.environ | {"MONSTROBOY_CACHE": directory, "PYTHONPATH": str(ROOT)}
    arguments = [sys.executable, "-m", "sim", *shlex.split(command)]
    start_time = time.perf_counter()
    with subprocess.Popen(arguments, cwd=directory, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in SUCCESS_EXIT_CODES:
        sys.exit(f"`{command}` failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start_time, usage.ru_utime + usage.ru_stime, megabytes


def main(filters):
    print("| command | time | aim | processor time | peak memory |\n|---|--:|--:|--:|--:|")
    with TemporaryDirectory() as directory:
        shutil.copy(ROOT / "benchmarks" / "ten-fights.yaml", directory)
        measure_command(WARM_UP_COMMAND, directory)
        for command, remark, target_seconds in COMMANDS:
            if not filters or any(substring in command for substring in filters):
                seconds, cpu_seconds, megabytes = measure_command(command, directory)
                title = f"`{command}`, {remark}" if remark else f"`{command}`"
                cells = f"{seconds:.0f} s | {target_seconds} s | {cpu_seconds:.0f} s | {megabytes:.0f} MB"
                print(f"| {title} | {cells} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
