"""The `rank` study: each monster's difficulty, and the contribution of each party component."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, Unpack

import pandas as pd

from sim import limits, validation
from sim.content import Scenario, queries
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import USED, find_unused
from sim.errors import InputError
from sim.experiments import ablations, lineups
from sim.experiments.experiment import run_experiment
from sim.experiments.session import (
    OptionsWithTraining,
    ScenarioSource,
    Session,
    open_session,
    resolve_run_count,
)
from sim.results.result import (
    Caution,
    Provenance,
    Result,
    SharedCaution,
    Unused,
    get_single_training_cautions,
)
from sim.statistics.multiple_comparisons import apply_bonferroni
from sim.studies.rank.even_fight import find_break_even_counts
from sim.studies.rank.rows import ComponentRow, MonsterRow

SAMPLE_SIZE_DIVISOR = 5
_BOUND_ORDER = ("fewer", "", "more")  # hardest first

OwnCaution = Literal[
    "better_without",  # subject: "KIND.NAME" of a party component whose removal raises the win rate
]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RankResult(Result):
    """Result of `rank`.

    Attributes:
        provenance: Provenance of the first scenario.
        table: One row per monster or group and map, hardest first. Rows with a `bound` sort to the ends.
        scenarios: Digest of each scenario, by name.
        worth: Party ablations, most valuable first.
        others: Provenance of each scenario after the first, by name.
        groups: Monster counts of each group in `table`.
    """

    study = "rank"
    tries_other_content = True

    table: Annotated[pd.DataFrame, MonsterRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    scenarios: dict[str, str]
    worth: Annotated[pd.DataFrame | None, ComponentRow]
    others: dict[str, Provenance] = field(default_factory=dict)
    groups: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def provenances(self) -> dict[str, Provenance]:
        return {"": self.provenance, **self.others}


def rank(
    scenarios: ScenarioSource | Sequence[ScenarioSource],
    battles: int | None = None,
    *,
    monsters: lineups.MonsterSpecs | None = None,
    most: int = 20,
    worth: bool = True,
    **options: Unpack[OptionsWithTraining],
) -> RankResult:
    """Find the count of each monster at which the party wins 50% of battles, for each scenario and map.

    Args:
        scenarios: One or more scenarios, each a `Scenario`, a path, a bundled name or a mapping.
        battles: Number of battles behind each estimate.
        monsters: Monsters or groups ("3 goblin + serpent"). Defaults to all defined in the scenario.
        most: Maximum count of one monster or group to try.
        worth: Also remove each hero, technique, item and Mystery in turn, against the scenario's own foes.
        **options: `seed`, `jobs`, `progress`, `policy`, `encounter` and `training`; see `run`.

    Returns:
        A `RankResult` with the monsters ordered by difficulty.
    """
    sources = list(scenarios) if isinstance(scenarios, list | tuple) else [scenarios]
    if not sources:
        raise InputError(t"There is no scenario to rank against. Give at least one.")
    most = validation.validate_int("most", most, 1, limits.CREATURES - 1)
    requested_monsters = None if monsters is None else validation.parse_value_list("monsters", monsters)
    with open_session(options) as session:
        scenarios_by_name = _index_by_name([session.load_scenario(source) for source in sources])
        break_even_rows: list[MonsterRow] = []
        ablation_rows: list[ComponentRow] = []
        cautions: list[Caution[SharedCaution]] = []
        unused_abilities: list[Unused] = []
        members: dict[str, dict[str, int]] = {}
        for name, scenario in scenarios_by_name.items():
            for encounter, battle_scenario in _select_encounter_per_map(scenario).items():
                if requested_monsters is None:
                    groups = lineups.filter_playable_monsters(
                        battle_scenario, lineups.list_monster_names(battle_scenario), cautions
                    )
                else:
                    groups = lineups.parse_groups(battle_scenario, requested_monsters)
                members |= {
                    lineups.format_lineup(item): dict(item)
                    for item in groups
                    if lineups.count_monsters(item) > 1
                }
                break_even_rows += find_break_even_counts(
                    session,
                    battle_scenario,
                    groups,
                    most,
                    resolve_run_count(battles, battle_scenario, SAMPLE_SIZE_DIVISOR),
                    cautions,
                    unused_abilities,
                    scenario_name=name,
                    encounter=encounter,
                )
            if worth:
                ablation_rows += _measure_ablations(
                    session,
                    name,
                    scenario,
                    resolve_run_count(battles, scenario, SAMPLE_SIZE_DIVISOR),
                    unused_abilities,
                )

        harmful_cautions: Iterable[Caution[OwnCaution]] = (
            Caution("better_without", f"{row.kind}.{row.name}")
            for row in ablation_rows
            if apply_bonferroni(row.worth, len(ablation_rows)).high < 0
        )
        provenances = [
            session.build_provenance(item, resolve_run_count(battles, item, SAMPLE_SIZE_DIVISOR))
            for item in scenarios_by_name.values()
        ]
        first, *others = (provenance.reconcile_overrides(*provenances) for provenance in provenances)
        return RankResult(
            provenance=first,
            others=dict(zip(list(scenarios_by_name)[1:], others, strict=True)),
            table=MonsterRow.to_table(
                sorted(
                    break_even_rows,
                    key=lambda row: (_BOUND_ORDER.index(row.bound), row.even.value, row.win.value),
                )
            ),
            cautions=tuple(
                dict.fromkeys((*cautions, *harmful_cautions, *get_single_training_cautions(*provenances)))
            ),
            unused=tuple({item.held: item for item in unused_abilities}.values()),
            groups=members,
            scenarios={name: scenario.digest for name, scenario in scenarios_by_name.items()},
            worth=ComponentRow.to_table(sorted(ablation_rows, key=lambda row: -row.worth.value))
            if ablation_rows
            else None,
        )


def _index_by_name(scenarios: list[Scenario]) -> dict[str, Scenario]:
    """Map names to `scenarios`, appending the 1-based position to duplicate names."""
    names = [scenario.name for scenario in scenarios]
    return {
        scenario.name if names.count(scenario.name) == 1 else f"{scenario.name} ({number})": scenario
        for number, scenario in enumerate(scenarios, 1)
    }


def _select_encounter_per_map(scenario: Scenario) -> dict[str, Scenario]:
    """Return the first encounter on each of the scenario's maps, by encounter name."""
    first_encounter_by_map = {
        encounter.map: name for name, encounter in reversed(list(scenario.encounters.items()))
    }
    names = [name for name in scenario.encounters if name in first_encounter_by_map.values()]
    return {name: scenario.encounter(name) if scenario.campaign else scenario for name in names}


