"""The `reserve` study: the win rate that the Time reserve adds, with the best policy at each cap."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, Unpack

import pandas as pd

from sim import limits, validation
from sim.content import Scenario
from sim.content.queries import get_active_heroes
from sim.errors import InputError
from sim.experiments import policy_variants
from sim.experiments.ablations import (
    count_campaigns_for,
    get_time_techniques_by_hero,
    iter_hero_foes,
    list_time_techniques,
)
from sim.experiments.experiment import run_experiment
from sim.experiments.metrics import CollectionSpec
from sim.experiments.session import (
    MAX_EXPERT_BATTLES,
    Options,
    ScenarioSource,
    Session,
    open_session,
    resolve_run_count,
)
from sim.experiments.training_scheduler import DEFAULT_TRAINING_RUNS
from sim.i18n.message import Message
from sim.results.json_values import to_json_value
from sim.results.result import AS_WRITTEN, Caution, Result, SharedCaution, Unused
from sim.statistics.confidence_intervals import Estimate
from sim.studies.reserve import decomposition
from sim.studies.reserve.ablations import ReserveAblations, StartingAp, measure_reserve_ablations
from sim.studies.reserve.cap_curve import CapCurve, ReserveValue, SufficientCap, get_low_cap, set_reserve_cap
from sim.studies.reserve.decomposition import PunchComparison, compute_selection_count
from sim.studies.reserve.hp_equivalent import estimate_hp_equivalent
from sim.studies.reserve.policy_selection import PolicySelection, apply_party_policy, select_best_policies
from sim.studies.reserve.rows import (
    AffordabilityRow,
    CapRow,
    CarryOverRow,
    HeroAblationRow,
    TechniqueAblationRow,
    TrialRow,
)
from sim.studies.reserve.utilization import ReserveUtilization, UtilizationCaution, check_utilization
from sim.studies.run.rows import LedgerRow
from sim.studies.run.study import extract_battle_samples

DEFAULT_CAPS = (0, 3, 6, 9, 12, 18, 24)
FALLBACK_CAP = 12  # the studied cap when the scenario's cap is 0
DEFAULT_POLICIES = ("balanced", "saver", "brawler")
TRAINED_BATTLES, MIN_TRAINED_RUNS = 4_800, 120  # defaults; trained play is about 20 times slower
MAX_TRAININGS = 100

OwnCaution = Literal[
    UtilizationCaution,
    "reserve_starts_full",  # every hero who banks starts at the cap, so starting AP is not measured
    "training_unfinished",  # the budget ran out while the party was still improving
    "trained_once",  # the trained interval excludes the variance between trainings
    "foes_bank",  # subject: a foe that also has a reserve, and is therefore affected by the cap
]


@dataclass(frozen=True, kw_only=True)
class LookaheadGain:
    """Value of the reserve under the `lookahead` policy.

    Attributes:
        battles: Number of battles or campaigns at each cap.
        without: Win rate at the first cap.
        win: Win rate at the studied cap.
        gain: `win` minus `without`.
    """

    battles: int
    without: Estimate
    win: Estimate
    gain: Estimate


@dataclass(frozen=True, kw_only=True)
class ReservePlan:
    """Validated parameters of a reserve study.

    Attributes:
        count: Number of runs per variant.
        trained_count: Number of runs per trained variant; 0 disables trained play.
        caps: Caps to try; None for the defaults.
        policies: Candidate policies; None for the defaults.
        training: Budget of each training; None for the default.
        training_count: Number of independent trainings per cap.
        full: Whether to run the ablations.
        lookahead: Whether to also measure the `lookahead` policy.
    """

    count: int
    trained_count: int
    caps: Sequence[int] | None = None
    policies: Sequence[str] | None = None
    training: float | None = None
    training_count: int = DEFAULT_TRAINING_RUNS
    full: bool = False
    lookahead: bool = False


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ReserveResult(Result):
    """Result of `reserve`.

    The attributes from `trained` to `above` need at least two caps and a Time technique. Those from
    `heroes` to `carrying_days` are set only with `full=True`.

    Attributes:
        table: Win rate of the best policy at each cap.
        policies: The candidate policies.
        cap: The studied cap, to which `gain` and the attributes below refer: the scenario's cap if it
            was tried, otherwise the highest.
        gain: Win-rate gain of `cap` over the first cap.
        trials: Win rate of each policy at each cap, on the battles used for policy selection.
        ledger: Reserve AP per battle or campaign, by hero.
        trained: Value of the reserve to trained heroes.
        scripted: Value of the reserve to the best scripts.
        payable: Affordability of Time techniques.
        punch: Banking compared with unarmed attacks; set when the low cap is 0.
        enough: Smallest sufficient cap; set when 0 and two more caps were tried and one has a
            significant gain.
        above: Gain of the highest cap tried over `cap`, if that is higher.
        heroes: The part of the scripted gain that depends on each hero's Time techniques.
        techniques: The part of the scripted gain that depends on each Time technique.
        starting_ap: Value of one extra starting AP.
        carrying: Win rate by how long the reserve lasts.
        carrying_days: Number of days, if a single battle was repeated daily to measure `carrying`.
        second_opinion: Value of the reserve under the `lookahead` policy, if requested.
    """

    study = "reserve"

    table: Annotated[pd.DataFrame, CapRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    policies: tuple[str, ...]
    cap: int
    gain: Estimate
    trials: Annotated[pd.DataFrame, TrialRow]
    ledger: Annotated[pd.DataFrame, LedgerRow]

    # Set only with at least two caps and a Time technique.
    trained: ReserveValue | None = None
    scripted: ReserveValue | None = None
    payable: Annotated[pd.DataFrame | None, AffordabilityRow] = None
    punch: PunchComparison | None = None
    enough: SufficientCap | None = None
    above: Estimate | None = None

    # Set only with `full=True`.
    heroes: Annotated[pd.DataFrame | None, HeroAblationRow] = None
    techniques: Annotated[pd.DataFrame | None, TechniqueAblationRow] = None
    starting_ap: StartingAp | None = None
    carrying: Annotated[pd.DataFrame | None, CarryOverRow] = None
    carrying_days: int | None = None

    second_opinion: LookaheadGain | None = None

    @property
    def caps(self) -> pd.DataFrame:
        return self.table

    @property
    def low_cap(self) -> int:
        """The baseline cap with which `cap` is compared."""
        return get_low_cap(self.table["cap"].tolist(), self.cap)

    @property
    def worth(self) -> ReserveValue | None:
        """Value of the reserve to the best players measured.

        This is `trained` if it beat the script, and otherwise `scripted`.
        """
        has_improved = self.trained and self.trained.schooling and self.trained.schooling.learnt
        return self.trained if has_improved else self.scripted

    def to_json(self) -> dict[str, Any]:
        return self._serialize_fields("table") | {
            "caps": to_json_value(self.table),
            "battles": self.provenance.count,
        }


def reserve(
    scenario: ScenarioSource,
    caps: Iterable[int] | str | None = None,
    policies: Iterable[str] | str | None = None,
    battles: int | None = None,
    *,
    full: bool | None = None,
    lookahead: bool = False,
    quick: bool = False,
    training: float | None = None,
    trainings: int | None = None,
    **options: Unpack[Options],
) -> ReserveResult:
    """Measure the Time reserve's value to trained and scripted heroes, and the smallest sufficient cap.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        caps: Reserve caps to try; gains are relative to the first.
        policies: Candidate policies, of which each cap uses the best. If all are scripts, there is no
            training.
        battles: Number of battles or campaigns per variant.
        full: Also measure the value in foe HP, by hero, by technique, of one starting AP, and of
            carry-over between battles. Defaults to true unless `caps` is given.
        lookahead: Also measure the value under the `lookahead` policy.
        quick: Use only scripts, with no training.
        training: Budget of each training, in millions of simulated actions.
        trainings: Number of independent trainings per cap (default 3).
        **options: `seed`, `jobs`, `progress`, `policy` and `encounter`; see `run`.

    Returns:
        A `ReserveResult` with the win rate at each cap and the decomposition of the gain.
    """
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        base_scenario = policy_variants.make_scripted(base_scenario) if quick else base_scenario
        policy_names = (
            None
            if policies is None
            else [str(name) for name in validation.parse_value_list("policies", policies)]
        )
        trained_policies = _filter_trained_policies(base_scenario, policy_names or ())
        if quick and trained_policies:
            raise InputError(
                t"A quick study uses scripts alone, but '{trained_policies[0]}' is trained. Remove one."
            )
        should_train = not quick and (policy_names is None or bool(trained_policies))
        if not should_train and (training, trainings) != (None, None):
            raise InputError(t"Only scripts play here, so there is no training to set. Omit that option.")
        trained_count = (
            count_campaigns_for(base_scenario, TRAINED_BATTLES, MIN_TRAINED_RUNS)
            if battles is None
            else resolve_run_count(battles, base_scenario)
        )
        plan = ReservePlan(
            count=trained_count if trained_policies else resolve_run_count(battles, base_scenario),
            trained_count=trained_count if should_train else 0,
            caps=None if caps is None else _validate_caps(caps),
            policies=policy_names,
            training=policy_variants.validate_training_budget(training),
            training_count=validation.validate_int(
                "trainings", DEFAULT_TRAINING_RUNS if trainings is None else trainings, 1, MAX_TRAININGS
            ),
            full=caps is None if full is None else full,
            lookahead=lookahead,
        )
        return run_reserve_study(session, base_scenario, plan)


def run_reserve_study(session: Session, scenario: Scenario, plan: ReservePlan) -> ReserveResult:
    """Run the study described by `plan` within an open `session`. `report` calls this with its own plan."""
    caps, studied_cap = _resolve_caps(scenario, plan.caps)
    if (plan.full or plan.lookahead) and caps[0] == studied_cap:
        raise InputError(
            t"The full study and the second opinion compare two caps. Give at least two, the lowest first."
        )
    scripted_scenario = policy_variants.make_scripted(scenario)
    policy_names = tuple(plan.policies or _list_default_scripts(scripted_scenario))
    trained_policies = _filter_trained_policies(scenario, policy_names)
    base_scenario = scenario if trained_policies else scripted_scenario
    curve = _measure_best_policy_curve(session, base_scenario, caps, studied_cap, policy_names, plan)
    curves = [curve]
    scripted = sufficient_cap = gain_above_cap = trained_value = lookahead_gain = None
    if get_time_techniques_by_hero(scenario) and curve.low_cap != studied_cap:
        scripts = [name for name in policy_names if name not in trained_policies] or _list_default_scripts(
            scripted_scenario
        )
        compared_caps = [curve.low_cap, studied_cap]
        scripted_curve = (
            _measure_best_policy_curve(session, scripted_scenario, compared_caps, studied_cap, scripts, plan)
            if trained_policies
            else curve
        )
        scripted = _measure_scripted_play(session, scripted_scenario, scripted_curve, plan)
        sufficient_cap = curve.find_sufficient_cap(bisect=not plan.caps and not trained_policies)
        gain_above_cap = curve.gain_above_studied_cap
        if plan.trained_count:
            trained_curve = (
                curve if curve.is_trained else _measure_trained_curve(session, scenario, compared_caps, plan)
            )
            trained_value = _measure_trained_value(
                session, scenario, trained_curve, scripted.affordability, plan
            )
            curves.append(trained_curve)
    if plan.lookahead:
        lookahead_gain = _measure_lookahead_gain(session, scripted_scenario, caps[0], studied_cap, plan.count)
    ledger_table, cautions, unused_abilities = _analyze_utilization(session, base_scenario, curves, plan)
    banking_foes = dict.fromkeys(
        name for name, foe in iter_hero_foes(scenario) if list_time_techniques(scenario, foe)
    )
    cautions += tuple(Caution("foes_bank", name) for name in banking_foes)
    ablated = scripted.ablations if scripted else None
    starting_ap = ablated.starting_ap if ablated else None
    if ablated and starting_ap is None:
        cautions += (Caution("reserve_starts_full"),)
    elif starting_ap and not ledger_table["spent"].any():
        starting_ap = replace(starting_ap, in_hp=None)
    carrying_days = ablated.carrying_days if ablated else None
    simulated_scenarios = [scenario, scenario.as_campaign(carrying_days)] if carrying_days else [scenario]
    # The party's own policy is simulated unless other scripts were listed instead.
    party_policies = {
        hero.policy for hero in get_active_heroes(scenario).values() if isinstance(hero.policy, str)
    }
    is_policy_replaced = (
        plan.policies
        and len(trained_policies) < len(policy_names)
        and party_policies.isdisjoint(policy_names)
    )
    policies = policy_names if is_policy_replaced else (AS_WRITTEN,)
    return ReserveResult(
        provenance=session.build_provenance(
            scenario,
            plan.count,
            lambda: (
                apply_party_policy(variant, name) for variant in simulated_scenarios for name in policies
            ),
        ),
        table=curve.table,
        cautions=(
            *cautions,
            *policy_variants.build_scripted_foe_cautions(scenario),
            *_iter_training_cautions(trained_value),
        ),
        unused=unused_abilities,
        policies=policy_names,
        cap=studied_cap,
        gain=curve.experiment.estimate_win_rate_delta(curve.get_index(studied_cap)),
        trials=curve.selection_table,
        ledger=ledger_table,
        trained=trained_value,
        scripted=scripted.value if scripted else None,
        payable=scripted.affordability if scripted else None,
        punch=scripted.punch if scripted else None,
        enough=sufficient_cap,
        above=gain_above_cap,
        heroes=ablated.heroes if ablated else None,
        techniques=ablated.techniques if ablated else None,
        starting_ap=starting_ap,
        carrying=ablated.carrying if ablated else None,
        carrying_days=carrying_days,
        second_opinion=lookahead_gain,
    )


def _iter_training_cautions(trained_value: ReserveValue | None) -> Iterator[Caution[OwnCaution]]:
    """Yield cautions about the training, if the headline uses the trained estimate."""
    training = trained_value.schooling if trained_value else None
    if training and training.learnt:
        if training.unfinished:
            yield Caution("training_unfinished")
        if training.runs == 1:
            yield Caution("trained_once")


def _validate_caps(requested: Iterable[int] | str) -> list[int]:
    caps = validation.parse_value_list("caps", requested)
    return [validation.validate_int(Message(t"A reserve cap"), cap, 0, limits.NUMBER) for cap in caps]


def _resolve_caps(scenario: Scenario, requested: Sequence[int] | None) -> tuple[list[int], int]:
    """Return the caps to try and the cap to study. The highest default cap can pay for any technique."""
    scenario_cap = scenario.rules.reserve_cap
    if requested is not None:
        return list(requested), scenario_cap if scenario_cap in requested[1:] else max(requested)
    max_cost = max((row.cost for row in decomposition.iter_technique_costs(scenario)), default=0)
    return sorted({*DEFAULT_CAPS, scenario_cap, max(*DEFAULT_CAPS, max_cost)}), scenario_cap or FALLBACK_CAP


def _list_default_scripts(scenario: Scenario) -> list[str]:
    """Return the party's own policy followed by `DEFAULT_POLICIES`, without duplicates."""
    party_policies = {
        hero.policy if isinstance(hero.policy, str) else AS_WRITTEN
        for hero in get_active_heroes(scenario).values()
    }
    return list(
        dict.fromkeys((party_policies.pop() if len(party_policies) == 1 else AS_WRITTEN, *DEFAULT_POLICIES))
    )


