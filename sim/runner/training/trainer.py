"""Load value-network weights from the disk cache, or train them on local threads or on a cluster."""

import sys
import threading
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from typing import Any

from sim.compiler import CompiledScenario, compile_scenario
from sim.content import Scenario
from sim.runner.chunk import CancellationToken, warm_up_engine
from sim.runner.parallel import Job, WorkerPool
from sim.runner.progress import Progress, print_compile_notice
from sim.runner.training import weights_cache
from sim.runner.training.loop import MILLION, train_network
from sim.runner.training.spec import TrainingResult, TrainingSpec

# Per machine. A run maps 140 MB, and 75 MB more per thread (up to 8), which Windows commits in full.
MAX_CONCURRENT_TRAININGS = 1 if sys.platform == "win32" else 4


class Trainer:
    """Provides training results, using an in-memory cache and the disk cache."""

    def __init__(self, jobs: int | None = None, progress: bool | None = None) -> None:
        self._workers, self._progress = WorkerPool(jobs, Progress(False)), progress
        self._results_by_key: dict[str, TrainingResult] = {}  # for an unwritable disk cache

    @property
    def batch_size(self) -> int:
        """Number of specs per `load_or_train` call that keeps all workers busy."""
        return max(6, 2 * self._workers.worker_count)

    def load_or_train(self, specs: Sequence[TrainingSpec]) -> list[TrainingResult]:
        """Return the result for each of `specs`, training those that are not cached."""
        cached_results = {
            spec.cache_key: self._results_by_key.get(spec.cache_key) or weights_cache.load_weights(spec)
            for spec in specs
        }
        self._results_by_key = {key: result for key, result in cached_results.items() if result} | dict(
            list(self._results_by_key.items())[:64]
        )
        if missing := list(
            {spec.cache_key: spec for spec in specs if not cached_results[spec.cache_key]}.values()
        ):
            warm_up_engine(print_compile_notice)
            progress_bar = Progress(self._progress, "simulated_actions")
            progress_bar.add_to_total(sum(int(spec.compiled.training_budget * MILLION) for spec in missing))
            try:
                (self._train_locally if self._workers.is_local else self._train_remotely)(
                    missing, progress_bar
                )
            finally:
                progress_bar.close()
        return [self._results_by_key[spec.cache_key] for spec in specs]

    def _store_result(self, spec: TrainingSpec, result: TrainingResult) -> None:
        self._results_by_key[spec.cache_key] = result
        weights_cache.save_weights(spec, result)

    def _train_locally(self, specs: Collection[TrainingSpec], progress_bar: Progress) -> None:
        """Train `specs` on one shared thread pool. Coordinator threads only submit work and wait for it."""
        cancellation, lock = CancellationToken(), threading.Lock()

        def report_progress(count: int) -> None:
            with lock:
                progress_bar.advance(count)

        def run_training(spec: TrainingSpec) -> None:
            self._store_result(spec, train_network(spec, executor, cancellation, report_progress))

        with (
            ThreadPoolExecutor(self._workers.worker_count) as executor,
            ThreadPoolExecutor(MAX_CONCURRENT_TRAININGS) as coordinators,
        ):
            try:
                for future in [coordinators.submit(run_training, spec) for spec in specs]:
                    while wait([future], 0.2).not_done:  # on Windows, Ctrl-C cannot interrupt a wait
                        pass
                    future.result()
            except BaseException:
                cancellation.set()
                coordinators.shutdown(wait=False, cancel_futures=True)
                raise

    def _train_remotely(self, specs: Collection[TrainingSpec], progress_bar: Progress) -> None:
        def finish_job(job: Job[Any]) -> None:
            [(spec, result)] = job.summary
            self._store_result(spec, result)
            progress_bar.advance(int(spec.compiled.training_budget * MILLION))

        jobs: list[Job[Any]] = [
            Job(run_chunk=partial(_train_single_threaded, spec), target_count=1) for spec in specs
        ]
        self._workers.run_jobs(jobs, finish_job, len(jobs))


def compile_with_weights(
    scenario: Scenario, seed: int, precompiled: CompiledScenario | None = None
) -> CompiledScenario:
    """Return the compiled `scenario`, or `precompiled` if given, with the weights for its trained heroes.

    The weights are trained if they are not cached, always on the scenario without Python control.
    """
    compiled = precompiled or compile_scenario(scenario)
    if not compiled.training_budget:
        return compiled
    [result] = Trainer().load_or_train(
        [TrainingSpec(compile_scenario(scenario) if precompiled else compiled, seed)]
    )
    return replace(compiled, trained_weights=result.trained_weights)


def _train_single_threaded(
    spec: TrainingSpec, first_index: int, count: int, cancellation: CancellationToken
) -> list[tuple[TrainingSpec, TrainingResult]]:
    """Train `spec` on a remote worker. The signature is that of `Job.run_chunk`."""
    with ThreadPoolExecutor(1) as executor:
        return [(spec, train_network(spec, executor, cancellation, lambda spent: None))]
