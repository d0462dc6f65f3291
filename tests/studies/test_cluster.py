"""Cluster tests with a real dask scheduler and real worker processes, all on 127.0.0.1."""

import socket
from contextlib import ExitStack

import joblib
import pytest

from sim import run, sweep
from sim.errors import InputError
from sim.runner import parallel
from sim.runner.cluster import cluster
from sim.runner.progress import Progress
from sim.runner.training import trainer
from tests.engine.project_copies import copy_project
from tests.studies.helpers import load_case, spawn_python, wait_until

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")

LOCALHOST = "127.0.0.1"
WORKER_SCRIPT = f"""
import asyncio, sys
from distributed import Worker

async def serve():
    options = dict(host="{LOCALHOST}", dashboard=False, dashboard_address="{LOCALHOST}:0",
                   local_directory=sys.argv[3])
    async with Worker(sys.argv[1], name=sys.argv[2], nthreads=1, **options) as worker:
        await worker.finished()

asyncio.run(serve())
"""


@pytest.fixture
def scheduler():
    options = {"dashboard_address": f"{LOCALHOST}:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(
        n_workers=0, host=LOCALHOST, protocol="tcp", scheduler_port=0, **options
    ) as local:
        yield local


def test_sweep_survives_killed_worker_and_matches_local_result(scheduler, tmp_path, monkeypatch):
    def run_sweep():
        return sweep(load_case("duel"), {"foes.brute.hp": range(8, 20)}, 20_000).table

    local, rows = run_sweep(), run(load_case("duel"), 3000).battles
    address, registered_workers = scheduler.scheduler_address, scheduler.scheduler.workers
    with ExitStack() as stack:
        workers = [
            stack.enter_context(spawn_python("-c", WORKER_SCRIPT, address, name, tmp_path)) for name in "ab"
        ]
        wait_until(lambda: len(registered_workers) == 2)
        with distributed.Client(address), joblib.parallel_config(backend="dask"):
            assert run(load_case("duel"), 3000).battles.equals(rows)
            # A worker that joins after the first check is caught by the digest in each task.
            with monkeypatch.context() as patch, pytest.raises(InputError, match="another version"):
                patch.setattr(parallel, "check_cluster", lambda client: None)
                patch.setattr(parallel, "compute_package_digest", lambda: "another")
                run_sweep()

        chunk_sizes, killed_at = [], []

        def kill_busy_worker(self, count):
            chunk_sizes.append(count)
            busy = any(
                worker.name == "a" and worker.processing for worker in list(registered_workers.values())
            )
            if sum(chunk_sizes) > 40_000 and busy and not killed_at:
                workers[0].kill()
                killed_at.append(sum(chunk_sizes))

        monkeypatch.setattr(Progress, "advance", kill_busy_worker)
        monkeypatch.setattr(parallel, "CHUNK_BYTES", 500_000)
        with cluster(address):
            assert run_sweep().equals(local)
            assert killed_at[0] < sum(chunk_sizes) == 12 * 20_000
            assert [worker.name for worker in registered_workers.values()] == ["b"]


def test_remote_training_matches_local_training(scheduler, tmp_path, monkeypatch):
    def run_sweep(cache_name):
        monkeypatch.setenv("MONSTROBOY_CACHE", str(tmp_path / cache_name))
        scenario = load_case("reserve-value", {"party.hero.policy": {"lines": ["attack"], "training": 0.2}})
        return sweep(scenario, {"foes.brute.hp": [20, 26]}, 500)

    local = run_sweep("here")
    monkeypatch.setattr(trainer.Trainer, "_train_locally", None)
    with spawn_python("-c", WORKER_SCRIPT, scheduler.scheduler_address, "a", tmp_path):
        wait_until(lambda: scheduler.scheduler.workers)
        with cluster(scheduler.scheduler_address):
            remote = run_sweep("there")
    assert remote.table.equals(local.table)
    assert [training.played for training in remote.provenance.trainings] == [True, True]


@pytest.mark.parametrize("edited_file", ["sim/studies/run/study.py", "policies/balanced.yaml"])
def test_worker_with_another_version_is_refused_by_name(scheduler, tmp_path, edited_file):
    project = copy_project(tmp_path / "project")
    with (project / edited_file).open("a", encoding="utf-8") as file:
        file.write("# edited\n")
    script, address = (
        f"import sys; sys.path.insert(0, {str(project)!r})" + WORKER_SCRIPT,
        scheduler.scheduler_address,
    )
    with spawn_python("-c", script, address, "edited", tmp_path):
        wait_until(lambda: scheduler.scheduler.workers)
        with (
            distributed.Client(address),
            joblib.parallel_config(backend="dask"),
            pytest.raises(InputError, match=r"edited \(tcp://127.0.0.1:\d+\) has another version"),
        ):
            run(load_case("duel"), 10)


def test_worker_without_the_package_is_refused_by_name(scheduler, tmp_path):
    script, address = "import sys; sys.modules['sim'] = None" + WORKER_SCRIPT, scheduler.scheduler_address
    with spawn_python("-c", script, address, "bare", tmp_path):
        wait_until(lambda: scheduler.scheduler.workers)
        with (
            pytest.raises(InputError, match=r"bare \(tcp://.*\) cannot import monstroboy-sim"),
            cluster(address),
        ):
            run(load_case("duel"), 10)


def test_scheduler_without_workers_raises(scheduler):
    with pytest.raises(InputError, match="has no workers"), cluster(scheduler.scheduler_address, timeout=1):
        pass


def test_unreachable_scheduler_raises():
    with socket.socket() as bound_socket:
        bound_socket.bind((LOCALHOST, 0))
        address = f"tcp://{LOCALHOST}:{bound_socket.getsockname()[1]}"
        with pytest.raises(InputError, match="No dask scheduler"), cluster(address, timeout=0.3):
            pass