def _filter_trained_policies(scenario: Scenario, policies: Iterable[str]) -> list[str]:
    return [name for name in policies if policy_variants.is_party_trained(apply_party_policy(scenario, name))]


def _measure_best_policy_curve(
    session: Session,
    scenario: Scenario,
    caps: list[int],
    studied_cap: int,
    policies: Sequence[str],
    plan: ReservePlan,
) -> CapCurve:
    """Select the best of `policies` at each of `caps`, and measure the resulting win rates."""
    best = select_best_policies(
        session, [set_reserve_cap(scenario, cap) for cap in caps], policies, plan.count, plan.training
    )
    return CapCurve(session, dict(zip(caps, best, strict=True)), studied_cap, plan.count, plan.training_count)


def _measure_trained_curve(
    session: Session, scenario: Scenario, compared_caps: list[int], plan: ReservePlan
) -> CapCurve:
    trained_scenario = policy_variants.make_trained(scenario, plan.training)
    best = {
        cap: PolicySelection(policy_variants.TRAINED_POLICY, set_reserve_cap(trained_scenario, cap), {})
        for cap in compared_caps
    }
    return CapCurve(session, best, compared_caps[1], plan.trained_count, plan.training_count)


class _ScriptedMeasurements(NamedTuple):
    """The measurements that need too many variants for trained play."""

    value: ReserveValue
    affordability: pd.DataFrame
    punch: PunchComparison | None
    ablations: ReserveAblations | None


