"""List the bundled content and look up definitions by name."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.content.bundled import list_bundled_packs, list_bundled_scenarios
from sim.content.loading import STARTER_PACK_NAME, Pack, load_any
from sim.content.merging import Source
from sim.content.models.creatures import Monster
from sim.content.models.fields import Definition
from sim.content.models.kinds import KINDS
from sim.content.parsing.diagnostics import format_value
from sim.content.parsing.scalars import D20_SIDES
from sim.content.scenario import Scenario
from sim.errors import InputError, suggest_close_match
from sim.i18n.message import Message


class BundledContent(NamedTuple):
    """A bundled scenario or pack, as shown by the `list` command."""

    kind: str  # battle, campaign or pack
    name: str  # the name accepted by `load` and the CLI
    title: str
    note: str | None
    content: Scenario | Pack


class CatalogEntry(NamedTuple):
    """A definition with its kind, canonical name and source location."""

    kind: str  # one of KINDS
    name: str
    model: Definition
    location: str


def load_bundled_content() -> list[BundledContent]:
    """Load the bundled scenarios, then the packs. Policies are listed by `list_definitions`."""
    listing = []
    for name, path in (list_bundled_scenarios() | list_bundled_packs()).items():
        content = load_any(path)
        kind = "pack" if isinstance(content, Pack) else "campaign" if content.campaign else "battle"
        listing.append(BundledContent(kind, name, content.name, content.note, content))
    return listing


def list_definitions(
    source: Source | Scenario | Pack = STARTER_PACK_NAME, kind: str | None = None
) -> list[CatalogEntry]:
    """List the definitions that `source` can reference, including the bundled policies.

    Raises:
        InputError: `kind` is neither None (all kinds) nor in `KINDS`.
    """
    if kind is not None and kind not in KINDS:
        hint = suggest_close_match(kind, KINDS) or Message(t" There are: {', '.join(KINDS)}.")
        raise InputError(t"there is no kind of definition {format_value(kind)}.{hint}")
    return list(_iter_definitions(source, KINDS if kind is None else (kind,)))


def list_own_definitions(source: Source | Scenario | Pack, kind: str | None = None) -> list[CatalogEntry]:
    """List a pack's definitions without those of the packs it builds on, or all that a scenario can use."""
    content = source if isinstance(source, Scenario | Pack) else load_any(source)
    own_keys = content.own_keys if isinstance(content, Pack) else None
    entries = list_definitions(content, kind)
    return [entry for entry in entries if own_keys is None or (entry.kind, entry.name) in own_keys]


def find_definitions(name: str, source: Source | Scenario | Pack = STARTER_PACK_NAME) -> list[CatalogEntry]:
    """Return the definitions of any kind with the name or alias `name`, ignoring case and treating ё as е.

    Raises:
        InputError: No definition matches.
    """
    entries = list_definitions(source)
    matches = [
        entry
        for entry in entries
        if _normalize_name(name) in map(_normalize_name, (entry.name, *entry.model.aliases))
    ]
    if not matches:
        valid_names = [candidate for entry in entries for candidate in (entry.name, *entry.model.aliases)]
        raise InputError(
            t"nothing is defined as {format_value(name)}.{suggest_close_match(name, valid_names)}"
        )
    return matches


def get_d20_faces(monster: Monster) -> dict[str, list[int]]:
    """Map each action of `monster` to the d20 faces that select it; unassigned faces select "attack".

    The result is empty for a smart monster (one with a `policy`).
    """
    if monster.policy is not None:
        return {}
    bands = {name: action.roll for name, action in monster.actions.items() if action.roll}
    faces = {name: list(range(band.low, band.high + 1)) for name, band in bands.items()}
    remaining_faces = [
        face
        for face in range(1, D20_SIDES + 1)
        if not any(face in action_faces for action_faces in faces.values())
    ]
    return faces | {"attack": remaining_faces} if remaining_faces else faces


def _iter_definitions(source: Source | Scenario | Pack, kinds: tuple[str, ...]) -> Iterator[CatalogEntry]:
    content = source if isinstance(source, Scenario | Pack) else load_any(source)
    for kind in kinds:
        for name, model in getattr(content.library, kind).items():
            yield CatalogEntry(kind, name, model, content.builder.get((kind, name)).location)


def _normalize_name(name: str) -> str:
    return name.strip().casefold().replace("ё", "е")
