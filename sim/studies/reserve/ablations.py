"""Ablations for `reserve --full`: value by hero, by technique, of starting AP and of carry-over."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from sim.content import Scenario
from sim.experiments.ablations import get_time_techniques_by_hero, remove_techniques
from sim.experiments.experiment import run_experiment
from sim.experiments.session import Session
from sim.statistics.confidence_intervals import Estimate, estimate_paired_ratio
from sim.studies.reserve.decomposition import CapPair, compute_selection_count
from sim.studies.reserve.policy_selection import select_best_policies
from sim.studies.reserve.rows import CarryOverRow, HeroAblationRow, TechniqueAblationRow

RESERVE_DURATIONS = ("battle", "day", "forever")
CARRY_OVER_DAYS = 3


@dataclass(frozen=True, kw_only=True)
class StartingAp:
    """Value of one extra starting AP in the reserve of every hero who can bank and is below the cap.

    Attributes:
        gain: Win-rate gain.
        hp_saved: Gain in the party's final HP.
        hp_gain: Win-rate gain from one extra HP for the same heroes (every day, in a campaign).
        in_hp: `gain / hp_gain`. None in a campaign, if the reserve was never spent, or if `hp_gain`
            may be 0.
    """

    gain: Estimate
    hp_saved: Estimate
    hp_gain: Estimate
    in_hp: Estimate | None


@dataclass(frozen=True, kw_only=True)
class ReserveAblations:
    """The measurements that `full=True` adds. `ReserveResult` describes the fields."""

    heroes: pd.DataFrame
    techniques: pd.DataFrame
    starting_ap: StartingAp | None
    carrying: pd.DataFrame
    carrying_days: int | None


def measure_reserve_ablations(
    session: Session, cap_pair: CapPair, policies: Sequence[str], count: int
) -> ReserveAblations:
    """Run each ablation on `count` runs, with the best of `policies`."""
    techniques_by_hero = get_time_techniques_by_hero(cap_pair.high)
    techniques = dict.fromkeys(
        technique for hero_techniques in techniques_by_hero.values() for technique in hero_techniques
    )
    ablations = [(hero_techniques, [hero]) for hero, hero_techniques in techniques_by_hero.items()]
    ablations += [
        ([name], [hero for hero, hero_techniques in techniques_by_hero.items() if name in hero_techniques])
        for name in techniques
    ]
    losses = _measure_ablations(session, cap_pair, ablations, policies, count)
    hero_losses, technique_losses = losses[: len(techniques_by_hero)], losses[len(techniques_by_hero) :]
    is_single_battle = cap_pair.high.campaign is None
    campaign = cap_pair.high.as_campaign(CARRY_OVER_DAYS) if is_single_battle else cap_pair.high
    return ReserveAblations(
        heroes=HeroAblationRow.to_table(
            HeroAblationRow(hero=hero, policy=policy, worth=worth)
            for hero, (policy, worth) in zip(techniques_by_hero, hero_losses, strict=True)
        ),
        techniques=TechniqueAblationRow.to_table(
            TechniqueAblationRow(technique=technique, policy=policy, worth=worth)
            for technique, (policy, worth) in zip(techniques, technique_losses, strict=True)
        ),
        starting_ap=_measure_starting_ap(session, cap_pair.best_high.scenario, techniques_by_hero, count),
        carrying=_measure_carry_over(session, campaign, policies, count),
        carrying_days=CARRY_OVER_DAYS if is_single_battle else None,
    )


def _measure_ablations(
    session: Session,
    cap_pair: CapPair,
    ablations: Sequence[tuple[list[str], list[str]]],
    policies: Sequence[str],
    count: int,
) -> list[tuple[str, Estimate]]:
    """Return, for each (techniques, heroes) ablation, the best policy and the reserve's gain that is lost."""
    ablated_scenarios = [
        remove_techniques(scenario, *ablation)
        for ablation in ablations
        for scenario in (cap_pair.low, cap_pair.high)
    ]
    choices = [
        cap_pair.best_low,
        cap_pair.best_high,
        *select_best_policies(session, ablated_scenarios, policies, compute_selection_count(count)),
    ]
    low_cap_indices = range(2, len(choices), 2)
    contrasts = [{1: 1, 0: -1, low_index + 1: -1, low_index: 1} for low_index in low_cap_indices]
    experiment = run_experiment(session, [choice.scenario for choice in choices], count, contrasts)
    return [
        (choices[low_index + 1].policy, experiment.estimate_win_rate_delta(index))
        for index, low_index in enumerate(low_cap_indices)
    ]


def _measure_starting_ap(
    session: Session, scenario: Scenario, hero_names: Collection[str], count: int
) -> StartingAp | None:
    """Measure one extra starting AP for `hero_names`; None if all of them start with a full reserve."""
    hero_names = [name for name in hero_names if scenario.party[name].reserve < scenario.rules.reserve_cap]
    if not hero_names:
        return None

    def increment_stat(stat: str) -> Scenario:
        return scenario.set({f"party.{name}.{stat}+": 1 for name in hero_names})

    arms = [scenario, increment_stat("reserve"), increment_stat("hp")]
    experiment = run_experiment(session, arms, count, [{1: 1, 0: -1}, {2: 1, 0: -1}, {1: 1, 2: -1}])
    gain, hp_gain, gain_difference = (experiment.estimate_win_rate_delta(index) for index in range(3))
    return StartingAp(
        gain=gain,
        hp_saved=experiment.differences[0].estimate_metric("hp"),
        hp_gain=hp_gain,
        in_hp=None if scenario.campaign else estimate_paired_ratio(gain, hp_gain, gain_difference),
    )


def _measure_carry_over(
    session: Session, campaign: Scenario, policies: Sequence[str], count: int
) -> pd.DataFrame:
    """Tabulate the win rate of `campaign` for each of `RESERVE_DURATIONS`."""
    variants = [campaign.set({"rules.reserve_lasts": duration}) for duration in RESERVE_DURATIONS]
    choices = select_best_policies(session, variants, policies, compute_selection_count(count))
    experiment = run_experiment(session, [choice.scenario for choice in choices], count)
    return CarryOverRow.to_table(
        CarryOverRow(
            lasts=duration,
            policy=choices[index].policy,
            win=experiment.variants[index].win,
            gain=experiment.estimate_win_rate_delta(index),
        )
        for index, duration in enumerate(RESERVE_DURATIONS)
    )