def _measure_scripted_play(
    session: Session, scenario: Scenario, curve: CapCurve, plan: ReservePlan
) -> _ScriptedMeasurements:
    """Measure the reserve's value under scripts, and the decompositions of it that apply."""
    value, cap_pair, count = curve.estimate_value(), curve.build_cap_pair(scenario), plan.count
    low_cap_usage = curve.experiment.variants[curve.get_index(curve.low_cap)].usage
    affordability = decomposition.build_affordability_table(cap_pair, low_cap_usage)
    punch = ablated = None
    if decomposition.list_invented_techniques(scenario):
        gain = decomposition.measure_gain_without_invented(session, cap_pair, value.policies, count)
        value = replace(value, without_invented=gain)
    if curve.low_cap == 0:
        punch = decomposition.compare_banking_with_punching(session, cap_pair, value.policies, count)
    if plan.full:
        value = replace(
            value,
            margin=estimate_hp_equivalent(
                session, cap_pair.best_low.scenario, cap_pair.best_high.scenario, count
            ),
        )
        ablated = measure_reserve_ablations(session, cap_pair, value.policies, count)
    return _ScriptedMeasurements(value, affordability, punch, ablated)


def _measure_trained_value(
    session: Session, scenario: Scenario, curve: CapCurve, prices: pd.DataFrame, plan: ReservePlan
) -> ReserveValue:
    """Return the reserve's value to trained heroes; extended if `plan.full` and training beat the script."""
    value, cap_pair = curve.estimate_value(), curve.build_cap_pair(scenario)
    if not (plan.full and value.schooling and value.schooling.learnt):
        return value
    if decomposition.list_invented_techniques(scenario):
        gain = decomposition.measure_trained_gain_without_invented(
            session, cap_pair, prices, value.battles, plan.training_count
        )
        value = replace(value, without_invented=gain)
    return replace(
        value,
        margin=estimate_hp_equivalent(
            session, cap_pair.best_low.scenario, cap_pair.best_high.scenario, value.battles
        ),
    )


