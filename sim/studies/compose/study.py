"""The `compose` study: search for monster lineups that give the party a target win rate."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal, Unpack

import pandas as pd

from sim import limits, validation
from sim.content import Scenario, catalog
from sim.content.yaml_patch import build_yaml_patch
from sim.diagnostics import ability_diff
from sim.errors import InputError
from sim.experiments import trained_validation
from sim.experiments.experiment import Experiment
from sim.experiments.lineups import (
    Lineup,
    MonsterSpecs,
    count_monsters,
    filter_playable_monsters,
    format_lineup,
    list_monster_names,
    merge_lineups,
    parse_groups,
)
from sim.experiments.session import Options, ScenarioSource, open_session, resolve_run_count
from sim.experiments.targets import PROPORTION_TOLERANCE, classify_against_target
from sim.i18n.message import Message
from sim.results.result import Caution, Result, SharedCaution, Unused
from sim.statistics.confidence_intervals import Estimate
from sim.studies.compose.lineup_search import ComposeRequest, LineupSearch
from sim.studies.compose.rows import LineupRow

DEFAULT_TARGET = 0.8
MAX_LINEUPS = 20
TRAINED_SAMPLE_SIZE_DIVISOR = 10
FORM_TAG = "form"  # marks a monster that others transform into

OwnCaution = Literal["few_lineups"]  # fewer distinct lineups came near the target than were requested


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ComposeResult(Result):
    """Result of `compose`, estimated on battles held out from the search.

    Attributes:
        table: One row per lineup.
        target: Target win rate.
        tolerance: Accepted distance from `target`.
        foes: Monster counts by name, for each row of `table`.
        paste: YAML that puts the lineup into the scenario file, for each row of `table`.
        tried: Number of lineups evaluated in the search.
        training: Budget of each training; 0 if there was none.
    """

    study = "compose"
    tries_other_content = True
    needs_scripts = True

    table: Annotated[pd.DataFrame, LineupRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    target: float
    tolerance: float
    foes: tuple[dict[str, int], ...]
    paste: tuple[str, ...]
    tried: int
    training: float


def compose(
    scenario: ScenarioSource,
    target: float | None = None,
    battles: int | None = None,
    *,
    monsters: MonsterSpecs | None = None,
    bestiary: str | Path | None = None,
    always: str | Mapping[str, int] | None = None,
    lineups: int = 5,
    kinds: int = 3,
    most: int = 12,
    tolerance: float = PROPORTION_TOLERANCE,
    training: float = trained_validation.DEFAULT_VALIDATION_BUDGET,
    **options: Unpack[Options],
) -> ComposeResult:
    """Find distinct monster lineups that the scripted party beats at the rate `target`.

    The lineups fight on the scenario's map. Heroes are then trained against each lineup found.

    Args:
        scenario: A single battle: a `Scenario`, a path, a bundled name or a mapping.
        target: Target win rate. Defaults to the midpoint of the encounter's own target, or else 0.8.
        battles: Number of battles behind each reported estimate.
        monsters: Candidate monsters or groups ("3 goblin + serpent"). Defaults to every monster defined
            in the scenario.
        bestiary: A pack whose monsters are the candidates; mutually exclusive with `monsters`.
        always: A monster or group included in every lineup.
        lineups: Number of lineups to find.
        kinds: Maximum number of distinct candidates added to `always`.
        most: Maximum number of monsters in a lineup.
        tolerance: Accepted distance from `target`.
        training: Budget of each training, in millions of simulated actions; 0 disables training.
        **options: `seed`, `jobs`, `progress`, `policy` and `encounter`; see `run`.

    Returns:
        A `ComposeResult` with one row per lineup.
    """
    budget = validation.validate_training_budget(training)
    with open_session(options) as session:
        battle_scenario = _require_scripted_battle(session.load_scenario(scenario))
        request = ComposeRequest(
            target=_validate_proportion(
                Message(t"The target"),
                _get_default_target(battle_scenario) if target is None else target,
                Message(t"Write 80% as 0.8."),
            ),
            tolerance=_validate_proportion(
                Message(t"The tolerance"), tolerance, Message(t"0.025 is 2.5 points.")
            ),
            lineup_count=validation.validate_int("lineups", lineups, 1, MAX_LINEUPS),
            max_groups=validation.validate_int("kinds", kinds, 1, limits.CREATURES - 1),
            max_monsters=validation.validate_int("most", most, 1, limits.CREATURES - 1),
            core=()
            if always is None
            else merge_lineups(
                *parse_groups(battle_scenario, always if isinstance(always, str) else [always])
            ),
        )
        count, cautions = resolve_run_count(battles, battle_scenario), list[Caution[SharedCaution]]()
        composer = LineupSearch(session, battle_scenario, request)
        selected = composer.find(
            _collect_candidates(battle_scenario, monsters, bestiary, request, cautions), count
        )
        if not selected:
            raise InputError(t"The map has no room for any of these monsters.")
        held_out = composer.confirm(selected, count)
        lineup_scenarios = [variant.scenario for variant in held_out.variants]
        trained_win_rates: list[Estimate] = []
        trained_count = max(1, count // TRAINED_SAMPLE_SIZE_DIVISOR)
        if budget:
            trained_win_rates, _ = trained_validation.play_trained(
                session, lineup_scenarios, budget, trained_count
            )
        foes = [_sort_by_count_descending(merge_lineups(request.core, added)) for added in selected]
        rows = [
            _build_row(lineup, index, request, held_out, trained_win_rates, trained_count)
            for index, lineup in enumerate(foes)
        ]
        has_too_few = len(selected) < request.lineup_count and rows[0].verdict not in ("missed", "undecided")
        return ComposeResult(
            provenance=session.build_provenance(battle_scenario, count, lambda: lineup_scenarios),
            table=LineupRow.to_table(rows),
            cautions=(*cautions, *([Caution[OwnCaution]("few_lineups")] if has_too_few else [])),
            unused=_find_unused_abilities(held_out),
            target=request.target,
            tolerance=request.tolerance,
            foes=tuple(map(dict, foes)),
            paste=tuple(
                build_yaml_patch(lineup_scenario, forced_section="foes")
                for lineup_scenario in lineup_scenarios
            ),
            tried=len(composer.estimates),
            training=budget,
        )


def _get_default_target(battle_scenario: Scenario) -> float:
    [encounter] = battle_scenario.encounters.values()
    target_range = encounter.target
    return DEFAULT_TARGET if target_range is None else round((target_range.least + target_range.most) / 2, 6)


def _validate_proportion(name: str, value: Any, hint: str) -> float:
    if not 0 < validation.validate_float(name, value) < 1:
        raise InputError(t"{name} must be a proportion above 0 and below 1, not {value}. {hint}")
    return float(value)


def _require_scripted_battle(scenario: Scenario) -> Scenario:
    """Return `scenario`; raise `InputError` if it is a campaign or uses a trained policy."""
    if scenario.campaign is not None:
        raise InputError(
            t"'{scenario.name}' is a campaign. Select the fight with --encounter: "
            t"{', '.join(scenario.encounters)}."
        )
    trained_validation.reject_trained_policies(
        scenario,
        "compose",
        Message(t"To bring a line-up to a target for trained heroes, use `tune --policy trained`."),
    )
    return scenario


def _collect_candidates(
    battle_scenario: Scenario,
    monsters: MonsterSpecs | None,
    bestiary: str | Path | None,
    request: ComposeRequest,
    cautions: list[Caution[SharedCaution]],
) -> list[Lineup]:
    """Return the candidate monsters and groups; raise `InputError` if one exceeds the lineup size limit."""
    if monsters is not None and bestiary is not None:
        raise InputError(t"Give either the monsters or a bestiary to take them from, not both.")
    candidates = (
        filter_playable_monsters(battle_scenario, _list_monster_names(battle_scenario, bestiary), cautions)
        if monsters is None
        else parse_groups(battle_scenario, monsters)
    )
    for group in candidates:
        if count_monsters(lineup := merge_lineups(request.core, group)) > request.max_monsters:
            raise InputError(
                t"{format_lineup(lineup)} exceed the maximum size of a line-up, {request.max_monsters}. "
                t"Raise `most`."
            )
    return candidates


def _list_monster_names(battle_scenario: Scenario, bestiary: str | Path | None) -> list[str]:
    """Return the monsters of `bestiary`, or of the scenario if it is None, excluding `FORM_TAG` ones."""
    names = list_monster_names(battle_scenario)
    if bestiary is not None:
        bestiary_names = [
            definition.name for definition in catalog.list_own_definitions(bestiary, "monsters")
        ]
        if not bestiary_names:
            raise InputError(t"{bestiary} defines no monsters.")
        if undefined_names := [name for name in bestiary_names if name not in names]:
            raise InputError(
                t"'{battle_scenario.name}' has no monster '{undefined_names[0]}'. Add {bestiary} to its "
                t"`use`."
            )
        names = bestiary_names
    forms = {name for name, monster in battle_scenario.library.monsters.items() if FORM_TAG in monster.tags}
    return [name for name in names if name not in forms]


def _sort_by_count_descending(lineup: Lineup) -> Lineup:
    return tuple(sorted(lineup, key=lambda member: -member[1]))


def _build_row(
    lineup: Lineup,
    index: int,
    request: ComposeRequest,
    held_out: Experiment,
    trained_win_rates: list[Estimate],
    trained_count: int,
) -> LineupRow:
    """Build the row of `lineup` from variant `index` of the `held_out` experiment."""
    played = held_out.variants[index]
    return LineupRow(
        lineup=format_lineup(lineup),
        verdict=classify_against_target(played.win, played.timeout_rate, request.target, request.tolerance),
        win=played.win,
        trained=trained_win_rates[index] if trained_win_rates else None,
        phases=played.estimate_metric("phases"),
        any_down=played.estimate_metric("any_down"),
        trained_battles=trained_count if trained_win_rates else None,
    )


def _find_unused_abilities(held_out: Experiment) -> tuple[Unused, ...]:
    """Return the user-defined abilities that were unused against any of the lineups."""
    groups = (ability_diff.find_custom_abilities(variant.scenario) for variant in held_out.variants)
    return held_out.find_unused(dict.fromkeys(chain.from_iterable(groups)))
