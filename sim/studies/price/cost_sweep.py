"""Cost sweep: one player's usage of a technique over a range of prices."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sim import limits
from sim.compiler import CompiledScenario
from sim.compiler.compiled_scenario import Owner
from sim.content import Scenario
from sim.content.overrides.syntax import quote_key
from sim.diagnostics.ability_usage import AbilityUsage
from sim.errors import InputError
from sim.experiments.contrasts import compare_paired
from sim.experiments.experiment import run_variant
from sim.experiments.metrics import CollectionSpec, extract_outcomes
from sim.experiments.session import Session
from sim.experiments.variant import Variant
from sim.i18n.message import Message
from sim.layout.context import AbilityCounters
from sim.layout.dtypes import build_dtype
from sim.layout.enums import WALK_VERBS, Origin, Stat
from sim.statistics import multiple_comparisons
from sim.statistics.confidence_intervals import (
    NONNEGATIVE_RANGE,
    PROPORTION_RANGE,
    Estimate,
    compute_wilson_interval,
    estimate_batch_mean,
    estimate_batch_proportion,
)

# The two usage thresholds are heuristics, not game rules.
MIN_USES_PER_BATTLE = 0.05  # below this rate, a technique counts as unused
DOMINANCE_THRESHOLD = 0.75  # above this proportion of a hero's actions, a technique displaces the others
UNAFFORDABLE_PRICE = limits.NUMBER
MAX_LINEAR_PRICE = 16  # higher prices are tried in steps of 25%

UsageClass = Literal["crowds_out", "taken", "unused", "unclear"]

_COLLECTION_SPEC = CollectionSpec(extract_outcomes, batch_counters=True, keep_samples=True)
_USES_COLUMN = (build_dtype(AbilityCounters).names or ()).index("uses")
_STAT_BY_ASPECT = {"time": Stat.SPEED, "mana": Stat.MP, "life": Stat.HP, "soul": Stat.SP}


@dataclass(frozen=True)
class PricedTechnique:
    """Pricing data of a technique that a party member has.

    Attributes:
        name: Canonical name.
        aspect: Aspect whose resource pays for it.
        price: Current cost; that of the first hero who has it, if the cost depends on level.
        max_price: Approximate maximum that its owners can pay.
        is_reaction: Whether it is a reaction.
        combat_action: Whether it consumes the CA.
    """

    name: str
    aspect: str
    price: int
    max_price: int
    is_reaction: bool
    combat_action: bool

    @classmethod
    def from_scenario(cls, scenario: Scenario, compiled: CompiledScenario, name: str) -> PricedTechnique:
        """Describe technique `name`. Its maximum price is the most that any hero who knows it can pay."""
        indices_by_hero = _find_ability_indices(compiled, name)
        ability_index = next(iter(indices_by_hero.values()))[0]
        ability_record, aspect = (
            compiled.sections["abilities"][ability_index],
            scenario.library.techniques[name].aspect,
        )
        stat_block_indices = [
            compiled.names.stat_blocks.index(Owner("party", hero)) for hero in indices_by_hero
        ]
        max_resource = int(
            compiled.sections["stat_blocks"]["stats"][stat_block_indices, _STAT_BY_ASPECT[aspect]].max()
        )
        max_price = max_resource + scenario.rules.reserve_cap * (aspect == "time")
        is_reaction = compiled.names.abilities[ability_index].reaction
        return cls(
            name,
            aspect,
            int(ability_record["cost"]),
            max_price,
            is_reaction,
            bool(ability_record["combat_action"]),
        )

    def build_price_override(self, price: int) -> dict[str, int]:
        """Return the override that sets the technique's cost to `price`."""
        return {f"techniques.{quote_key(self.name)}.cost": price}


@dataclass(frozen=True)
class UsageStats:
    """Usage of one technique over a set of battles.

    Attributes:
        uses: Uses per battle by the whole party.
        hero: The hero for whom `proportion` is highest.
        proportion: Its proportion of that hero's comparable actions.
        owner_count: Number of party entries from which `hero` was selected.
        uses_upper_bound: Maps a comparison count to the corrected upper confidence bound of `uses`.
    """

    uses: Estimate
    hero: str
    proportion: Estimate
    owner_count: int
    uses_upper_bound: Callable[[int], float]

    def classify(self, comparison_count: int = 1) -> UsageClass:
        """Classify usage against the thresholds, corrected for `comparison_count` techniques."""
        proportion = multiple_comparisons.apply_bonferroni(
            self.proportion, comparison_count * self.owner_count, PROPORTION_RANGE
        )
        if proportion.low > DOMINANCE_THRESHOLD:
            return "crowds_out"
        if self.uses_upper_bound(comparison_count) < MIN_USES_PER_BATTLE:
            return "unused"
        is_used = (
            multiple_comparisons.apply_bonferroni(self.uses, comparison_count, NONNEGATIVE_RANGE).low
            >= MIN_USES_PER_BATTLE
        )
        return "taken" if is_used and not proportion.high > DOMINANCE_THRESHOLD else "unclear"


