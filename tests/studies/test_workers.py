import hashlib
import json
import signal
import sys
import threading

import joblib
import pytest

from sim import campaign, compare, run, sweep
from sim.content import load
from sim.content.bundled import list_bundled_scenarios
from sim.errors import InputError
from sim.experiments import experiment
from sim.runner import parallel
from sim.runner.progress import Progress
from tests.studies.helpers import load_case, spawn_python

pytestmark = pytest.mark.slow


def compute_signatures(jobs):
    """Return a digest of each bundled scenario's battle rows and counters, and of its campaigns if any."""
    digests = {}
    for name in list_bundled_scenarios():
        result = run(name, 24, seed=5, jobs=jobs, as_met=False)
        parts = [result.battles.to_csv(), result.to_json()]
        if load(name).campaign:
            parts.append(campaign(name, 6, seed=5, jobs=jobs, full=False).to_json())
        digests[name] = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
    return digests


def test_results_do_not_depend_on_worker_count_or_process():
    single_worker_digests = compute_signatures(1)
    assert len(set(single_worker_digests.values())) == len(single_worker_digests) > 1
    code = "import json, tests.studies.test_workers as tests; print(json.dumps(tests.compute_signatures(8)))"
    with spawn_python("-c", code, PYTHONHASHSEED="12345") as process:
        stdout, stderr = process.communicate()
    assert json.loads(stdout) == single_worker_digests
    assert "Compiling" not in stderr


@pytest.mark.parametrize(
    "study",
    [
        lambda jobs: run(load_case("reserve-value"), target_error=0.025, jobs=jobs),
        lambda jobs: campaign(load_case("night"), 300, jobs=jobs),
        lambda jobs: compare(load_case("duel"), vs={"foes.brute.hp": 15}, battles=700, jobs=jobs),
        lambda jobs: sweep(load_case("duel"), {"foes.brute.hp": [5, 12, 14]}, target_error=0.025, jobs=jobs),
    ],
)
def test_results_do_not_depend_on_chunk_size(study, monkeypatch):
    expected = study(1).to_json()
    monkeypatch.setattr(parallel, "CHUNK_BYTES", 5_000)
    monkeypatch.setattr(experiment, "BLOCK_BYTES", 50_000)
    assert study(8).to_json() == expected


def test_joblib_process_backend_gives_same_results():
    expected = run(load_case("duel"), 2000).battles
    with joblib.parallel_config(backend="loky", n_jobs=2):
        assert run(load_case("duel"), 2000).battles.equals(expected)


def test_jobs_are_consumed_lazily():
    consumed, backlog_sizes = [], []

    def iter_jobs():
        for index in range(1000):
            consumed.append(index)
            yield parallel.Job(run_chunk=lambda first, count, cancel_token: count, target_count=3)

    parallel.WorkerPool(2, Progress(False)).run_jobs(
        iter_jobs(), lambda job: backlog_sizes.append(len(consumed) - len(backlog_sizes)), 3000
    )
    assert len(backlog_sizes) == 1000
    assert max(backlog_sizes) <= 2 * parallel.MAX_JOBS_PER_WORKER + 1


def test_single_worker_runs_chunks_serially_off_main_thread():
    lock, threads = threading.Lock(), set()

    def play_fake_chunk(first, count, cancel_token):
        assert lock.acquire(blocking=False)
        threads.add(threading.current_thread())
        threading.Event().wait(0.002)
        lock.release()
        return count

    job = parallel.Job(run_chunk=play_fake_chunk, target_count=20, row_bytes=parallel.CHUNK_BYTES)
    parallel.WorkerPool(1, Progress(False)).run_jobs([job], lambda job: None, 20)
    assert job.summary == 20
    assert threading.main_thread() not in threads


def test_battle_error_propagates_with_cell_label():
    with pytest.raises(InputError, match=r"With foes\.brute\.attack\.damage=1 // \(hp - hp\)"):
        sweep(load_case("duel"), {"foes.brute.attack.damage": ["d4", "1 // (hp - hp)"]}, 500)


INTERRUPT_SCRIPT = """
import os, threading
from sim.runner.progress import Progress
from sim import run

advance = Progress.advance
def advance_and_tell(self, count):
    Progress.advance = advance
    os.write(1, b"playing\\n")  # unbuffered: the signal may come before a print has finished
Progress.advance = advance_and_tell
try:
    run("goblin-ambush", 10**9, keep_battles=False, jobs={jobs})
except KeyboardInterrupt:
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join()
    print("stopped", run("goblin-ambush", 10).provenance.count)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be sent to one process there")
@pytest.mark.parametrize("jobs", [1, 2])
def test_sigint_stops_run_and_threads_and_next_run_succeeds(jobs):
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + INTERRUPT_SCRIPT
    with spawn_python("-c", code.format(jobs=jobs)) as process:
        assert process.stdout.readline() == "playing\n"
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate(timeout=120)
    assert stdout == "stopped 10\n"
    assert "Warning" not in stderr
    assert "Traceback" not in stderr


@pytest.mark.parametrize(("configured", "expected"), [({}, 3), ({"n_jobs": 2}, 2)])
def test_default_worker_count_uses_all_cores_concurrently(monkeypatch, configured, expected):
    monkeypatch.setattr(joblib._parallel_backends, "cpu_count", lambda: 3)
    barrier = threading.Barrier(expected, timeout=30)
    threads = set()

    def play_fake_chunk(first, count, cancel_token):
        barrier.wait()  # times out unless `expected` chunks run concurrently
        threads.add(threading.get_ident())
        return count

    with joblib.parallel_config(**configured):
        workers = parallel.WorkerPool(None, Progress(False))
        workers.run_jobs(
            [parallel.Job(run_chunk=play_fake_chunk, target_count=1) for _ in range(6)], lambda job: None, 6
        )
    assert len(threads) == expected
