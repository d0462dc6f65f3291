"""Non-Unicode consoles, broken pipes and SIGINT. Subprocesses are used only where required."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sim.cli.app import run_command_line
from tests.rendering.sample_results import DUEL_PATH

pytestmark = pytest.mark.slow

CLI_COMMAND = [sys.executable, "-m", "sim"]
SCENARIO = "name: Засада 龍\nparty: {Мира: {hp: 9}}\nfoes: {Жук: {hp: 3, attack: {damage: 1}}}\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")


@pytest.fixture
def run_with_encoding(command, monkeypatch):
    Path("бой.yaml").write_text(SCENARIO, encoding="utf-8")

    def run_cli(encoding, line):
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in "12")
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            exit_code = run_command_line(line.split())
        return exit_code, out.buffer.getvalue(), err.buffer.getvalue()

    return run_cli


@pytest.mark.parametrize(
    ("encoding", "expected_texts"),
    [
        ("cp1251", ["Отряд", "Мира", "Засада \\u9f8d"]),
        ("cp866", ["Отряд", "Мира", "В скобках - 95%"]),
        ("cp1252", ["Otryad", "Mira"]),
        ("ascii", ["Otryad", "Mira"]),
    ],
)
def test_legacy_encoding_gets_readable_text_and_lossless_json(run_with_encoding, encoding, expected_texts):
    exit_code, out, _ = run_with_encoding(encoding, "run бой.yaml -n 20 --lang ru")
    assert exit_code == 0
    assert [text for text in expected_texts if text not in out.decode(encoding)] == []
    exit_code, out, _ = run_with_encoding(encoding, "run бой.yaml -n 20 --json")
    assert json.loads(out.decode("ascii"))["provenance"]["scenario"] == "Засада 龍"


@pytest.mark.parametrize("line", ["run бой.yaml -n 2", "replay бой.yaml", "check бой.yaml", "show goblin"])
def test_json_in_a_utf8_pipe_is_ascii(run_with_encoding, line):
    exit_code, out, _ = run_with_encoding("utf-8", f"{line} --json")
    assert (exit_code, out.isascii(), b"\\u04" in out) == (0, True, True)


def test_json_in_a_utf8_terminal_is_not_escaped(command, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "Гоблин" in command("show goblin --json").stdout.title()


def test_error_is_transliterated_for_legacy_encoding(run_with_encoding):
    exit_code, _, err = run_with_encoding("cp1252", "run бой.yaml --set foes.Жуук.hp=3")
    assert exit_code == 2
    assert b"Did you mean 'Zhuk'" in err


def test_help_check_and_show_do_not_import_slow_libraries():
    script = (
        "import sys; from sim.cli.app import run_command_line as invoke\n"
        "assert invoke(['--help']) == invoke(['check', 'first-week']) == invoke(['show', 'goblin']) == 0\n"
        "print({'numba', 'matplotlib', 'pandas', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).splitlines()[-1] == b"set()"


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_broken_pipe_exits_silently(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    process = subprocess.run(
        [*CLI_COMMAND, "--version"], stdout=writer, stderr=subprocess.PIPE, env=environment
    )
    os.close(writer)
    assert (process.returncode, process.stderr) == (0, b"")


def run_and_interrupt(arguments, ready_marker):
    """Send SIGINT once `ready_marker` appears on stderr.

    Return the exit code, stdout and the remaining stderr.
    """
    with subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            received = b""
            while ready_marker not in received:
                received += (chunk := process.stderr.read1())
                assert chunk, received
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    return process.returncode, out, err


@posix_only
def test_sigint_exits_with_130_and_writes_no_file(tmp_path):
    long_run_arguments = [
        "run",
        DUEL_PATH,
        "-n",
        "1000000000",
        "--no-keep-battles",
        "--progress",
        "-o",
        tmp_path / "r.csv",
    ]
    exit_code, out, err = run_and_interrupt([*CLI_COMMAND, *long_run_arguments], b"battles/s")
    assert (exit_code, out) == (130, b"")
    assert [word for word in (b"Traceback", b"Warning") if word in err] == []
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_sigint_exits_during_long_native_call():
    # Like the compiler, pbkdf2_hmac releases the GIL and never checks for signals.
    script = (
        "import hashlib, threading; from sim.cli_common import console\n"
        "with console.handle_process_errors():\n"
        "    threading.Timer(0.3, console.print_stderr, ['busy']).start()\n"
        "    hashlib.pbkdf2_hmac('sha512', b'a', b'b', 2**31 - 1)"
    )
    assert run_and_interrupt([sys.executable, "-c", script], b"busy\n") == (130, b"", b"")
