"""The `monstroboy` command. Each subcommand is a thin wrapper over the public function of the same name."""

import gc
import os
import sys

from sim.cli_common import console
lazy from sim.cli.app import run_command_line


def main() -> None:
    # Both reduce startup time: imports allocate many objects but no garbage, and BLAS threads are never used.
    gc.set_threshold(50_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    console.silence_library_warnings()
    with console.handle_process_errors():
        exit_code = run_command_line(sys.argv[1:])
        gc.freeze()  # skip the garbage collection pass at exit
        sys.exit(exit_code)
