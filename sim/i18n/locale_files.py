"""Find the YAML files of localized text, in this package's `locale` directory and in the installed ones."""

lazy from collections.abc import Callable, Iterable
lazy from pathlib import Path

_get_package_directories: Callable[[], Iterable[Path]] = tuple


def install_locale_packages(get_directories: Callable[[], Iterable[Path]]) -> None:
    """Also search the `locale` directory of each package directory that `get_directories` returns."""
    global _get_package_directories
    _get_package_directories = get_directories


def list_locale_files(pattern: str) -> list[Path]:
    """Return the files that match the glob `pattern` in any `locale` directory."""
    return [path for directory in _list_directories() for path in sorted(directory.glob(pattern))]


def find_locale_file(relative_path: str) -> Path:
    """Return `relative_path` in the first `locale` directory that has it, or raise `FileNotFoundError`."""
    for directory in _list_directories():
        if (path := directory / relative_path).is_file():
            return path
    raise FileNotFoundError(relative_path)


def _list_directories() -> list[Path]:
    return [package / "locale" for package in (Path(__file__).parent, *_get_package_directories())]
