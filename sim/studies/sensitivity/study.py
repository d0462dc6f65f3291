"""The `sensitivity` study: one-at-a-time sensitivity of the results to each stat and ruling."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Unpack, get_args

import pandas as pd

from sim.compiler import compile_scenario
from sim.content import Scenario
from sim.content.models.creatures import Hero, Monster
from sim.content.models.expressions import Expression
from sim.content.models.milestones import NO_LADDER
from sim.content.models.rules import RULE_SOURCES, Rules
from sim.content.overrides.parts import list_parts
from sim.content.queries import get_active_heroes
from sim.diagnostics import ability_diff
from sim.diagnostics.ineffective_overrides import BETWEEN_BATTLE_RULES
from sim.errors import InputError
from sim.experiments import grid
from sim.experiments.ablations import collect_foe_possessions, get_time_techniques_by_hero
from sim.experiments.experiment import run_experiment
from sim.experiments.session import OptionsWithTraining, ScenarioSource, open_session, resolve_run_count
from sim.i18n.message import Message
from sim.results.result import Caution, Result, SharedCaution
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.multiple_comparisons import apply_bonferroni
from sim.studies.sensitivity.rows import ChangeRow

HERO_STATS = ("hp", "mp", "sp", "speed", "level", "agility", "body", "mind", "intuition")
FOE_STATS = ("hp", "speed", "count")
PART_STATS = ("hp", "speed")
TRIAL_UNLOCK_INTERVAL = 5  # tried when `unlock_every` is 0
# The alternative value for each ruling that is not a boolean, an enumeration or varied by plus or minus 1.
_ALTERNATIVE_VALUES: dict[str, Callable[[Any], Any]] = {
    "ladder": lambda current: NO_LADDER,
    "unlock_every": lambda current: 0 if current else TRIAL_UNLOCK_INTERVAL,
    "max_phases": lambda current: current and 2 * current,
}

OwnCaution = Literal[
    "more_is_worse",  # subject: the path of a hero's stat whose increase lowers the win rate
]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SensitivityResult(Result):
    """Result of `sensitivity`.

    Attributes:
        table: One row per change, largest effect first. The part of an effect that timeouts could
            account for does not count.
        win: Win rate of the unmodified scenario.
    """

    study = "sensitivity"

    table: Annotated[pd.DataFrame, ChangeRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    win: Estimate

    @property
    def stats(self) -> pd.DataFrame:
        return self.table[self.table["kind"] == "stat"].reset_index(drop=True)

    @property
    def rulings(self) -> pd.DataFrame:
        return self.table[self.table["kind"] == "ruling"].reset_index(drop=True)


@dataclass(frozen=True, kw_only=True)
class _Change:
    """One override. `ChangeRow` describes the fields."""

    kind: str = "stat"
    side: str = ""
    who: str = ""
    what: str
    path: str
    before: Any
    after: Any
    basis: str = ""


def sensitivity(
    scenario: ScenarioSource,
    battles: int | None = None,
    *,
    stats: bool = True,
    rulings: bool = True,
    **options: Unpack[OptionsWithTraining],
) -> SensitivityResult:
    """Add 1 to each stat and change each ruling, one at a time, using the same dice throughout.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        battles: Number of battles or campaigns per change.
        stats: Vary the stats of heroes, weapons and foes.
        rulings: Vary the rulings.
        **options: `seed`, `jobs`, `progress`, `policy`, `encounter` and `training`; see `run`.

    Returns:
        A `SensitivityResult` with the effect of each change.
    """
    if not stats and not rulings:
        raise InputError(t"With neither stats nor rulings there is nothing to change. Keep one of them.")
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        count = resolve_run_count(battles, base_scenario, default_divisor=2)
        compile_scenario(base_scenario)  # raise errors in the base scenario here, not once per change
        changes, arms, skipped = [], [base_scenario], list[Caution[SharedCaution]]()
        for change in (
            *(_iter_stat_changes(base_scenario) if stats else ()),
            *(_iter_ruling_changes(base_scenario) if rulings else ()),
        ):
            try:
                variant = base_scenario.set({change.path: change.after})
                compile_scenario(variant)
            except InputError as error:
                skipped.append(
                    Caution("skipped", Message(t"{change.path}={grid.format_value(change.after)}: {error}"))
                )
            else:
                changes.append(change)
                arms.append(variant)
        experiment = run_experiment(session, arms, count)
        rows = [
            ChangeRow(
                kind=change.kind,
                side=change.side,
                who=change.who,
                what=change.what,
                path=change.path,
                before=grid.format_value(change.before),
                after=grid.format_value(change.after),
                basis=change.basis,
                win=experiment.variants[index].win,
                gain=experiment.estimate_win_rate_delta(index),
                phases_gain=experiment.differences[index].estimate_metric("phases"),
                hp_gain=experiment.differences[index].estimate_metric("hp"),
            )
            for index, change in enumerate(changes, 1)
        ]
        decided_gains = {
            (row.path, row.after): difference.rate_margins.compute_min_magnitude(row.gain.value)
            for row, difference in zip(rows, experiment.differences[1:], strict=True)
        }
        party_rows = [row for row in rows if row.side == "party"]
        adverse_cautions: list[Caution[OwnCaution]] = [
            Caution("more_is_worse", row.path)
            for row in party_rows
            if apply_bonferroni(row.gain, len(party_rows)).high < 0
        ]
        return SensitivityResult(
            provenance=session.build_provenance(base_scenario, count),
            table=ChangeRow.to_table(
                sorted(rows, key=lambda row: (-decided_gains[row.path, row.after], -abs(row.hp_gain.value)))
            ),
            cautions=(*adverse_cautions, *skipped),
            unused=experiment.find_unused(ability_diff.find_differing_abilities(arms)),
            win=experiment.variants[0].win,
        )


def _iter_stat_changes(scenario: Scenario) -> Iterator[_Change]:
    """Yield the changes that add 1 to a stat of a hero, a weapon, a foe or a part."""
    banking_heroes = get_time_techniques_by_hero(scenario)
    for name, hero in get_active_heroes(scenario).items():
        stats = (*HERO_STATS, "reserve") if name in banking_heroes else HERO_STATS
        yield from _iter_increments(hero, stats, "party", name, f"party.{name}")
    heroes_at_all_stages = (hero for party in scenario.stages for hero in party.values() if hero.count)
    for weapon in dict.fromkeys(hero.weapon for hero in heroes_at_all_stages if hero.weapon):
        bonus = scenario.library.weapons[weapon].bonus
        path, current = f"weapons.{weapon}.bonus.damage", bonus.damage if bonus else 0
        side = "both" if weapon in collect_foe_possessions(scenario) else "party"
        yield _Change(side=side, who=weapon, what="damage", path=path, before=current, after=current + 1)
    for encounter_name, encounter in scenario.encounters.items():
        for name, foe in encounter.foes.items():
            owner = f"{encounter_name}.{name}" if scenario.campaign else name
            entry_path = f"encounters.{encounter_name}.foes.{name}" if scenario.campaign else f"foes.{name}"
            yield from _iter_foe_changes(scenario, foe, FOE_STATS, owner, entry_path)
    foe_keys = [key for key in scenario.in_battle if key[0] in ("foes", "encounters")]
    party_parts = list_parts(scenario, [key for key in scenario.in_battle if key[0] == "party"])
    foe_parts = list_parts(scenario, foe_keys)
    for name in dict.fromkeys((*foe_parts, *party_parts)):
        side = "foes" if name not in party_parts else "both" if name in foe_parts else "party"
        part = scenario.library.monsters[name]
        for change in _iter_foe_changes(scenario, part, PART_STATS, name, f"monsters.{name}"):
            yield replace(change, side=side)


def _iter_foe_changes(
    scenario: Scenario, foe: Hero | Monster, stats: tuple[str, ...], owner: str, entry_path: str
) -> Iterator[_Change]:
    """Yield the changes that add 1 to each of `stats`, to the defence and to the damage of `foe`."""
    yield from _iter_increments(foe, stats, "foes", owner, entry_path)
    if isinstance(foe, Monster) and foe.attack and foe.attack.damage is not None:
        path = f"{entry_path}.attack.damage"
        amount = str(scenario.get(path))
        yield _Change(
            side="foes", who=owner, what="damage", path=path, before=amount, after=_increment_amount(amount)
        )


def _iter_increments(
    creature: Hero | Monster, stats: tuple[str, ...], side: str, owner: str, entry_path: str
) -> Iterator[_Change]:
    """Yield a change that adds 1 to each of `stats` and to the physical defence of `creature`."""
    values = {stat: getattr(creature, stat) for stat in stats}
    for stat, current in (values | {"defence.physical": creature.defence.get("physical", 0)}).items():
        before, after = (
            (current.text, _increment_amount(current.text))
            if isinstance(current, Expression)
            else (current, current + 1)
        )
        yield _Change(
            side=side, who=owner, what=stat, path=f"{entry_path}.{stat}", before=before, after=after
        )


def _increment_amount(amount: str) -> str:
    """Return the expression `amount` plus 1; for four slash-separated values, add 1 to each."""
    parts = [amount] if "//" in amount else amount.split("/")
    return "/".join(f"({part})+1" if " " in part.strip() else f"{part}+1" for part in parts)


def _iter_ruling_changes(scenario: Scenario) -> Iterator[_Change]:
    """Yield the changes that set a ruling to an alternative value."""
    for name, current in scenario.rules.model_dump().items():
        if scenario.campaign or name not in BETWEEN_BATTLE_RULES:
            for value in (value for value in _list_alternative_values(name, current) if value != current):
                path = f"rules.{name}"
                yield _Change(
                    kind="ruling", what=name, path=path, before=current, after=value, basis=RULE_SOURCES[name]
                )


def _list_alternative_values(name: str, current: Any) -> tuple[Any, ...]:
    if name in _ALTERNATIVE_VALUES:
        return (_ALTERNATIVE_VALUES[name](current),)
    if isinstance(current, bool):
        return (not current,)
    return (
        get_args(Rules.model_fields[name].annotation)
        if isinstance(current, str)
        else (max(current - 1, 0), current + 1)
    )
