"""A reference policy that evaluates and takes over the decisions of the party's scripts.

It is trained on top of those scripts.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario, compile_scenario
from sim.content import Scenario
from sim.errors import InputError
from sim.experiments.policy_variants import TRAINED_POLICY, validate_training_budget
from sim.experiments.session import Session
from sim.layout.enums import Side
from sim.runner.decision_evaluation import PolicySwitch, run_policy_switches
from sim.runner.parallel import Job
from sim.statistics.calibration import Calibration
from sim.studies.review.regret import RegretSummary, compute_regret

_PILOT_BATTLES = 20  # used to estimate the number of decisions per battle


def add_reference_training(scenario: Scenario, training: float | None) -> Scenario:
    """Return `scenario` with each hero trained on top of its own script, with the budget `training`.

    Raises:
        InputError: A creature is already trained, or a hero uses lookahead.
    """
    compiled = compile_scenario(scenario)
    party_mask = np.array([owner.side == Side.PARTY.name.lower() for owner in compiled.names.stat_blocks])
    if compiled.training_budget or compiled.sections["stat_blocks"]["rollouts"][party_mask].any():
        raise InputError(
            t"A review evaluates scripts, but a creature here is trained or looks ahead. Choose another "
            t"policy."
        )
    budget = validate_training_budget(training) or scenario.library.policies[TRAINED_POLICY].training
    return scenario.set({"party.*.policy.training": budget})


def _run_job(session: Session, play: Any, goal: int, kind: str) -> Any:
    job: Job[Any] = Job(run_chunk=play, target_count=goal, kind=kind)
    session.play([job], lambda job: None, goal)
    return job.summary


def measure_regret(
    session: Session, compiled: CompiledScenario, seed: int, calibration: Calibration, count: int
) -> RegretSummary:
    """Return the regret of the scripts' decisions in `count` battles or campaigns."""
    summary: RegretSummary = _run_job(
        session, partial(compute_regret, compiled, seed, calibration), count, "judged"
    )
    return summary


def _play_policy_switches(
    session: Session, compiled: CompiledScenario, seed: int, policy_switches: Sequence[PolicySwitch]
) -> NDArray[np.float64]:
    """Return a row for each of `policy_switches`.

    A row holds the predicted win probability, and 1 for a win or else 0.
    """
    return np.array(
        _run_job(
            session,
            partial(run_policy_switches, compiled, seed, policy_switches),
            len(policy_switches),
            "handed over",
        )
    )


def sample_positions(
    session: Session, compiled: CompiledScenario, seed: int, max_decisions: int, count: int
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Sample `count` positions from scripted battles, and finish each with the trained policy.

    Returns:
        The predicted win probabilities and whether each battle was won. Positions with a probability of
        exactly 0 or 1 are omitted.
    """
    rng = np.random.default_rng(seed)
    draws = zip(rng.integers(max_decisions + 1, size=count).tolist(), rng.random(count) < 0.5, strict=True)
    policy_switches = [
        PolicySwitch(n, max(1, decision), bool(best), 0) for n, (decision, best) in enumerate(draws)
    ]
    probabilities, won = _play_policy_switches(session, compiled, seed, policy_switches).T
    is_nonterminal = (probabilities > 0) & (probabilities < 1)
    return probabilities[is_nonterminal], won[is_nonterminal] > 0


def estimate_max_decisions(session: Session, compiled: CompiledScenario) -> int:
    """Estimate the number of decisions in the longest battle or campaign from a pilot run."""
    return measure_regret(
        session, compiled, session.selection_seed, Calibration(), _PILOT_BATTLES
    ).max_decisions


def fit_calibration(
    session: Session, compiled: CompiledScenario, max_decisions: int, count: int
) -> Calibration:
    """Fit a calibration on `count` positions from the selection seed, whose battles are not reported."""
    return Calibration.fit(*sample_positions(session, compiled, session.selection_seed, max_decisions, count))


def count_rollout_wins(
    session: Session,
    compiled: CompiledScenario,
    decision_points: Sequence[tuple[int, int]],
    dice_streams: range,
) -> NDArray[Any]:
    """Count the trained policy's wins after the scripted action and after the best action.

    Each (campaign, decision) in `decision_points` is played out once per action for each of `dice_streams`.

    Returns:
        An array of shape [decision point, 2]: the wins after the scripted action, then after the best.
    """
    policy_switches = [
        PolicySwitch(*decision_point, best, dice_stream)
        for decision_point in decision_points
        for best in (False, True)
        for dice_stream in dice_streams
    ]
    won = _play_policy_switches(session, compiled, session.seed, policy_switches)[:, 1]
    return np.asarray(won.reshape(len(decision_points), 2, -1).sum(axis=2))