@dataclass(frozen=True)
class PriceRuns:
    """Data collected from the runs at one price.

    Attributes:
        compiled: The compiled scenario.
        samples: "win", "hp" and "timeout" of each battle or campaign.
        uses: Use counts, shaped [ability, batch].
        battle_counts: Number of battles in each batch.
        usage: Usage status of each ability.
        is_fallback: Whether these are scripted runs substituted for a trained player's.
    """

    compiled: CompiledScenario
    samples: dict[str, NDArray[Any]]
    uses: NDArray[np.int64]
    battle_counts: list[int]
    usage: AbilityUsage
    is_fallback: bool = False

    @property
    def count(self) -> int:
        return len(self.samples["win"])

    def estimate_rate(self, metric: str) -> Estimate:
        return compute_wilson_interval(int(self.samples[metric].sum()), self.count)

    def estimate_gain(self, other: PriceRuns, metric: str) -> Estimate:
        """Estimate `metric` ("win" or "hp") minus that of `other`, paired over the runs that both have."""
        return compare_paired(other.samples, self.samples).estimate_metric(metric)

    def compute_usage_stats(self, technique: PricedTechnique) -> UsageStats:
        """Estimate the uses of `technique` per battle, and its share for the hero with the highest one."""
        indices_by_hero = _find_ability_indices(self.compiled, technique.name)
        uses_by_hero = {hero: self.uses[indices].sum(axis=0) for hero, indices in indices_by_hero.items()}
        total_uses = np.sum(list(uses_by_hero.values()), axis=0).tolist()
        uses, uses_upper_bound = (
            estimate_batch_mean(total_uses, self.battle_counts),
            partial(multiple_comparisons.compute_poisson_upper_bound, total_uses, self.battle_counts),
        )
        if uses.value < MIN_USES_PER_BATTLE:  # too few uses for a reliable variance estimate
            uses = replace(uses, high=uses_upper_bound(1))
        proportions = {
            hero: estimate_batch_proportion(
                hero_uses.tolist(),
                (hero_uses + self.count_alternative_actions(technique, hero)).tolist(),
                self.count,
            )
            for hero, hero_uses in uses_by_hero.items()
        }
        hero = max(proportions, key=lambda hero: np.nan_to_num(proportions[hero].value))
        return UsageStats(uses, hero, proportions[hero], len(proportions), uses_upper_bound)

    def count_alternative_actions(self, technique: PricedTechnique, hero: str) -> NDArray[np.int64]:
        """Count the other actions of `hero` per batch; only CA actions if `technique` consumes the CA.

        An unarmed attack can be paid with the CA or with AP; it counts as a CA action for a hero with no
        weapon.
        """
        records, abilities = self.compiled.sections["abilities"], self.compiled.names.abilities
        mask = np.array(
            [ability.owner == ("party", hero) and ability.name != technique.name for ability in abilities]
        )
        mask &= WALK_VERBS >> records["origin"] & 1 == 0
        if technique.combat_action:
            hero_abilities = (
                ability for ability in abilities if ability.owner == ("party", hero) and not ability.borrowed
            )
            is_unarmed = not any(ability.origin == "attack" for ability in hero_abilities)
            mask &= (records["combat_action"] != 0) | ((records["origin"] == Origin.UNARMED) & is_unarmed)
        counts: NDArray[np.int64] = self.uses[mask].sum(axis=0)
        return counts


# Selects the scenario to train on for a technique and price; None means training at exactly that price.
TrainingScenarioSelector = Callable[[PricedTechnique, int], Scenario | None]


