"""Run studies on a dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

lazy import joblib

from sim.errors import InputError


@contextmanager
def cluster(address: str, timeout: float = 10) -> Iterator[None]:
    """Run the studies inside the block on the dask cluster at `address`, such as tcp://HOST:8786.

    Raises:
        InputError: dask is missing, or no scheduler or worker responds within `timeout` seconds.
    """
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(t"A cluster needs dask. Install it: pip install 'dask[distributed]'") from error
    if not isinstance(address, str) or not address.strip():
        raise InputError(t"The cluster's address is empty. Give the scheduler's, such as tcp://HOST:8786.")
    try:
        client = Client(address, timeout=timeout, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(t"No dask scheduler responds at '{address}': {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=timeout)
        except TimeoutError as error:
            raise InputError(t"'{address}' has no workers. Start some: dask worker {address}") from error
        with joblib.parallel_config(backend="dask", client=client):
            yield
