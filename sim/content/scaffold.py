"""Generate a small working project from the bundled template."""

import json
import os
from pathlib import Path

from sim.atomic_io import expand_user_path, write_text
from sim.content.models.schema import build_json_schema
from sim.errors import InputError

_TEMPLATE_DIRECTORY = Path(__file__).parent / "template"


def create_project(directory: str | Path, language: str = "en") -> list[Path]:
    """Write the project files to `directory` and return their paths, the scenario first.

    Raises:
        InputError: `directory` is a file, or already contains one of the files. Nothing is written.
    """
    directory = expand_user_path(directory)
    file_contents = {
        name: (_TEMPLATE_DIRECTORY / language / name).read_text(encoding="utf-8")
        for name in ("battle.yaml", "campaign.yaml", "bestiary.yaml", "README.md")
    }
    file_contents["monstroboy.schema.json"] = (
        json.dumps(build_json_schema(), ensure_ascii=False, indent=1) + "\n"
    )
    if os.path.lexists(directory) and not directory.is_dir():
        raise InputError(t"{directory}: this is a file. Specify a new directory.")
    if existing_names := [name for name in file_contents if os.path.lexists(directory / name)]:
        raise InputError(
            t"{directory}: already has {', '.join(existing_names)}. Specify a new directory; nothing was "
            t"changed."
        )
    return [write_text(directory / name, text) for name, text in file_contents.items()]
