"""The `feel` study: pacing metrics of a battle, such as initiative advantage, comebacks and idle turns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Unpack

import pandas as pd

from sim.compiler import CompiledScenario
from sim.content import Scenario
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import find_unused, merge_usages
from sim.experiments.experiment import run_experiment
from sim.experiments.metrics import CollectionSpec, RunAggregate
from sim.experiments.session import (
    OptionsWithTraining,
    ScenarioSource,
    open_session,
    resolve_run_count,
)
from sim.experiments.variant import VariantResult
from sim.results.result import Caution, Provenance, Result, SharedCaution
from sim.statistics import multiple_comparisons
from sim.statistics.clustered_proportions import ClusteredProportions
from sim.statistics.confidence_intervals import Estimate
from sim.studies.feel.log_metrics import TURN_KINDS, extract_feel_samples, list_party_actions
from sim.studies.feel.rows import ActionRow, FlagRow, HeroTurnsRow, PacingRow

SAMPLE_SIZE_DIVISOR = 5
FEEL_COLLECTION_SPEC = CollectionSpec(extract_feel_samples, keep_samples=True, needs_logs=True)

# A metric is flagged when significantly above its threshold (below, for comebacks). These are heuristics.
# Initiative is also flagged when its effect is significantly negative.
FLAG_THRESHOLDS = {"initiative": 0.25, "comebacks": 0.05, "idle": 1 / 3, "out": 0.25, "action": 0.75}
CONTESTED_WIN_RATES = (0.1, 0.9)  # comebacks are expected only within this range


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FeelResult(Result):
    """Result of `feel`, with a fresh party.

    Attributes:
        table: Initiative advantage and comebacks, by encounter.
        flags: Metrics past their `FLAG_THRESHOLDS`.
        heroes: How each hero spends its turns.
        actions: The frequency of each of the party's actions.
    """

    study = "feel"

    table: Annotated[pd.DataFrame, PacingRow]
    cautions: tuple[Caution[SharedCaution], ...] = ()
    flags: Annotated[pd.DataFrame, FlagRow]
    heroes: Annotated[pd.DataFrame, HeroTurnsRow]
    actions: Annotated[pd.DataFrame, ActionRow]


def feel(
    scenario: ScenarioSource, battles: int | None = None, **options: Unpack[OptionsWithTraining]
) -> FeelResult:
    """Measure initiative advantage, comebacks, turns spent idle or out, and action repetition.

    In a campaign, each encounter is simulated with a fresh party. For Python policies, use
    `run(feel=True)`.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        battles: Number of battles per encounter.
        **options: `seed`, `jobs`, `progress`, `policy`, `encounter` and `training`; see `run`.

    Returns:
        A `FeelResult` with the metrics and those flagged as outliers.
    """
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        encounters = split_encounters(base_scenario)
        count = resolve_run_count(battles, next(iter(encounters.values())), SAMPLE_SIZE_DIVISOR)
        experiment = run_experiment(session, encounters.values(), count, (), FEEL_COLLECTION_SPEC)
        runs = dict(zip(encounters, experiment.variants, strict=True))
        return build_feel_result(session.build_provenance(base_scenario, count, encounters.values), runs)


def split_encounters(scenario: Scenario) -> dict[str, Scenario]:
    """Map each encounter of a campaign to a standalone scenario. A single battle has the key ""."""
    return (
        {name: scenario.encounter(name) for name in scenario.encounters}
        if scenario.campaign
        else {"": scenario}
    )


def build_feel_result(provenance: Provenance, runs: Mapping[str, VariantResult]) -> FeelResult:
    """Build the result from `runs`, which were collected with `FEEL_COLLECTION_SPEC`, by encounter name."""
    encounters = [_EncounterMetrics(name, run.compiled, run.aggregate) for name, run in runs.items()]
    comparison_count = sum(encounter.comparison_count for encounter in encounters)
    ability_groups = dict.fromkeys(
        group for run in runs.values() for group in ability_diff.find_abilities_under_test(run.scenario)
    )
    return FeelResult(
        provenance=replace(provenance, unit="battles"),
        unused=find_unused(ability_groups, [merge_usages(run.usage for run in runs.values())]),
        table=PacingRow.to_table(encounter.build_row() for encounter in encounters),
        flags=FlagRow.to_table(
            row for encounter in encounters for row in encounter.iter_flags(comparison_count)
        ),
        heroes=HeroTurnsRow.to_table(row for encounter in encounters for row in encounter.iter_hero_rows()),
        actions=ActionRow.to_table(row for encounter in encounters for row in encounter.iter_action_rows()),
    )


class _EncounterMetrics:
    """Pacing metrics of one encounter, and the table rows derived from them."""

    def __init__(self, name: str, compiled: CompiledScenario, aggregate: RunAggregate) -> None:
        self.name, self.heroes, self.actions = name, compiled.heroes, list_party_actions(compiled)
        self.ratios = {
            key: [
                ClusteredProportions(cross_products)
                for cross_products in aggregate.concatenate_samples(key).sum(axis=0)
            ]
            for key in aggregate.raw_samples[0]
        }
        # Only one action can be a majority of a hero's actions, so each hero adds three comparisons.
        self.comparison_count = 2 + 3 * len(self.heroes)

    def build_row(self) -> PacingRow:
        """Estimate the encounter's win rate, comebacks, rallies and initiative advantage."""
        [initiative], [comebacks], [rallies], [win] = (
            self.ratios[key] for key in ("initiative", "comebacks", "rallies", "win")
        )
        return PacingRow(
            encounter=self.name,
            win=win.estimate_proportion(0),
            comebacks=comebacks.estimate_proportion(0),
            rallies=rallies.estimate_proportion(0),
            win_first=initiative.estimate_proportion(1),
            win_second=initiative.estimate_proportion(0),
            initiative=initiative.estimate_difference(),
        )

    def iter_hero_rows(self) -> Iterator[HeroTurnsRow]:
        for hero_index, hero in enumerate(self.heroes):
            turns = {kind: self.ratios[kind][hero_index].estimate_proportion(0) for kind in TURN_KINDS}
            action, origin, ratios = self._find_most_frequent_action(hero_index)
            yield HeroTurnsRow(
                encounter=self.name,
                hero=hero,
                action=action,
                origin=origin,
                **turns,
                share=ratios.estimate_proportion(0),
            )

    def iter_action_rows(self) -> Iterator[ActionRow]:
        pairs = sorted(
            zip(self.actions, self.ratios["actions"], strict=True),
            key=lambda pair: -pair[1].count_successes(0),
        )
        for (action, origin), ratios in pairs:
            if ratios.count_successes(0):
                yield ActionRow(
                    encounter=self.name, action=action, origin=origin, share=ratios.estimate_proportion(0)
                )

    def iter_flags(self, comparison_count: int) -> Iterator[FlagRow]:
        """Yield a row for each metric past its threshold, corrected for `comparison_count` comparisons."""

        def build_flag(
            kind: str, value: Estimate, hero: str = "", action: str = "", origin: str = ""
        ) -> FlagRow:
            return FlagRow(
                encounter=self.name, kind=kind, hero=hero, action=action, origin=origin, value=value
            )

        [initiative], [comebacks], [win] = (self.ratios[key] for key in ("initiative", "comebacks", "win"))
        initiative_effect = multiple_comparisons.apply_bonferroni(
            initiative.estimate_difference(), comparison_count
        )
        if initiative_effect.low > FLAG_THRESHOLDS["initiative"] or initiative_effect.high < 0:
            yield build_flag("initiative", initiative.estimate_difference())
        if (
            comebacks.estimate_proportion(0, comparison_count).high < FLAG_THRESHOLDS["comebacks"]
            and CONTESTED_WIN_RATES[0] < win.estimate_proportion(0).value < CONTESTED_WIN_RATES[1]
        ):
            yield build_flag("comebacks", comebacks.estimate_proportion(0))
        for hero_index, hero in enumerate(self.heroes):
            for kind in ("idle", "out"):
                if (
                    self.ratios[kind][hero_index].estimate_proportion(0, comparison_count).low
                    > FLAG_THRESHOLDS[kind]
                ):
                    yield build_flag(kind, self.ratios[kind][hero_index].estimate_proportion(0), hero=hero)
            action, origin, ratios = self._find_most_frequent_action(hero_index)
            if ratios.estimate_proportion(0, comparison_count).low > FLAG_THRESHOLDS["action"]:
                yield build_flag("action", ratios.estimate_proportion(0), hero, action, origin)

    def _find_most_frequent_action(self, hero_index: int) -> tuple[str, str, ClusteredProportions]:
        """Return the name, origin and proportion of the hero's most frequent action; "" if it took none."""
        hero_ratios = self.ratios["hero_actions"][hero_index * len(self.actions) :]
        (action, origin), ratios = max(
            zip(self.actions, hero_ratios, strict=False), key=lambda pair: pair[1].count_successes(0)
        )
        return (action, origin, ratios) if ratios.count_successes(0) else ("", "", ratios)
