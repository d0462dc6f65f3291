"""The regret (lost win probability) of scripted decisions, summed per policy line."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sim.compiler import CompiledScenario
from sim.layout.enums import NONE, Origin
from sim.runner.chunk import CancellationToken
from sim.runner.decision_evaluation import evaluate_decisions
from sim.statistics.calibration import Calibration

REGRET_SCALE = 1_000_000  # fixed-point units per probability of 1; integer sums do not depend on chunking
MAX_WORST_DECISIONS = 10
NO_LINE = 0  # the line number of a turn that ends because no line fires

PolicyLineKey = tuple[str, int]  # (party entry, line number in its policy)


class ActionDescription(NamedTuple):
    """An action described by names that are comparable across battles."""

    hero: str
    ability: str  # or a built-in verb; `move` is a move to a chosen cell
    origin: str
    target: str = ""
    item: str = ""
    # Distinguishes a better action from the scripted one: other_target or other_cell for the same ability;
    # for a move, nearer, farther or aside, relative to the nearest enemy.
    manner: str = ""


class RegretRecord(NamedTuple):
    """One suboptimal decision. Records sort by `regret`, which is in units of 1 / `REGRET_SCALE`."""

    regret: int
    campaign: int
    battle: int
    decision: int
    phase: int
    line: PolicyLineKey
    scripted_action: ActionDescription
    better_action: ActionDescription


@dataclass(frozen=True)
class RegretSummary:
    """The regret of the policy lines over some battles. Summaries of disjoint battles add.

    Attributes:
        totals: Per line: "decisions", "overruled" (decisions with regret), "given_away" (total regret),
            "squares" (sum of squared regret per battle) and "battles" (battles with regret).
        regret_by_alternative: The regret that each better action would have avoided, per line.
        worst_decisions: The largest regrets, at most one per battle or campaign.
        max_decisions: The largest number of decisions in one battle or campaign.
    """

    totals: Counter[tuple[PolicyLineKey, str]]
    regret_by_alternative: Counter[tuple[PolicyLineKey, ActionDescription]]
    worst_decisions: tuple[RegretRecord, ...]
    max_decisions: int

    def __add__(self, other: RegretSummary) -> RegretSummary:
        worst_decisions = tuple(
            sorted(self.worst_decisions + other.worst_decisions, reverse=True)[:MAX_WORST_DECISIONS]
        )
        max_decisions = max(self.max_decisions, other.max_decisions)
        return RegretSummary(
            self.totals + other.totals,
            self.regret_by_alternative + other.regret_by_alternative,
            worst_decisions,
            max_decisions,
        )


def compute_regret(
    compiled: CompiledScenario,
    seed: int,
    calibration: Calibration,
    first_battle: int,
    count: int,
    cancel_token: CancellationToken,
) -> RegretSummary:
    """Evaluate the decisions in `count` battles from `first_battle`, and sum their calibrated regret."""
    evaluations = evaluate_decisions(compiled, seed, first_battle, count, cancel_token)
    losses = np.maximum(
        0, calibration(evaluations["best_chance"]) - calibration(evaluations["scripted_chance"])
    )
    regrets = np.rint(losses * REGRET_SCALE).astype(np.int64).tolist()
    entries = [
        compiled.names.stat_blocks[stat_block].name
        for stat_block in compiled.sections["slots"]["stat_block"][: len(compiled.heroes)]
    ]
    line_numbers = [
        NO_LINE if line is None else compiled.names.source_lines[line].number for line in compiled.names.lines
    ]
    totals: Counter[Any] = Counter()
    regret_by_alternative: Counter[Any] = Counter()
    by_battle: Counter[tuple[int, PolicyLineKey]] = Counter()
    worst: dict[int, RegretRecord] = {}
    scripted = evaluations["scripted"][["actor", "line"]].tolist()
    for index, (campaign, hero, regret) in enumerate(
        zip(evaluations["campaign"].tolist(), evaluations["hero"], regrets, strict=True)
    ):
        actor, line_index = scripted[index]
        line = (entries[hero], NO_LINE) if actor == NONE else (entries[actor], line_numbers[line_index])
        totals[line, "decisions"] += 1
        if regret:
            evaluation = evaluations[index]
            better = _describe_action(compiled, entries, evaluation, "best")._replace(
                manner=_describe_difference(evaluation)
            )
            totals[line, "overruled"] += 1
            regret_by_alternative[line, better] += regret
            by_battle[campaign, line] += regret
            if campaign not in worst or regret > worst[campaign].regret:
                battle, decision, phase = (int(evaluation[name]) for name in ("battle", "decision", "phase"))
                worst[campaign] = RegretRecord(
                    regret,
                    campaign,
                    battle,
                    decision,
                    phase,
                    line,
                    _describe_action(compiled, entries, evaluation, "scripted"),
                    better,
                )
    for (_, line), regret in by_battle.items():
        totals.update({(line, "given_away"): regret, (line, "squares"): regret**2, (line, "battles"): 1})
    worst_decisions = tuple(sorted(worst.values(), reverse=True)[:MAX_WORST_DECISIONS])
    return RegretSummary(
        totals, regret_by_alternative, worst_decisions, int(evaluations["decision"].max(initial=0))
    )


def _describe_difference(evaluation: Any) -> str:
    """Return the `manner` of the best action.

    It says how that action differs from the scripted one, if its name does not.
    """
    scripted, best = evaluation["scripted"], evaluation["best"]
    if best["target"] == NONE:
        return {-1: "nearer", 0: "aside", 1: "farther"}[np.sign(evaluation["retreat_distance"])]
    if any(best[field] != scripted[field] for field in ("actor", "ability", "item")):
        return ""
    return "other_cell" if best["target"] == scripted["target"] else "other_target"


def _describe_action(
    compiled: CompiledScenario, entries: list[str], evaluation: Any, action_field: str
) -> ActionDescription:
    """Describe the action in the field `action_field` ("scripted" or "best") of `evaluation`."""
    choice, names = evaluation[action_field], compiled.names
    if choice["actor"] == NONE:
        return ActionDescription(entries[evaluation["hero"]], "end", "end")
    hero, ability = entries[choice["actor"]], names.abilities[choice["ability"]]
    if choice["target"] == NONE:
        return ActionDescription(hero, "move", "move")
    has_target = choice["target"] != choice["actor"] and ability.origin != Origin.RETREAT.name.lower()
    target = names.stat_blocks[evaluation[f"{action_field}_target"]].name if has_target else ""
    return ActionDescription(
        hero,
        ability.name,
        ability.origin,
        target,
        "" if choice["item"] == NONE else names.items[choice["item"]],
    )