class PriceEvaluator:
    """Simulates one scenario's party, scripted or trained, at any price of any technique, with caching."""

    def __init__(
        self, session: Session, scenario: Scenario, count: int, fallback: PriceEvaluator | None = None
    ) -> None:
        """The scripted `fallback` replaces this player at any price where it wins significantly more."""
        self.scenario, self.count = scenario, count
        self.select_training_scenario: TrainingScenarioSelector = lambda technique, price: scenario
        self.can_ablate = True  # training without a technique is allowed, or no training is needed
        self.skipped_prices: list[str] = []  # a message for each price that could not be simulated
        self._session, self._fallback = session, fallback
        self._cache: dict[tuple[str, int] | None, PriceRuns] = {}

    def evaluate_baseline(self) -> PriceRuns:
        """Return the runs at the scenario's current prices."""
        if None not in self._cache:
            self._cache[None] = self._apply_fallback(
                self._simulate(self.scenario, None), PriceEvaluator.evaluate_baseline
            )
        return self._cache[None]

    def evaluate_price(self, technique: PricedTechnique, price: int) -> PriceRuns:
        """Return the runs with `technique` at `price`."""
        key = (technique.name, price)
        if price == technique.price:
            return self.evaluate_baseline()
        if key not in self._cache:
            runs = self._simulate(
                self.scenario.set(technique.build_price_override(price)),
                self.select_training_scenario(technique, price),
            )
            self._cache[key] = self._apply_fallback(
                runs, lambda fallback: fallback.evaluate_price(technique, price)
            )
        return self._cache[key]

    def evaluate_without(self, technique: PricedTechnique) -> PriceRuns | None:
        """Return the runs with `technique` at `UNAFFORDABLE_PRICE`, or None if `can_ablate` is false.

        A player trained with the technique would keep saving for it, overstating its value severalfold.
        """
        return self.evaluate_price(technique, UNAFFORDABLE_PRICE) if self.can_ablate else None

    def run_cost_sweep(self, technique: PricedTechnique) -> dict[int, PriceRuns]:
        """Evaluate the current price, and prices from 0 up until `technique` is unused at two in a row."""
        runs_by_price = {technique.price: self.evaluate_baseline()}
        last_used_price = -1 if _is_unused(self.evaluate_baseline(), technique) else technique.price
        unused_streak = 0
        for price in _iter_prices():
            try:
                runs_by_price[price] = self.evaluate_price(technique, price)
            except InputError as error:  # for example, an endless turn at price 0
                self.skipped_prices.append(
                    Message(t"{', '.join(technique.build_price_override(price))}={price}: {error}")
                )
                continue
            unused_streak = unused_streak + 1 if _is_unused(runs_by_price[price], technique) else 0
            if unused_streak >= 2 and price > last_used_price:
                break
        return dict(sorted(runs_by_price.items()))

    def _simulate(self, scenario: Scenario, training_scenario: Scenario | None) -> PriceRuns:
        """Play `scenario`, keeping per-battle outcomes and per-batch ability use counts."""
        variant = Variant(scenario, training_scenario=training_scenario)
        played = run_variant(self._session, variant, self.count, _COLLECTION_SPEC)
        aggregate = played.aggregate
        return PriceRuns(
            compiled=played.compiled,
            samples={name: aggregate.concatenate_samples(name) for name in ("win", "hp", "timeout")},
            uses=np.stack(
                [batch.counters.abilities[:, _USES_COLUMN] for batch in aggregate.counter_batches], axis=1
            ),
            battle_counts=[int(batch.counters.encounters[:, 0].sum()) for batch in aggregate.counter_batches],
            usage=played.usage,
        )

    def _apply_fallback(self, runs: PriceRuns, evaluate: Callable[[PriceEvaluator], PriceRuns]) -> PriceRuns:
        """Return `runs`, or the fallback's runs from `evaluate` if those win significantly more."""
        if self._fallback is None:
            return runs
        scripted_runs = evaluate(self._fallback)
        is_script_better = (
            multiple_comparisons.apply_bonferroni(
                scripted_runs.estimate_gain(runs, "win"), MAX_LINEAR_PRICE
            ).low
            > 0
        )
        return replace(scripted_runs, is_fallback=True) if is_script_better else runs


def _find_ability_indices(compiled: CompiledScenario, technique: str) -> dict[str, list[int]]:
    """Return the engine's ability indices of `technique`, for each party entry that can ever use it."""
    indices_by_hero: dict[str, list[int]] = {}
    for index, ability in enumerate(compiled.names.abilities):
        if (ability.owner.side, ability.name, ability.origin) == ("party", technique, "technique"):
            indices_by_hero.setdefault(ability.owner.name, []).append(index)
    return indices_by_hero


def _is_unused(runs: PriceRuns, technique: PricedTechnique) -> bool:
    usage_stats = runs.compute_usage_stats(technique)
    return usage_stats.uses.value == 0 or usage_stats.classify() == "unused"


def _iter_prices() -> Iterator[int]:
    price = 0
    while price < UNAFFORDABLE_PRICE:
        yield price
        price += 1 if price < MAX_LINEAR_PRICE else price // 4
