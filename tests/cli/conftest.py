import json
from dataclasses import dataclass

import pytest

from sim.cli.app import run_command_line
from sim.i18n import set_language


@dataclass
class CliResult:
    exit_code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        assert self.exit_code == 0, self.stderr
        return json.loads(self.stdout)


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Return a function that runs a command line in-process, in an empty directory with a Cyrillic name."""
    directory = tmp_path / "Мои бои"
    directory.mkdir()
    monkeypatch.chdir(directory)
    monkeypatch.delenv("MONSTROBOY_LANG", raising=False)

    def run_cli(line, *paths):
        """Run `line`, replacing each `{}` with the next of `paths`, which may contain spaces."""
        remaining_paths = iter(paths)
        exit_code = run_command_line(
            [str(next(remaining_paths)) if token == "{}" else token for token in line.split()]
        )
        return CliResult(exit_code, *capsys.readouterr())

    yield run_cli
    set_language("en")
