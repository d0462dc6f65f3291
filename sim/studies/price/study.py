"""The `price` study: usage and value of each technique as a function of its cost."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Unpack

import pandas as pd

from sim import validation
from sim.compiler import compile_scenario
from sim.content import Scenario, queries
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import find_unused, merge_usages
from sim.errors import InputError
from sim.experiments import ablations, policy_variants
from sim.experiments.experiment import run_variant
from sim.experiments.metrics import CollectionSpec
from sim.experiments.session import Options, ScenarioSource, Session, open_session, resolve_run_count
from sim.i18n.message import Message
from sim.results.result import Caution, Provenance, Result, SharedCaution
from sim.statistics import multiple_comparisons
from sim.statistics.confidence_intervals import NAN_ESTIMATE
from sim.studies.price.cost_sweep import (
    DOMINANCE_THRESHOLD,
    MIN_USES_PER_BATTLE,
    UNAFFORDABLE_PRICE,
    PricedTechnique,
    PriceEvaluator,
    PriceRuns,
)
from sim.studies.price.rows import PriceMetrics, PriceRow, VerdictRow
from sim.studies.run.study import extract_battle_samples

SAMPLE_SIZE_DIVISOR = 5
# Total creature turns per player type, which determine the default number of battles at each price.
TURN_BUDGETS = {"script": 10_000_000, "trained": 1_000_000}
TYPICAL_PRICE_COUNT = 12  # prices tried per technique
MIN_BATTLES_PER_PRICE = 100
PILOT_RUN_COUNT = 20

PlayerName = Literal["trained", "script"]
OwnCaution = Literal[
    "script_only",  # no training was run, so usage only reflects the script's rules
    "scripted_reactions",  # subject: a reaction; reactions are scripted even for trained heroes
    "foes_know",  # subject: a technique that a foe also has, at the same price
    "better_without",  # subject: a technique whose removal significantly raises the win rate
]

CostSweeps = Mapping[PricedTechnique, Mapping[int, PriceRuns]]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PriceResult(Result):
    """Result of `price`, for `player` and then for the script.

    Attributes:
        provenance: Provenance of the runs by `player`.
        table: One row per player and technique, at its current price.
        player: The player type on which the verdicts are based.
        learnt: Whether the trained policy beat the script at the current prices and was therefore used.
        retrained: Whether training was repeated at every price.
        script_provenance: Provenance of the scripted runs when `player` is "trained".
        prices: One row per player, technique and price.
    """

    study = "price"

    table: Annotated[pd.DataFrame, VerdictRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    player: PlayerName
    learnt: bool
    retrained: bool
    script_provenance: Provenance | None
    prices: Annotated[pd.DataFrame, PriceRow]

    @property
    def provenances(self) -> dict[str, Provenance]:
        return {"": self.provenance} | ({"script": self.script_provenance} if self.script_provenance else {})


def price(
    scenario: ScenarioSource,
    techniques: Iterable[str] | str | None = None,
    battles: int | None = None,
    *,
    quick: bool = False,
    retrain: bool = False,
    training: float | None = None,
    **options: Unpack[Options],
) -> PriceResult:
    """Measure each technique's usage and value at each price, and find where it is too cheap or too costly.

    Verdicts are based on a trained player, with the script's verdicts reported alongside.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        techniques: Names of the techniques. Defaults to the party's Time techniques.
        battles: Number of battles or campaigns at each price. Defaults to a fixed budget of turns.
        quick: Use only the script, with no training.
        retrain: Train again at every price.
        training: Budget of each training, in millions of simulated actions.
        **options: `seed`, `jobs`, `progress`, `policy` and `encounter`; see `run`.

    Returns:
        A `PriceResult` with a verdict for each technique and its statistics at each price.
    """
    budget = policy_variants.validate_training_budget(training, quick=quick)
    if quick and retrain:
        raise InputError(t"A quick study does no training, so it cannot retrain. Omit one of them.")
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        scripted_scenario = policy_variants.make_scripted(base_scenario)
        compiled = compile_scenario(scripted_scenario)
        selected = [
            PricedTechnique.from_scenario(scripted_scenario, compiled, name)
            for name in _resolve_technique_names(base_scenario, techniques)
        ]
        counts = _compute_sample_sizes(session, scripted_scenario, len(selected), battles)
        players_by_name: dict[PlayerName, PriceEvaluator] = {
            "script": PriceEvaluator(session, scripted_scenario, counts["script"])
        }
        if not quick:
            fallback = (
                None
                if policy_variants.build_scripted_foe_cautions(base_scenario)
                else players_by_name["script"]
            )  # requires identical foes
            trained_player = PriceEvaluator(
                session, policy_variants.make_trained(base_scenario, budget), counts["trained"], fallback
            )
            players_by_name = {"trained": trained_player, **players_by_name}
            _configure_training_scenarios(trained_player, selected, retrain)
        cost_sweeps = {
            name: {technique: player.run_cost_sweep(technique) for technique in selected}
            for name, player in players_by_name.items()
        }
        price_rows = [
            row
            for name in players_by_name
            for row in _iter_price_rows(name, players_by_name[name], cost_sweeps[name])
        ]
        table = VerdictRow.to_table(
            _build_verdict_row(name, technique, price_rows)
            for name in players_by_name
            for technique in selected
        )
        name, primary_player = next(iter(players_by_name.items()))
        provenance = session.build_provenance(primary_player.scenario, primary_player.count)
        script_provenance = (
            None
            if quick
            else replace(session.build_provenance(scripted_scenario, counts["script"]), trainings=())
        )
        ability_keys = [
            ability_key
            for ability_key in ability_diff.list_party_abilities(base_scenario)
            if ability_key.ability in set(table["technique"])
        ]
        usages = (runs.usage for cost_sweep in cost_sweeps[name].values() for runs in cost_sweep.values())
        return PriceResult(
            provenance=provenance,
            script_provenance=script_provenance,
            table=table,
            prices=PriceRow.to_table(price_rows),
            cautions=(
                *_iter_cautions(name, primary_player, selected, provenance),
                *policy_variants.build_scripted_foe_cautions(base_scenario),
            ),
            unused=find_unused(ability_diff.make_singleton_groups(ability_keys), [merge_usages(usages)]),
            player=name,
            learnt=not quick
            and policy_variants.has_beaten_script(session, primary_player.scenario)
            and not primary_player.evaluate_baseline().is_fallback,
            retrained=retrain,
        )


def _resolve_technique_names(scenario: Scenario, requested: Iterable[str] | str | None) -> list[str]:
    """Return the canonical names of the `requested` techniques, or of the party's Time techniques if None."""
    heroes = queries.get_final_heroes(scenario).values()
    party_techniques = dict.fromkeys(
        name for hero in heroes for name in queries.list_techniques(scenario, hero)
    )
    hint = (
        Message(t" The party has: {', '.join(party_techniques)}.")
        if party_techniques
        else Message(t" Give a hero some under `techniques`.")
    )
    if requested is None:
        time_technique_names = [
            name for name in party_techniques if scenario.library.techniques[name].aspect == "time"
        ]
        if not time_technique_names:
            raise InputError(t"Nobody in this party knows a Time technique, so name the ones to price.{hint}")
        return time_technique_names
    names = []
    for requested_name in map(
        str,
        validation.parse_value_list("techniques", [requested] if isinstance(requested, str) else requested),
    ):
        match = scenario.builder.names.find("techniques", requested_name)
        if match is None:
            raise InputError(scenario.builder.names.format_unknown_name_error("techniques", requested_name))
        if match[1] not in party_techniques:
            raise InputError(t"Nobody in this party knows the technique '{requested_name}'.{hint}")
        names.append(match[1])
    return list(dict.fromkeys(names))