def _analyze_utilization(
    session: Session, scenario: Scenario, curves: Sequence[CapCurve], plan: ReservePlan
) -> tuple[pd.DataFrame, tuple[Caution[OwnCaution], ...], tuple[Unused, ...]]:
    """Return the ledger of the first curve's best policy, utilization cautions and unused techniques."""
    best, capped_scenario = (
        curves[0].best[curves[0].studied_cap],
        set_reserve_cap(scenario, curves[0].studied_cap),
    )
    utilizations = [
        ReserveUtilization.from_variant(curve.experiment.variants[curve.get_index(curve.studied_cap)])
        for curve in curves
    ]
    cautions, unused_abilities = check_utilization(capped_scenario, best.policy, utilizations)
    if cautions and get_time_techniques_by_hero(scenario):  # another policy may use what the best one did not
        other_scenarios = (
            apply_party_policy(capped_scenario, name) for name in best.win_rates if name != best.policy
        )
        for other_scenario in (
            policy_variants.apply_training_budget(variant, plan.training) for variant in other_scenarios
        ):
            experiment = run_experiment(
                session,
                [other_scenario],
                compute_selection_count(plan.count),
                spec=CollectionSpec(extract_battle_samples),
            )
            utilizations.append(ReserveUtilization.from_variant(experiment.variants[0]))
        cautions, unused_abilities = check_utilization(capped_scenario, best.policy, utilizations)
    return utilizations[0].ledger, cautions, unused_abilities


def _measure_lookahead_gain(
    session: Session, scenario: Scenario, first_cap: int, studied_cap: int, count: int
) -> LookaheadGain:
    count = min(count, MAX_EXPERT_BATTLES)
    arms = [set_reserve_cap(scenario, cap).with_policy("lookahead") for cap in (first_cap, studied_cap)]
    experiment = run_experiment(session, arms, count)
    return LookaheadGain(
        battles=count,
        without=experiment.variants[0].win,
        win=experiment.variants[1].win,
        gain=experiment.estimate_win_rate_delta(1),
    )
