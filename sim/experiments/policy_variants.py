"""Derive the scripted and the trained variant of a scenario, the two ends of the skill range."""

from dataclasses import dataclass
from typing import Any

from sim import validation
from sim.compiler import compile_scenario
from sim.content import Scenario
from sim.content.models.creatures import Hero
from sim.content.overrides.syntax import quote_key
from sim.content.queries import get_active_heroes, get_foes_path
from sim.errors import InputError
from sim.experiments.ablations import iter_hero_foes
from sim.experiments.session import Session
from sim.layout.enums import Side, make_bitmask
from sim.results.result import Caution, SharedCaution
from sim.runner.training.spec import TrainingSpec

TRAINED_POLICY = "trained"


@dataclass(frozen=True, kw_only=True)
class TrainingSummary:
    """Summary of the training runs behind an estimate."""

    budget: float  # per run, in millions of simulated actions
    runs: int  # per variant
    learnt: bool  # at least one run beat the script; otherwise the script played
    unfinished: bool  # at least one run stopped only because its budget was exhausted


def _is_trained(scenario: Scenario, hero: Hero) -> bool:
    policy = scenario.library.policies[hero.policy] if isinstance(hero.policy, str) else hero.policy
    return policy.training > 0


def is_party_trained(scenario: Scenario) -> bool:
    return any(_is_trained(scenario, hero) for hero in get_active_heroes(scenario).values())


def build_scripted_foe_cautions(scenario: Scenario) -> tuple[Caution[SharedCaution], ...]:
    """Return a caution if `make_scripted` changes how the foes of `scenario` play."""
    has_trained_foes = any(_is_trained(scenario, foe) for _, foe in iter_hero_foes(scenario))
    return (Caution("foes_scripted"),) if has_trained_foes else ()


def _find_trained_heroes(scenario: Scenario) -> dict[str, Hero]:
    """Return the heroes with a training budget, foes included, keyed by path."""
    creatures: dict[str, Any] = {
        f"party.{quote_key(name)}": hero for name, hero in get_active_heroes(scenario).items()
    }
    for encounter, definition in scenario.encounters.items():
        prefix = get_foes_path(scenario, quote_key(encounter))
        creatures |= {f"{prefix}.{quote_key(name)}": foe for name, foe in definition.foes.items()}
    heroes = {
        path: creature
        for path, creature in creatures.items()
        if isinstance(creature, Hero) and creature.count
    }
    return {path: hero for path, hero in heroes.items() if _is_trained(scenario, hero)}


def make_scripted(scenario: Scenario) -> Scenario:
    """Return `scenario` with all trained heroes, foes included, following their policy lines instead."""
    overrides = {
        f"{path}.policy.{key}": 0
        for path in _find_trained_heroes(scenario)
        for key in ("training", "lookahead")
    }
    return scenario.set(overrides) if overrides else scenario


def make_trained(scenario: Scenario, budget: float | None = None) -> Scenario:
    """Return `scenario` with a trained party.

    The party keeps its own policies if any is trained; otherwise it gets `TRAINED_POLICY`.
    """
    return apply_training_budget(
        scenario if is_party_trained(scenario) else scenario.with_policy(TRAINED_POLICY), budget
    )


def apply_training_budget(scenario: Scenario, budget: float | None) -> Scenario:
    """Set `budget`, unless it is None, for all trained heroes.

    Foes get it too, since the largest one applies.
    """
    policies = [
        f"policies.{quote_key(hero.policy)}" if isinstance(hero.policy, str) else f"{path}.policy"
        for path, hero in _find_trained_heroes(scenario).items()
    ]
    if budget is None or not policies:
        return scenario
    return scenario.set({f"{policy}.training": budget for policy in policies})


def validate_training_budget(budget: float | None, *, quick: bool = False) -> float | None:
    """Return `budget` for a study that must train. None keeps the policies' own budgets.

    Raises:
        InputError: `budget` is not positive, exceeds the limit, or is combined with `quick`.
    """
    if budget is None:
        return None
    if quick:
        raise InputError(t"A quick study does no training, so it takes no training budget. Omit one of them.")
    return validation.validate_positive_training_budget(budget)


def summarize_training(session: Session, scenarios: list[Scenario], runs: int) -> TrainingSummary:
    """Summarize `runs` training runs for each of `scenarios`, which `session` has already played."""
    compiled_scenarios = [compile_scenario(scenario) for scenario in scenarios]
    specs = [
        TrainingSpec(compiled, session.seed, run) for compiled in compiled_scenarios for run in range(runs)
    ]
    results = session.training_scheduler.trainer.load_or_train(specs)
    return TrainingSummary(
        budget=max(compiled.training_budget for compiled in compiled_scenarios),
        runs=runs,
        learnt=any(
            validation.passed and validation.side == Side.PARTY
            for result in results
            for validation in result.validations
        ),
        unfinished=any(result.budget_exhausted for result in results),
    )


def has_beaten_script(session: Session, scenario: Scenario) -> bool:
    """Return whether the party's first training run beats its script."""
    weights = session.compile_with_weights(scenario).trained_weights
    return weights is not None and bool(weights.side_mask & make_bitmask(Side.PARTY))
