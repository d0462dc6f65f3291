"""Locate the bundled scenarios, packs and policies, in a source checkout or an installed wheel."""

from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).resolve().parent.parent
BUNDLED_ROOT = (
    _PACKAGE_DIRECTORY / "bundled" if (_PACKAGE_DIRECTORY / "bundled").is_dir() else _PACKAGE_DIRECTORY.parent
)


def _list_yaml_files(subdirectory: str) -> dict[str, Path]:
    """Map file stem to path for the YAML files in `subdirectory` of `BUNDLED_ROOT`."""
    return {path.stem: path for path in sorted((BUNDLED_ROOT / subdirectory).glob("*.yaml"))}


def list_bundled_scenarios() -> dict[str, Path]:
    return _list_yaml_files("scenarios")


def list_bundled_packs() -> dict[str, Path]:
    return _list_yaml_files("scenarios/packs")


def list_bundled_policies() -> dict[str, Path]:
    return _list_yaml_files("policies")


def is_bundled_file(path: Path) -> bool:
    """Return whether `path` is a YAML file in the directory of the bundled scenarios or policies."""
    return path.suffix == ".yaml" and any(
        path.is_relative_to(BUNDLED_ROOT / directory) for directory in ("scenarios", "policies")
    )
