"""Check that every process of a dask cluster runs the same version of this package."""

from functools import cache
from pathlib import Path
from typing import Any

from sim.content.bundled import BUNDLED_ROOT
from sim.engine.jit.digest import compute_source_digest
from sim.errors import InputError
from sim.i18n.message import Message

# Sent as text for `eval`: a process without this package cannot unpickle a reference to one of its functions.
# It returns a failure as a value, because dask may close the connection if the call raises.
_PROBE_SOURCE = """
try:
    from sim.runner.parallel import compute_package_digest  # also imports the libraries that tasks need
    reply = compute_package_digest()
except Exception as error:
    reply = ImportError(str(error))
"""
_PROBE_EXPRESSION = f"(lambda scope: exec({_PROBE_SOURCE!r}, scope) or scope['reply'])({{}})"


@cache
def compute_package_digest() -> str:
    """Return a digest of the package's code and bundled content, the same in a checkout and a wheel."""
    return "".join(
        compute_source_digest(path for path in directory.rglob(pattern) if not path.name.startswith("."))
        for directory, pattern in (
            (Path(__file__).parents[1], "*.py"),
            (BUNDLED_ROOT / "policies", "*.yaml"),
            (BUNDLED_ROOT / "scenarios" / "packs", "*.yaml"),
        )
    )


def check_cluster(client: Any) -> None:
    """Raise `InputError` if the scheduler or a worker of the dask `client` lacks this version."""
    workers = client.scheduler_info(n_workers=-1)["workers"]
    for address, reply in client.run(eval, _PROBE_EXPRESSION, on_error="return").items():
        name = workers.get(address, {}).get("name", address)
        label = address if name == address else f"{name} ({address})"
        if not isinstance(reply, OSError):  # the worker has died, so dask gives it no task
            check_digest(Message(t"The worker {label}"), reply, compute_package_digest())
    reply = client.run_on_scheduler(eval, _PROBE_EXPRESSION)
    check_digest(Message(t"The scheduler {client.scheduler.address}"), reply, compute_package_digest())


def check_digest(process: str, digest: str | Exception, expected_digest: str) -> None:
    """Raise `InputError` unless `digest`, the package digest of `process` or its failure, is as expected."""
    advice = Message(t"Install the same version on every machine, and restart dask there.")
    if isinstance(digest, Exception):
        raise InputError(
            t"{process} cannot import monstroboy-sim, or has another version: {digest}. {advice}"
        )
    if digest != expected_digest:
        raise InputError(t"{process} has another version of monstroboy-sim. {advice}")