def _measure_ablations(
    session: Session,
    scenario_name: str,
    scenario: Scenario,
    count: int,
    unused_abilities: list[Unused],
) -> list[ComponentRow]:
    """Return one row per party component: the win rate without it and the resulting loss.

    The components' unused abilities are appended to `unused_abilities`.
    """
    ablations = list(_iter_ablations(scenario))
    contrasts = [{0: 1, index: -1} for index in range(1, len(ablations) + 1)]
    experiment = run_experiment(
        session, [scenario, *(variant for _, _, variant in ablations)], count, contrasts
    )
    usage, component_names = (
        experiment.variants[0].usage,
        {name for kind, name, _ in ablations if kind != "hero"},
    )
    abilities = [
        ability_key
        for ability_key in ability_diff.list_party_abilities(scenario)
        if ability_key.ability in component_names
    ]
    unused_names = {ability_key.ability for ability_key in abilities} - {
        ability_key.ability for ability_key in abilities if usage.get(ability_key) == USED
    }
    unused_abilities += find_unused(
        ability_diff.make_singleton_groups(
            ability_key for ability_key in abilities if ability_key.ability in unused_names
        ),
        [usage],
    )
    return [
        ComponentRow(
            scenario=scenario_name,
            kind=kind,
            name=name,
            win=experiment.variants[ablation_index + 1].win,
            worth=experiment.estimate_win_rate_delta(ablation_index),
            unused=kind != "hero" and name in unused_names,
        )
        for ablation_index, (kind, name, _) in enumerate(ablations)
    ]


def _iter_ablations(scenario: Scenario) -> Iterator[tuple[str, str, Scenario]]:
    """Yield (kind, name, scenario without it) for each hero, technique, item and Mystery of the party."""
    party = queries.get_final_heroes(scenario)
    heroes = party.values()
    if sum(hero.count for hero in heroes) > 1:
        for name, hero in party.items():
            yield "hero", name, scenario.set({f"party.{name}.count": hero.count - 1})
    techniques_by_hero = {name: queries.list_techniques(scenario, hero) for name, hero in party.items()}
    for name in dict.fromkeys(name for techniques in techniques_by_hero.values() for name in techniques):
        owners = [hero for hero, techniques in techniques_by_hero.items() if name in techniques]
        yield "technique", name, ablations.remove_techniques(scenario, [name], owners)
    for name in dict.fromkeys(name for hero in heroes for name in queries.list_possessions(hero)):
        yield "item", name, ablations.remove_item(scenario, name)
    for name in dict.fromkeys(name for hero in heroes for name in hero.mysteries):
        yield "mystery", name, ablations.remove_mystery(scenario, name)
