"""Review one battle with a trained policy: its win probability over time, largest swings and mistakes."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from sim.compiler import CompiledScenario
from sim.experiments.session import Session
from sim.runner.event_details import ActionOption, Decision, EventDetails
from sim.statistics.calibration import Calibration
from sim.statistics.confidence_intervals import (
    Estimate,
    compute_wilson_interval,
    estimate_unpaired_difference,
)
from sim.studies.review.reference_policy import count_rollout_wins

MIN_SWING = 0.15
MAX_SWINGS = 3
MIN_REGRET = 0.02  # estimated regret from which a decision is checked by rollouts
MAX_CANDIDATE_MISTAKES = 5

Event = Mapping[str, Any]


class WinProbabilityPoint(NamedTuple):
    """The party's win probability after the `best` and the `taken` action of a decision.

    `event` is the index of the decision.
    """

    event: int
    best: float
    taken: float


class Swing(NamedTuple):
    """The change in win probability, due to dice and foes, between the event indices `start` and `stop`."""

    start: int
    stop: int
    before: float
    after: float


class Mistake(NamedTuple):
    """A scripted decision for which rollouts found a significantly better action.

    Attributes:
        event: The decision's index in the event log.
        instead: The better action.
        after_script: The trained policy's win rate after the scripted action.
        after_trained: Its win rate after the better action.
    """

    event: int
    instead: ActionOption
    after_script: Estimate
    after_trained: Estimate


@dataclass(frozen=True)
class BattleReview:
    """The review of one battle.

    Attributes:
        judge: The evaluator: "coach" for a policy trained for this review, "own" for the party's own value
            function, or "none" if training did not beat the script.
        points: The win probability at each of the party's decisions.
        swings: The largest changes between consecutive points.
        mistakes: The scripted decisions confirmed as mistakes.
        positions: The number of positions played out to calibrate the reference policy.
        trials: The number of rollouts per action of each candidate mistake.
    """

    judge: Literal["coach", "own", "none"]
    points: tuple[WinProbabilityPoint, ...] = ()
    swings: tuple[Swing, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    positions: int = 0
    trials: int = 0

    def to_json(self) -> dict[str, Any]:
        mistakes = [
            {
                "event": item.event,
                "instead": item.instead._asdict() | {"ability": _get_option_name(item.instead)},
                "after_script": asdict(item.after_script),
                "after_trained": asdict(item.after_trained),
            }
            for item in self.mistakes
        ]
        series = {name: [item._asdict() for item in getattr(self, name)] for name in ("points", "swings")}
        return vars(self) | series | {"mistakes": mistakes}


def _get_option_name(option: ActionOption) -> str:
    return option.ability.name if option.ability else option.origin


def get_evaluated_decisions(
    events: Sequence[Event], event_details: Sequence[EventDetails]
) -> dict[int, Decision]:
    """Return the party's decisions that have win probabilities, keyed by event index."""
    start = next(event for event in events if event["event"] == "start")
    party = {state["name"] for state in start["creatures"] if state["side"] == "party"}
    decisions = {
        event_index: details.decision for event_index, details in enumerate(event_details) if details.decision
    }
    return {
        event_index: decision
        for event_index, decision in decisions.items()
        if decision.options and decision.taken.actor in party
    }


def calibrate_decision(decision: Decision, calibration: Calibration) -> Decision:
    def calibrate_option(option: ActionOption) -> ActionOption:
        return option._replace(chance=float(calibration(np.array(option.chance))))

    return replace(
        decision,
        taken=calibrate_option(decision.taken),
        scripted=calibrate_option(decision.scripted),
        alternative=decision.alternative and calibrate_option(decision.alternative),
        options=tuple(map(calibrate_option, decision.options)),
    )


def compute_probability_timeline(
    decisions: Mapping[int, Decision], events: Sequence[Event], is_last_battle: bool
) -> tuple[tuple[WinProbabilityPoint, ...], tuple[Swing, ...]]:
    """Return the win probability at each decision, and the largest swings in chronological order.

    The end of the battle adds a point at 0 or 1, except for a win when `is_last_battle` is false.
    """
    points, latest_number = [], 0
    for event_index, decision in decisions.items():
        if decision.number > latest_number:  # ending a shared turn early is logged only when that turn closes
            probability = decision.taken.chance or 0
            points.append(
                WinProbabilityPoint(event_index, probability + _compute_regret(decision), probability)
            )
            latest_number = decision.number
    for event_index, event in enumerate(events):
        if event["event"] == "end" and (is_last_battle or event["outcome"] != "win"):
            won = float(event["outcome"] == "win")
            points.append(WinProbabilityPoint(event_index, won, won))
    swings = [
        Swing(current.event, following.event, current.taken, following.best)
        for current, following in pairwise(points)
    ]
    largest_swings = sorted(swings, key=lambda swing: -abs(swing.after - swing.before))[:MAX_SWINGS]
    return tuple(points), tuple(
        sorted(current for current in largest_swings if abs(current.after - current.before) >= MIN_SWING)
    )


def find_mistakes(
    decisions: Mapping[int, Decision],
    session: Session,
    compiled: CompiledScenario,
    index: int,
    rollout_count: int,
) -> tuple[Mistake, ...]:
    """Return the mistakes among `decisions` of the battle or campaign `index`.

    The value function only selects candidates. A candidate is a mistake if the alternative wins
    significantly more often in `rollout_count` rollouts of each action.
    """
    highest_regret = sorted(decisions, key=lambda event_index: -_compute_regret(decisions[event_index]))[
        :MAX_CANDIDATE_MISTAKES
    ]
    candidates = sorted(
        event_index for event_index in highest_regret if _compute_regret(decisions[event_index]) >= MIN_REGRET
    )
    if not candidates:
        return ()
    wins = count_rollout_wins(
        session,
        compiled,
        [(index, decisions[event_index].number) for event_index in candidates],
        range(rollout_count),
    )
    tested = (
        Mistake(
            event_index,
            alternative,
            compute_wilson_interval(script_wins, rollout_count),
            compute_wilson_interval(alternative_wins, rollout_count),
        )
        for event_index, (script_wins, alternative_wins) in zip(candidates, wins.tolist(), strict=True)
        if (alternative := decisions[event_index].alternative)
    )
    return tuple(
        mistake
        for mistake in tested
        if estimate_unpaired_difference(mistake.after_script, mistake.after_trained).low > 0
    )


def _compute_regret(decision: Decision) -> float:
    return (
        max(0, (decision.alternative.chance or 0) - (decision.taken.chance or 0))
        if decision.alternative
        else 0
    )