def _compute_sample_sizes(
    session: Session, scripted_scenario: Scenario, technique_count: int, requested_count: int | None
) -> dict[str, int]:
    """Return the number of battles or campaigns at each price, by player type.

    Without `requested_count`, a pilot run sizes the samples to fit `TURN_BUDGETS`. The lower limit is the
    sample size at which zero observed uses is significantly below `MIN_USES_PER_BATTLE`.
    """
    max_count = resolve_run_count(requested_count, scripted_scenario, SAMPLE_SIZE_DIVISOR)
    if requested_count is not None:
        return dict.fromkeys(TURN_BUDGETS, max_count)
    pilot_spec = CollectionSpec(extract_battle_samples)
    pilot = run_variant(session, scripted_scenario, PILOT_RUN_COUNT, pilot_spec, seed=session.selection_seed)
    turns_per_run = (
        pilot.histograms.get_histogram("turns").total
        / PILOT_RUN_COUNT
        * technique_count
        * TYPICAL_PRICE_COUNT
    )
    min_detectable_count = (
        multiple_comparisons.compute_poisson_upper_bound([0], [1], technique_count) / MIN_USES_PER_BATTLE
    )
    min_count = math.ceil(
        max(MIN_BATTLES_PER_PRICE, min_detectable_count)
        * PILOT_RUN_COUNT
        / pilot.counters.encounters[:, 0].sum()
    )
    return {
        name: min(max_count, max(min_count, int(round(turn_budget / turns_per_run, -1))))
        for name, turn_budget in TURN_BUDGETS.items()
    }


