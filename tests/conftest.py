"""Session-wide pytest configuration."""

import gc
import os

import pytest

from sim.runner.chunk import warm_up_engine
from sim.runner.progress import print_compile_notice

# Tests must not open windows or inherit the developer's CLI language.
os.environ["MPLBACKEND"] = "agg"
os.environ.pop("MONSTROBOY_LANG", None)
# The tests retain millions of objects, which the garbage collector would otherwise scan repeatedly.
gc.set_threshold(1_000_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Populate the engine cache before the workers start, so that they do not each compile it."""
    warm_up_engine(print_compile_notice)


def pytest_collection_finish():
    """Exclude the imported modules and collected tests, which live until exit, from garbage collection."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def isolated_weights_cache(tmp_path_factory):
    """Use a temporary weights cache, so that tests neither read nor write the developer's."""
    base_directory = tmp_path_factory.getbasetemp()
    session_directory = (
        base_directory.parent if "PYTEST_XDIST_WORKER" in os.environ else base_directory
    )  # shared by workers
    os.environ["MONSTROBOY_CACHE"] = str(session_directory / "trainings")
