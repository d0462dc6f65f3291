"""The `bench` study: engine throughput, with a checksum that detects changed results."""

import hashlib
import platform
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import product
from pathlib import Path
from time import perf_counter
from typing import Annotated, Any

import joblib
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sim.compiler import CompiledScenario, compile_scenario
from sim.content import Scenario, load
from sim.results.display_mixin import Displayable
from sim.runner.chunk import CancellationToken, run_chunk, warm_up_engine
from sim.runner.parallel import Job, WorkerPool
from sim.runner.progress import Progress, print_compile_notice
from sim.studies.bench import python_baseline as baseline
from sim.studies.bench.rows import TimingRow

SCENARIO_DIRECTORY = Path(__file__).with_name("scenarios")
SEED = 1
PRIMARY_CASE = "goblin-ambush"
# The counts are fixed so that signatures are reproducible. For first-week the unit is campaigns.
BATTLE_COUNTS = {PRIMARY_CASE: 25_000, "boss": 4_000, "horde": 1_500, "first-week": 1_000}
SWEEP_AXES = {
    "foes.goblin.hp": range(3, 13),
    "foes.goblin.count": range(3, 11),
    "rules.reserve_cap": (0, 6, 12),
}
CELL_BATTLES = 200
REPEAT_COUNT = 10
BASELINE_BATTLES = 100_000


@dataclass(frozen=True, eq=False)
class BenchResult(Displayable):
    """Result of `bench`.

    Attributes:
        table: One row per case. The first is goblin-ambush on one core.
        machine: Processor, core count and software versions.
        cell_seconds: Mean time to set up one sweep cell; None without `suite`.
    """

    study = "bench"

    table: Annotated[pd.DataFrame, TimingRow]
    machine: str
    cell_seconds: float | None = None

    @property
    def turns_per_second(self) -> float:
        return float(self.table["turns_per_second"].iloc[0])

    @property
    def signature(self) -> str:
        return str(self.table["signature"].iloc[0])

    def to_json(self) -> dict[str, Any]:
        return {
            "study": "bench",
            "turns_per_second": self.turns_per_second,
            "signature": self.signature,
            "machine": self.machine,
            "cell_seconds": self.cell_seconds,
            "cases": self.table.to_dict("records"),
        }

    def __repr__(self) -> str:
        return f"<BenchResult: {self.turns_per_second:,.0f} turns a second, signature {self.signature}>"


def bench(suite: bool = False) -> BenchResult:
    """Time goblin-ambush on one core and report the fastest of ten runs.

    Loading and compilation are not timed. The scenarios are fixed copies, so edits to the bundled
    scenarios do not affect the benchmark.

    Args:
        suite: Also time two cores, larger battles, a campaign, a sweep and a pure-Python baseline.

    Returns:
        A `BenchResult` with the throughput and result checksum of each case.
    """
    warm_up_engine(print_compile_notice)
    scenario = load_bench_scenario(PRIMARY_CASE)
    time_primary_case = partial(_measure_best_time, PRIMARY_CASE, compile_scenario(scenario))
    if not suite:
        return BenchResult(TimingRow.to_table([time_primary_case()]), _describe_machine())
    setup_seconds: list[float] = []
    timings = [
        time_primary_case(),
        time_primary_case(cores=2),
        *(
            _measure_best_time(name, compile_scenario(load_bench_scenario(name)))
            for name in BATTLE_COUNTS
            if name != PRIMARY_CASE
        ),
        _time_case("sweep", _iter_sweep_cells(scenario, setup_seconds), CELL_BATTLES),
        _time_case(
            "baseline: engine", [compile_scenario(load(baseline.CORRIDOR_SCENARIO))], BASELINE_BATTLES
        ),
        _time_python_baseline(),
    ]
    return BenchResult(TimingRow.to_table(timings), _describe_machine(), float(np.mean(setup_seconds)))


