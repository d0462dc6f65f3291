"""The creatures of a battle: their map labels and status text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from statistics import median
from string import ascii_lowercase
from typing import Any, NamedTuple

from sim.i18n import format_message
from sim.rendering.display_names import DisplayNames
from sim.runner.event_details import AuraCoverage
from sim.studies.replay.study import Replay

CreatureSnapshot = Mapping[str, Any]
_LEADER_HP_FACTOR = 2  # minimum ratio of a leader's maximum HP to the median of the other foes


class StatusDetail(NamedTuple):
    """One item of a creature's status line. `aura` is the key of the aura that it describes, if any."""

    kind: str  # "figure" (a stat), "reserve", "aura", or "shared" (another creature's aura)
    text: str
    aura: str = ""


def collect_last_states(replay: Replay) -> list[CreatureSnapshot]:
    """Return the last state of every creature in any frame; a fallen summon is absent from later frames."""
    return list({state["name"]: state for frame in replay.frames for state in frame.creatures}.values())


def assign_map_labels(states: Sequence[CreatureSnapshot], names: DisplayNames) -> dict[str, str]:
    """Map each creature to a unique short label: upper case for the party, lower case for foes."""
    stem_owners: dict[tuple[str, str], str] = {}
    map_labels = {}
    for state in states:
        name = names.get_creature_name(state["name"])
        suffix_match = re.search(r"([#+])(\d+)(?='?$)", name)
        separator, number = suffix_match.groups() if suffix_match else ("", "")
        base_name = name.replace(separator + number, "")
        candidates = map(
            str.upper if state["side"] == "party" else str.lower,
            _generate_label_stems(base_name, allow_single_letter=bool(suffix_match)),
        )
        stem = next(
            stem for stem in candidates if stem_owners.setdefault((stem, separator), base_name) == base_name
        )
        map_labels[state["name"]] = stem + separator.strip("#") + number
    return map_labels


def _generate_label_stems(name: str, allow_single_letter: bool) -> Iterator[str]:
    """Yield candidate map labels for `name`, in order of preference."""
    first, *other_letters = re.findall(r"[^\W\d_]", name) or ["x"]
    if allow_single_letter or not other_letters:
        yield first
    yield from (first + letter for letter in other_letters)
    yield from map("".join, product(ascii_lowercase, repeat=2))


def find_leaders(states: Sequence[CreatureSnapshot]) -> set[str]:
    """Return a set with the name of the foe whose maximum HP far exceeds the others', or an empty set."""
    foes = [state for state in states if state["side"] == "foes" and not state["part_of"]]
    *others, strongest = sorted(foes, key=lambda state: state["max_hp"]) or [{}]
    other_max_hps = [state["max_hp"] for state in others]
    is_leader = other_max_hps and max(other_max_hps) < strongest["max_hp"] >= _LEADER_HP_FACTOR * median(
        other_max_hps
    )
    return {strongest["name"]} if is_leader else set()


def format_hp(state: CreatureSnapshot) -> str:
    return _format_resource(state, "hp")


def build_status_details(
    state: CreatureSnapshot, names: DisplayNames, covers: Sequence[AuraCoverage] = ()
) -> list[StatusDetail]:
    """Return the status of a creature other than HP: resources, auras, stat changes and cooldowns."""
    if not state["standing"]:
        return [StatusDetail("figure", format_message("log.is_absent" if state["absent"] else "log.is_out"))]
    visibility = {"temp_hp": state["temp_hp"], "mp": state["max_mp"], "sp": "banks" in state}
    details = [
        StatusDetail("figure", _format_resource(state, resource))
        for resource, is_visible in visibility.items()
        if is_visible
    ]
    if state["part_of"]:
        details.append(
            StatusDetail(
                "figure", format_message("log.part_of", whole=names.get_creature_name(state["part_of"]))
            )
        )
    if state["reserve"] or state.get("banks"):
        details.append(StatusDetail("reserve", _format_resource(state, "reserve")))
    for aura, stacks in state["auras"].items():
        name = names.get_name(aura, "auras", "creatures")
        details.append(
            StatusDetail(
                "aura", format_message("log.stacks", aura=name, stacks=stacks) if stacks > 1 else name, aura
            )
        )
    for aura_owner, covered, aura in covers:
        if covered == state["name"] != aura_owner:
            text = format_message(
                "log.shared", aura=names.get_name(aura, "auras"), bearer=names.get_creature_name(aura_owner)
            )
            details.append(StatusDetail("shared", text, aura))
    for stat, delta in state.get("changes", {}).items():
        details.append(
            StatusDetail(
                "figure", format_message("log.changed", stat=format_message(f"log.stats.{stat}"), by=delta)
            )
        )
    for ability, ready_phase in state.get("cooldowns", {}).items():
        details.append(
            StatusDetail(
                "figure",
                format_message("log.cooling", ability=names.get_ability_name(ability), ready=ready_phase),
            )
        )
    return details


def _format_resource(state: CreatureSnapshot, resource: str) -> str:
    maximum = state.get(f"max_{resource}")
    key = "log.figure" if maximum is None else "log.figure_of"
    return format_message(
        key, name=format_message(f"terms.resource.{resource}"), now=state[resource], most=maximum
    )