def _configure_training_scenarios(
    player: PriceEvaluator, techniques: Sequence[PricedTechnique], retrain: bool
) -> None:
    """Set the scenario on which `player` is trained for each price other than the current one.

    The player evaluates an action by simulating it, so one training generalizes to nearby prices. However,
    it has not learned to save for a technique that it never used or could always afford. One extra
    training, with all such prices shifted halfway to the opposite extreme, covers prices in that direction.
    Measuring a technique's value needs a training without it, which is done only if it is the sole technique.
    """
    if retrain:
        player.select_training_scenario = lambda technique, price: None
        return
    player.can_ablate = len(techniques) == 1
    shifted_prices = {}
    for technique in (candidate for candidate in techniques if not candidate.is_reaction):
        usage_stats = player.evaluate_baseline().compute_usage_stats(technique)
        if usage_stats.uses.value < MIN_USES_PER_BATTLE:
            shifted_prices[technique] = min(technique.price, technique.max_price) // 2
        elif usage_stats.proportion.value > DOMINANCE_THRESHOLD:
            shifted_prices[technique] = (technique.price + technique.max_price) // 2
    shifted_prices = {
        candidate: price for candidate, price in shifted_prices.items() if price not in (0, candidate.price)
    }
    overrides = {
        path: price
        for candidate, price in shifted_prices.items()
        for path in candidate.build_price_override(price)
    }
    shifted_scenario = player.scenario.set(overrides) if overrides else player.scenario

    def select_training_scenario(technique: PricedTechnique, price: int) -> Scenario | None:
        if price == UNAFFORDABLE_PRICE:
            return None
        shift = shifted_prices.get(technique, technique.price) - technique.price
        return shifted_scenario if shift * (price - technique.price) > 0 else player.scenario

    player.select_training_scenario = select_training_scenario


def _iter_price_rows(name: PlayerName, player: PriceEvaluator, cost_sweeps: CostSweeps) -> Iterator[PriceRow]:
    """Yield a row for each technique and price, with its gains over play without the technique."""
    for technique, cost_sweep in cost_sweeps.items():
        baseline = player.evaluate_without(technique)
        for cost, runs in cost_sweep.items():
            usage_stats = runs.compute_usage_stats(technique)
            win_rate_delta, hp_delta = (
                runs.estimate_gain(baseline, item) if baseline else NAN_ESTIMATE for item in ("win", "hp")
            )
            # A hero's only action cannot displace another.
            has_alternatives = any(
                item.count_alternative_actions(technique, usage_stats.hero).any()
                for item in cost_sweep.values()
            )
            usage_class = usage_stats.classify(len(cost_sweeps) if cost == technique.price else 1)
            yield PriceRow(
                player=name,
                technique=technique.name,
                price=cost,
                written=cost == technique.price,
                by="script" if runs.is_fallback else name,
                battles=runs.count,
                use="taken" if usage_class == "crowds_out" and not has_alternatives else usage_class,
                metrics=PriceMetrics(
                    hero=usage_stats.hero,
                    uses=usage_stats.uses,
                    share=usage_stats.proportion,
                    win=runs.estimate_rate("win"),
                    worth=win_rate_delta,
                    hp=hp_delta,
                ),
            )


def _build_verdict_row(
    name: PlayerName, technique: PricedTechnique, price_rows: Iterable[PriceRow]
) -> VerdictRow:
    """Return the verdict of the player `name` on `technique`, from its rows among `price_rows`."""
    rows = [row for row in price_rows if (row.player, row.technique) == (name, technique.name)]
    [current] = (row for row in rows if row.written)
    max_used_price = max((row.price for row in rows if row.use != "unused"), default=-math.inf)
    return VerdictRow(
        player=name,
        technique=technique.name,
        price=current.price,
        by=current.by,
        battles=current.battles,
        metrics=current.metrics,
        aspect=technique.aspect,
        combat_action=technique.combat_action,
        verdict=_classify_price(current, rows),
        crowds_up_to=float(max((row.price for row in rows if row.use == "crowds_out"), default=math.nan)),
        unused_from=float(min((row.price for row in rows if row.price > max_used_price), default=math.nan)),
    )


def _classify_price(current: PriceRow, cost_sweep: Sequence[PriceRow]) -> str:
    """Classify the `current` price. It is "too_dear" only if usage is significant at some lower price."""
    if current.use != "unused":
        return {"crowds_out": "too_cheap", "taken": "in_use", "unclear": "unclear"}[current.use]
    if all(row.use == "unused" for row in cost_sweep):
        return "never_taken"
    cheaper = (row for row in cost_sweep if row.price < current.price)
    return "too_dear" if any(row.metrics.uses.low >= MIN_USES_PER_BATTLE for row in cheaper) else "unclear"


def _iter_cautions(
    name: PlayerName,
    primary_player: PriceEvaluator,
    techniques: Sequence[PricedTechnique],
    provenance: Provenance,
) -> Iterator[Caution[SharedCaution | OwnCaution]]:
    """Yield cautions on the player, on individual techniques, on timeouts and on skipped prices."""
    if name == "script":
        yield Caution("script_only")
    else:
        for technique in (item for item in techniques if item.is_reaction):
            yield Caution("scripted_reactions", technique.name)
    if len({item.variant for item in provenance.trainings}) > 1:
        yield Caution("one_training")
    foes = ablations.iter_hero_foes(primary_player.scenario)
    foe_techniques = {
        name for _, foe in foes for name in queries.list_techniques(primary_player.scenario, foe)
    }
    for technique in techniques:
        baseline = primary_player.evaluate_without(technique)
        if technique.name in foe_techniques:
            yield Caution("foes_know", technique.name)
        elif (
            baseline
            and multiple_comparisons.apply_bonferroni(
                primary_player.evaluate_baseline().estimate_gain(baseline, "win"), len(techniques)
            ).high
            < 0
        ):
            yield Caution("better_without", technique.name)
    for message in primary_player.skipped_prices:
        yield Caution("skipped", message)
