"""Detection of reserve features that no policy used, whose value is therefore unmeasured."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import pandas as pd

from sim.content import Scenario
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import USED, AbilityUsage, find_unused, merge_usages
from sim.experiments.ablations import get_entry_name, get_time_techniques_by_hero
from sim.experiments.variant import VariantResult
from sim.results.result import Caution, Unused
from sim.studies.run.study import build_ledger

UtilizationCaution = Literal[
    "no_time_technique",  # no hero can bank
    "reserve_unused",  # no policy spent from the reserve, so its value is unknown
    "best_ignores_reserve",  # subject: the best policy, which never spent from it although another did
    "hero_never_spent",  # subject: a hero who banks but spent nothing under any policy
    "technique_never_used",  # subject: a Time technique that no policy used
]


class ReserveUtilization(NamedTuple):
    """Reserve ledger and ability usage of one policy."""

    ledger: pd.DataFrame
    usage: AbilityUsage

    @classmethod
    def from_variant(cls, played: VariantResult) -> ReserveUtilization:
        return cls(build_ledger(played.compiled, played.histograms), played.usage)

    @property
    def spenders(self) -> set[str]:
        """Party entries that spent any AP from the reserve."""
        return set(map(get_entry_name, self.ledger["hero"][self.ledger["spent"] > 0]))


def check_utilization(
    scenario: Scenario, best_policy: str, utilizations: Sequence[ReserveUtilization]
) -> tuple[tuple[Caution[UtilizationCaution], ...], tuple[Unused, ...]]:
    """Return utilization cautions and unused Time techniques. `utilizations[0]` is that of `best_policy`."""
    techniques_by_hero, usage = (
        get_time_techniques_by_hero(scenario),
        merge_usages(utilization.usage for utilization in utilizations),
    )
    if not techniques_by_hero:
        return (Caution("no_time_technique"),), ()
    used_names = {
        ability_key.ability
        for ability_key, status in usage.items()
        if ability_key.side == "party" and status == USED
    }
    time_ability_keys = (
        ability_key
        for ability_key in ability_diff.list_party_abilities(scenario)
        if ability_key.ability in techniques_by_hero.get(ability_key.creature, ())
    )
    unused_abilities = find_unused(
        ability_diff.make_singleton_groups(
            ability_key for ability_key in time_ability_keys if ability_key.ability not in used_names
        ),
        [usage],
    )
    spenders = set().union(*(utilization.spenders for utilization in utilizations))
    if not spenders:
        return (Caution("reserve_unused"),), unused_abilities
    techniques = dict.fromkeys(
        name for hero_techniques in techniques_by_hero.values() for name in hero_techniques
    )
    cautions: list[Caution[UtilizationCaution]] = (
        [] if utilizations[0].spenders else [Caution("best_ignores_reserve", best_policy)]
    )
    cautions += [Caution("hero_never_spent", hero) for hero in techniques_by_hero if hero not in spenders]
    cautions += [Caution("technique_never_used", name) for name in techniques if name not in used_names]
    return tuple(cautions), unused_abilities