def load_bench_scenario(name: str) -> Scenario:
    """Load the benchmark's own copy of the scenario `name`, a key of `BATTLE_COUNTS`."""
    return load(SCENARIO_DIRECTORY / f"{name}.yaml")


def _run_chunk(
    compiled: CompiledScenario, first_index: int, count: int, cancellation_token: CancellationToken
) -> list[NDArray[np.int64]]:
    return [run_chunk(compiled, SEED, first_index, count, cancellation_token).rows]


def _time_case(
    case: str, compiled_scenarios: Iterable[CompiledScenario], battles_per_scenario: int, cores: int = 1
) -> TimingRow:
    """Time `compiled_scenarios` on the worker pool that the studies use, so its overhead is included."""
    jobs: list[tuple[CompiledScenario, Job[Any]]] = []

    def create_job(compiled: CompiledScenario) -> Job[Any]:
        jobs.append(
            (compiled, Job(run_chunk=partial(_run_chunk, compiled), target_count=battles_per_scenario))
        )
        return jobs[-1][1]

    with joblib.parallel_config(backend="threading"):
        start_time = perf_counter()
        WorkerPool(cores, Progress(False)).run_jobs(
            map(create_job, compiled_scenarios), lambda job: None, battles_per_scenario
        )
        seconds = perf_counter() - start_time
    rows = np.concatenate([chunk for _, job in jobs for chunk in job.summary])
    battle_count, turn_count = (
        int(rows[:, jobs[0][0].columns.index(name)].sum()) for name in ("battles", "turns")
    )
    return TimingRow(
        case=case,
        cores=cores,
        battles=battle_count,
        turns=turn_count,
        seconds=seconds,
        turns_per_second=turn_count / seconds,
        signature=compute_signature(rows),
    )


def _measure_best_time(case: str, compiled: CompiledScenario, cores: int = 1) -> TimingRow:
    """Return the fastest of `REPEAT_COUNT` timings, since background load can only add time."""
    return min(
        (_time_case(case, [compiled], BATTLE_COUNTS[case], cores) for _ in range(REPEAT_COUNT)),
        key=lambda timing: timing.seconds,
    )


def _iter_sweep_cells(scenario: Scenario, setup_seconds: list[float]) -> Iterator[CompiledScenario]:
    """Yield each compiled cell of `SWEEP_AXES`, appending its setup time to `setup_seconds`."""
    for values in product(*SWEEP_AXES.values()):
        start_time = perf_counter()
        compiled = compile_scenario(scenario.set(dict(zip(SWEEP_AXES, values, strict=True))))
        setup_seconds.append(perf_counter() - start_time)
        yield compiled


def _time_python_baseline() -> TimingRow:
    """Time `BASELINE_BATTLES` battles of the pure-Python baseline on one core."""
    start_time = perf_counter()
    rows = baseline.simulate_battles(SEED, BASELINE_BATTLES)
    seconds = perf_counter() - start_time
    turn_count = sum(row.turns for row in rows)
    return TimingRow(
        case="baseline: Python",
        cores=1,
        battles=len(rows),
        turns=turn_count,
        seconds=seconds,
        turns_per_second=turn_count / seconds,
        signature=compute_signature(rows),
    )


def compute_signature(rows: Any) -> str:
    """Return the first 12 hex digits of the SHA-256 of `rows` as little-endian int64."""
    return hashlib.sha256(np.asarray(rows, "<i8").tobytes()).hexdigest()[:12]


def _describe_machine() -> str:
    software = f"{platform.system()}, Python {platform.python_version()}, numba {version('numba')}"
    return f"{_get_processor_name()} × {joblib.cpu_count()}, {software}"


def _get_processor_name() -> str:
    """Return the CPU model, from /proc/cpuinfo on Linux, where `platform` does not report it."""
    cpuinfo_path = Path("/proc/cpuinfo")
    for line in cpuinfo_path.read_text(errors="replace").splitlines() if cpuinfo_path.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
