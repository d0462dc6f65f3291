"""Split jobs into chunks and run them on joblib workers.

A battle depends only on its seed and index, and a job's chunks are summed in order, so neither the worker
count nor the chunk size can change a result.
"""

import platform
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Protocol, Self

import joblib
from joblib.parallel import get_active_backend

from sim.errors import InputError
from sim.i18n.message import Message
from sim.runner.chunk import CancellationToken, warm_up_engine
from sim.runner.cluster_check import check_cluster, check_digest, compute_package_digest
from sim.runner.progress import Progress, print_compile_notice

CHUNK_SECONDS = 0.1
CHUNK_BYTES = 4_000_000
MAX_JOBS_PER_WORKER = 64  # per round; bounds the number of compiled scenarios in memory


class Addable(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


@dataclass(kw_only=True)
class Job[S: Addable]:
    """A request to run `target_count` battles from `first_index` and sum the chunk results."""

    run_chunk: Callable[
        [int, int, CancellationToken], S
    ]  # (first_index, count, cancellation); must be picklable
    target_count: int
    first_index: int = 0
    row_bytes: int = 1
    kind: str = ""  # jobs of one kind take a similar time per battle
    label: str = ""  # prefix for error messages
    get_next_target: Callable[[S, int], int] | None = None  # an unchanged target ends the job
    completed_count: int = 0
    total: S | None = None

    def add(self, count: int, summary: S) -> None:
        self.completed_count += count
        self.total = summary if self.total is None else self.total + summary

    @property
    def summary(self) -> S:
        assert self.total is not None
        return self.total


# With slots, joblib does not scatter a task to one dask worker, whose failure would lose it.
@dataclass(frozen=True, slots=True)
class _Task:
    run_chunk: Callable[[int, int, CancellationToken], Any]
    first_index: int
    count: int
    cancellation: CancellationToken
    label: str
    package_digest: str | None  # None if the task stays in this process


def _execute_task(task: _Task) -> tuple[Any, float]:
    """Run `task` on a worker. Return its result and the elapsed seconds."""
    if task.package_digest is not None:  # the worker may have joined after `check_cluster`
        check_digest(Message(t"The worker {platform.node()}"), compute_package_digest(), task.package_digest)
    start_time = time.perf_counter()
    try:
        summary = task.run_chunk(task.first_index, task.count, task.cancellation)
    except InputError as error:
        if task.label:
            raise InputError(t"{task.label}: {error}") from error
        raise
    return summary, time.perf_counter() - start_time


class WorkerPool:
    """Runs jobs on threads, or on the backend that `joblib.parallel_config` selects."""

    def __init__(self, jobs: int | None, progress: Progress) -> None:
        backend, _ = get_active_backend(prefer="threads")
        _, configured_jobs = get_active_backend()  # with `prefer`, joblib reports 1 regardless of the config
        self.worker_count: int = backend.effective_n_jobs(jobs or configured_jobs or -1)
        self.is_local = bool(getattr(backend, "supports_sharedmem", False))
        self._package_digest = None if self.is_local else compute_package_digest()
        if (dask_client := getattr(backend, "client", None)) is not None:
            check_cluster(dask_client)
        self._progress = progress
        self._chunk_sizes: dict[str, int] = {}

    def run_jobs[S: Addable](
        self,
        jobs: Iterable[Job[S]],
        on_finished: Callable[[Job[S]], None],
        expected_count: int,
        *,
        in_calling_thread: bool = False,
    ) -> None:
        """Run `jobs`, consuming the iterable lazily as workers become available.

        Args:
            on_finished: Called with each completed job.
            expected_count: Sum of the jobs' initial targets, for the progress bar.
            in_calling_thread: Run sequentially in this thread, as user-supplied policies require.
        """
        warm_up_engine(print_compile_notice)
        self._progress.add_to_total(expected_count)
        pending_jobs = iter(jobs)
        unfinished: list[Job[S]] = []
        while True:
            next_jobs = list(islice(pending_jobs, 1))
            if not next_jobs and not unfinished:
                return
            capacity = max(0, MAX_JOBS_PER_WORKER * self.worker_count - len(unfinished))
            unfinished = self._run_round(
                chain(unfinished, next_jobs, islice(pending_jobs, capacity)), on_finished, in_calling_thread
            )

    def _run_round[S: Addable](
        self, jobs: Iterable[Job[S]], on_finished: Callable[[Job[S]], None], in_calling_thread: bool
    ) -> list[Job[S]]:
        """Run each job to its target, and return the jobs that then raised their target."""
        cancellation = CancellationToken()
        in_flight: deque[tuple[Job[S], int]] = deque()
        unfinished: list[Job[S]] = []
        results = None
        try:
            results = self._create_executor(in_calling_thread)(
                self._iter_tasks(jobs, in_flight, cancellation)
            )
            for summary, seconds in results:
                job, count = in_flight.popleft()
                job.add(count, summary)
                self._update_chunk_size(job.kind, count, seconds)
                self._progress.advance(count)
                if job.completed_count == job.target_count:
                    (unfinished.append if self._extend_target(job) else on_finished)(job)
        except BaseException as error:
            cancellation.set()
            if results is not None:
                results.throw(error)  # makes joblib discard its queue without a warning
            raise
        return unfinished

    def _create_executor(self, in_calling_thread: bool) -> Any:
        """Return a `joblib.Parallel` that yields results in order, sequential if `in_calling_thread`."""
        if in_calling_thread:
            return joblib.Parallel(backend="sequential", return_as="generator")
        # With n_jobs=1, joblib would run in this thread, where compiled code blocks Ctrl-C.
        # Two threads that receive one chunk at a time still use only one core.
        pre_dispatch = 1 if self.worker_count == 1 else 2 * self.worker_count
        return joblib.Parallel(
            max(2, self.worker_count),
            prefer="threads",
            return_as="generator",
            batch_size=1,
            pre_dispatch=pre_dispatch,
        )

    def _iter_tasks[S: Addable](
        self, jobs: Iterable[Job[S]], in_flight: deque[tuple[Job[S], int]], cancellation: CancellationToken
    ) -> Iterator[Any]:
        """Yield a joblib task per chunk, and append its (job, count) to `in_flight`."""
        for job in jobs:
            first_index, stop_index = (
                job.first_index + job.completed_count,
                job.first_index + job.target_count,
            )
            while first_index < stop_index:
                chunk_size = self._chunk_sizes.get(job.kind, 1)
                count = max(1, min(chunk_size, CHUNK_BYTES // job.row_bytes, stop_index - first_index))
                in_flight.append((job, count))
                yield joblib.delayed(_execute_task)(
                    _Task(job.run_chunk, first_index, count, cancellation, job.label, self._package_digest)
                )
                first_index += count

    def _update_chunk_size(self, kind: str, count: int, seconds: float) -> None:
        """Adapt the chunk size to `CHUNK_SECONDS`.

        A short chunk is mostly overhead, so it never lowers it.
        """
        size = int(count * CHUNK_SECONDS / max(seconds, 1e-4))
        if seconds > CHUNK_SECONDS or size > self._chunk_sizes.get(kind, 1):
            self._chunk_sizes[kind] = size

    def _extend_target[S: Addable](self, job: Job[S]) -> bool:
        """Ask `job` for its next target, and return whether it has more battles to run."""
        if job.get_next_target is not None:
            job.target_count = job.get_next_target(job.summary, job.completed_count)
            self._progress.add_to_total(job.target_count - job.completed_count)
        return job.target_count > job.completed_count
