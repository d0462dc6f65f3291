"""The compile cache, with a stub engine behind the real loader.

test_enum_exhaustiveness.py covers an edit of the real engine.
"""

import sys

import pytest

from tests.engine.project_copies import copy_project, start_script, wait_for_output
from tests.studies.helpers import spawn_python

pytestmark = pytest.mark.slow

STUB_ENTRY_SOURCE = """
import numba
from sim.engine.jit.digest import ENGINE_DIGEST
from sim.engine.creatures.reserve import ANSWER

SIGNATURE = ()

def create_dispatcher(digest=ENGINE_DIGEST):
    def engine():
        _ = digest
        return ANSWER
    return numba.njit(engine)
"""
RUN_STUB_SCRIPT = """
from sim.runner.engine_loader import load_engine
print(load_engine(lambda: print("compiling"))())
"""
# A barrier: neither process compiles until both have missed the cache.
CONCURRENT_RUN_SCRIPT = """
import os, pathlib, time
from sim.runner.engine_loader import load_engine

def meet():
    pathlib.Path(f"{os.getpid()}.missed").touch()
    for _ in range(6000):
        if len(list(pathlib.Path().glob("*.missed"))) == 2:
            return
        time.sleep(0.01)
    raise TimeoutError

print(load_engine(meet)())
"""
FILE_SIZE_LIMIT_SCRIPT = """
import numba, resource
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
"""
# Permissions do not restrict root, so an audit hook denies every write inside the project.
READ_ONLY_SCRIPT = """
import os, sys

def deny_writes(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and os.getcwd() in str(arguments[0]):
        raise PermissionError(13, "Permission denied")

sys.addaudithook(deny_writes)
"""


def run_stub_engine(project, preamble="", **environment):
    """Run the stub engine and return the words of its output, plus "warned" if caching failed."""
    environment.setdefault("XDG_CACHE_HOME", str(project / "user-cache"))
    stdout, stderr = wait_for_output(start_script(project, preamble + RUN_STUB_SCRIPT, **environment))
    assert "Warning" not in stderr
    return stdout.split() + ["warned"] * ("is not cached" in stderr)


def list_cache_files(project):
    return sorted((project / "sim/engine/__pycache__").iterdir())


def set_stub_result(project, value):
    (project / "sim/engine/creatures/reserve.py").write_text(f"ANSWER = {value}")


@pytest.fixture
def stub_project(tmp_path):
    project = copy_project(tmp_path / "проект")
    (project / "sim/engine/entry.py").write_text(STUB_ENTRY_SOURCE)
    set_stub_result(project, 12)
    return project


def test_source_edit_takes_effect_with_concurrent_compiles(stub_project):
    assert run_stub_engine(stub_project) == ["compiling", "12"]
    files = list_cache_files(stub_project)
    set_stub_result(stub_project, 13)
    processes = [start_script(stub_project, CONCURRENT_RUN_SCRIPT) for _ in range(2)]
    assert [wait_for_output(process)[0] for process in processes] == ["13\n"] * 2
    assert run_stub_engine(stub_project) == ["13"]
    assert list_cache_files(stub_project) == files


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda data: b"",
        lambda data: data[:-100],
        lambda data: data[:2000] + bytes([data[2000] ^ 1]) + data[2001:],
    ],
    ids=["emptied", "cut short", "one bit flipped"],
)
def test_corrupt_cache_file_is_replaced(stub_project, corrupt):
    assert run_stub_engine(stub_project) == ["compiling", "12"]
    [file] = list_cache_files(stub_project)
    file.write_bytes(corrupt(file.read_bytes()))
    assert run_stub_engine(stub_project) == ["compiling", "12"]
    assert run_stub_engine(stub_project) == ["12"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_full_disk_recompiles_and_never_loads_stale_engine(stub_project):
    run_stub_engine(stub_project)
    files = list_cache_files(stub_project)
    set_stub_result(stub_project, 13)
    assert run_stub_engine(stub_project, FILE_SIZE_LIMIT_SCRIPT) == ["compiling", "13", "warned"]
    assert list_cache_files(stub_project) == files
    assert run_stub_engine(stub_project) == ["compiling", "13"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere XDG_CACHE_HOME does not move the user's cache")
def test_read_only_install_uses_user_cache_or_no_cache(stub_project, tmp_path):
    cache_path = stub_project / "sim/engine/__pycache__"
    cache_path.touch()  # unlike permissions, a file at the directory's path also blocks root
    assert run_stub_engine(stub_project, XDG_CACHE_HOME=str(cache_path)) == ["compiling", "12", "warned"]
    assert run_stub_engine(stub_project, XDG_CACHE_HOME=str(tmp_path / "home")) == ["compiling", "12"]
    assert run_stub_engine(stub_project, XDG_CACHE_HOME=str(tmp_path / "home")) == ["12"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere XDG_CACHE_HOME does not move the user's cache")
def test_read_only_install_uses_its_engine_only_while_it_is_valid(stub_project, tmp_path):
    assert run_stub_engine(stub_project) == ["compiling", "12"]
    assert run_stub_engine(stub_project, READ_ONLY_SCRIPT) == ["12"]
    assert run_stub_engine(stub_project, NUMBA_CACHE_DIR=str(tmp_path / "empty")) == ["12"]
    set_stub_result(stub_project, 13)
    assert run_stub_engine(stub_project, READ_ONLY_SCRIPT) == ["compiling", "13", "warned"]
    writable_cache = {"XDG_CACHE_HOME": str(tmp_path / "home")}
    assert run_stub_engine(stub_project, READ_ONLY_SCRIPT, **writable_cache) == ["compiling", "13"]
    assert run_stub_engine(stub_project, READ_ONLY_SCRIPT, **writable_cache) == ["13"]


def test_disabled_jit_is_an_input_error():
    with spawn_python("-m", "sim", "run", "corridor", NUMBA_DISABLE_JIT="1") as process:
        [message] = process.communicate()[1].splitlines()
    assert (process.returncode, message.startswith("Error: NUMBA_DISABLE_JIT is set")) == (2, True)
