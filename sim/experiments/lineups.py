"""Lineups of monsters that replace a scenario's foes, and bisection over lineups of increasing strength."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sim import limits, validation
from sim.compiler import compile_scenario
from sim.content import Scenario
from sim.content.overrides.syntax import quote_key
from sim.errors import InputError
from sim.experiments.successive_halving import SuccessiveHalving
from sim.i18n.message import Message
from sim.results.result import Caution, SharedCaution

Lineup = tuple[tuple[str, int], ...]  # (monster name, count) pairs
MonsterSpecs = Iterable[str | Mapping[str, int]] | str  # names, or groups: "3 goblin + serpent" or a mapping

_COUNT_PATTERNS = (
    re.compile(r"(?P<count>\d+)[ *×]+(?P<name>.+)"),
    re.compile(r"(?P<name>.+?) *[*×] *(?P<count>\d+)"),
)


def format_lineup(lineup: Iterable[tuple[str, int]]) -> str:
    """Format `lineup` in its input syntax, such as "3 goblin + serpent"."""
    return " + ".join(name if count == 1 else f"{count} {name}" for name, count in lineup)


def merge_lineups(*lineups: Lineup) -> Lineup:
    """Merge `lineups` into one, summing the counts and sorting by name."""
    counts: Counter[str] = Counter()
    for lineup in lineups:
        counts.update(dict(lineup))
    return tuple(sorted(counts.items()))


def count_monsters(lineup: Lineup) -> int:
    return sum(count for _, count in lineup)


def replace_foes(scenario: Scenario, lineup: Lineup) -> Scenario:
    """Return `scenario` with `lineup` as its only foes. Foes that it already has keep their definitions."""
    existing_foes, counts = _get_foes(scenario), dict(lineup)
    overrides: dict[str, Any] = {}
    for name, count in lineup:
        overrides |= (
            {f"foes.{name}.count": count}
            if name in existing_foes
            else {f"foes.{quote_key(name)}": {"count": count}}
        )
    return scenario.set(overrides | {f"foes.{name}": None for name in existing_foes if name not in counts})


def try_replace_foes(scenario: Scenario, lineup: Lineup) -> Scenario | None:
    """Like `replace_foes`, but return None if `lineup` exceeds the map or the limits."""
    with suppress(InputError):
        return replace_foes(scenario, lineup)
    return None


def list_monster_names(scenario: Scenario) -> list[str]:
    """Return the names of the monsters in the library of `scenario` and of its foes."""
    return list(dict.fromkeys((*scenario.library.monsters, *_get_foes(scenario))))


def parse_groups(scenario: Scenario, specs: MonsterSpecs) -> list[Lineup]:
    """Parse `specs` into distinct lineups of canonical names. Raise `InputError` if one is invalid here."""
    parsed_groups = list(
        dict.fromkeys(_parse_group(scenario, spec) for spec in validation.parse_value_list("monsters", specs))
    )
    for group in parsed_groups:
        compile_scenario(replace_foes(scenario, group))
    return parsed_groups


def filter_playable_monsters(
    scenario: Scenario, names: Iterable[str], cautions: list[Caution[SharedCaution]]
) -> list[Lineup]:
    """Return a one-monster lineup for each of `names`.

    A monster invalid in `scenario` only adds a caution.
    """
    playable: list[Lineup] = []
    for name in names:
        try:
            compile_scenario(replace_foes(scenario, ((name, 1),)))
        except InputError as error:
            cautions.append(Caution("skipped", Message(t"{name}: {error}")))
        else:
            playable.append(((name, 1),))
    return playable


@dataclass
class LineupBisection:
    """State of an exponential search followed by bisection over lineups of increasing strength.

    Attributes:
        levels: The lineups, numbered from 1.
        easy_level: The highest level known to leave the win rate above the target; 0 if none.
        hard_level: The lowest level known not to; None until one is found.
    """

    levels: Sequence[Lineup]
    easy_level: int = 0
    hard_level: int | None = None

    @classmethod
    def from_group(cls, group: Lineup, max_copies: int) -> LineupBisection:
        """Create a bisection over 1 to `max_copies` copies of `group`."""
        return cls([tuple((name, count * n) for name, count in group) for n in range(1, max_copies + 1)])

    @property
    def next_level(self) -> int | None:
        """The level to evaluate next, or None when the search is complete."""
        if self.hard_level is None:
            return (
                min(len(self.levels), max(1, 2 * self.easy_level))
                if self.easy_level < len(self.levels)
                else None
            )
        return (self.easy_level + self.hard_level) // 2 if self.hard_level - self.easy_level > 1 else None


def bisect_lineups(
    search: SuccessiveHalving[Lineup], bisections: Sequence[LineupBisection], target: float, count: int
) -> None:
    """Advance each of `bisections`, in place, until it brackets the win rate `target` by adjacent levels."""
    while probes := [(bisection, level) for bisection in bisections if (level := bisection.next_level)]:
        search.play((bisection.levels[level - 1] for bisection, level in probes), count)
        for bisection, level in probes:
            win = search.estimates.get(bisection.levels[level - 1])
            if win is not None and win.value > target:
                bisection.easy_level = level
            else:
                bisection.hard_level = level


def _get_foes(scenario: Scenario) -> Mapping[str, Any]:
    [encounter] = scenario.encounters.values()
    return encounter.foes


def _parse_group(scenario: Scenario, spec: Any) -> Lineup:
    """Parse a name, a group expression or a mapping of counts into a lineup of canonical names."""
    members = list(spec.items()) if isinstance(spec, Mapping) else _parse_members(scenario, str(spec))
    if not members or not all(name for name, _ in members):
        raise InputError(t"monsters: {spec!r} lacks a name. Write a group as in '3 goblin + serpent'.")
    counts: Counter[str] = Counter()
    for name, count in members:
        definition_key = (
            None if name in _get_foes(scenario) else scenario.builder.names.find("monsters", name)
        )
        counts[definition_key[-1] if definition_key else name] += validation.validate_int(
            Message(t"monsters: the number of {name}"), count, 1, limits.CREATURES - 1
        )
    return tuple(counts.items())


def _parse_members(scenario: Scenario, text: str) -> list[tuple[str, int]]:
    """Parse `text` into (name, count) pairs.

    A known name is not split, even if it contains a digit or "+".
    """
    text = text.strip()
    if text in _get_foes(scenario) or scenario.builder.names.find("creatures", text):
        return [(text, 1)]
    if "+" in text:
        return [member for term in text.split("+") for member in _parse_members(scenario, term)]
    count_match = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNT_PATTERNS)), None)
    return [(count_match["name"], int(count_match["count"]))] if count_match else [(text, 1)]
