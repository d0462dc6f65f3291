"""The `review` study: attribute the scripts' lost win rate to policy lines, using a trained reference."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sim.compiler import CompiledScenario, compile_scenario
from sim.content import Scenario
from sim.diagnostics import ability_diff, ineffective_overrides
from sim.experiments.experiment import run_experiment
from sim.experiments.session import Options, ScenarioSource, Session, open_session, resolve_run_count
from sim.results.result import Caution, Result, SharedCaution
from sim.statistics.confidence_intervals import (
    Estimate,
    compute_t_interval,
    compute_wilson_interval,
    estimate_unpaired_difference,
)
from sim.studies.review import reference_policy
from sim.studies.review.regret import NO_LINE, ActionDescription, PolicyLineKey, RegretRecord, RegretSummary
from sim.studies.review.rows import ActionColumns, CalibrationRow, DecisionRow, LineRegretRow

SAMPLE_SIZE_DIVISOR = 5
MAX_WORST_DECISIONS = 3
CALIBRATION_BIN_EDGES = (0.2, 0.4, 0.6, 0.8, 0.95)

OwnCaution = Literal[
    "nothing_better",  # training did not beat the scripts, so there is no reference policy
    "gap_unseen",  # training beat the scripts, but not in the reviewed battles: no gap to attribute
]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ReviewResult(Result):
    """Result of `review`.

    Attributes:
        table: One row per policy line, costliest first.
        script_win: Win rate of the scripts.
        trained_win: Win rate of the trained policy.
        gap: `trained_win` minus `script_win`.
        moments: The worst individual decisions.
        calibration: Calibration of the predicted win probabilities.
    """

    study = "review"

    table: Annotated[pd.DataFrame, LineRegretRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    script_win: Estimate
    trained_win: Estimate
    gap: Estimate
    moments: Annotated[pd.DataFrame, DecisionRow]
    calibration: Annotated[pd.DataFrame, CalibrationRow]


def review(
    scenario: ScenarioSource,
    battles: int | None = None,
    *,
    training: float | None = None,
    name: str | None = None,
    **options: Unpack[Options],
) -> ReviewResult:
    """Evaluate every decision of the party's scripts with a policy trained on the same scenario.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        battles: Number of battles or campaigns to review.
        training: Training budget, in millions of simulated actions. Defaults to that of the policy
            `trained`.
        name: Scenario argument in the generated replay commands. Defaults to the path or name given.
        **options: `seed`, `jobs`, `progress`, `policy` and `encounter`; see `run`.

    Returns:
        A `ReviewResult` with the cost of each policy line and the worst decisions.
    """
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        count, reference_scenario = (
            resolve_run_count(battles, base_scenario, SAMPLE_SIZE_DIVISOR),
            reference_policy.add_reference_training(base_scenario, training),
        )
        compiled = session.compile_with_weights(reference_scenario)
        experiment = run_experiment(session, [base_scenario, reference_scenario], count, training_runs=1)
        result = ReviewResult(
            provenance=replace(
                session.build_provenance(base_scenario, count),
                trainings=session.training_scheduler.list_records(reference_scenario),
            ),
            table=LineRegretRow.to_table([]),
            unused=experiment.find_unused(ability_diff.find_abilities_under_test(base_scenario)),
            script_win=experiment.variants[0].win,
            trained_win=experiment.variants[1].win,
            gap=experiment.estimate_win_rate_delta(1),
            moments=DecisionRow.to_table([]),
            calibration=CalibrationRow.to_table([]),
        )
        if not (compiled.trained_weights and compiled.trained_weights.side_mask):
            return replace(result, cautions=(*result.cautions, Caution("nothing_better")))
        if result.gap.value <= 0:
            return replace(result, cautions=(*result.cautions, Caution("gap_unseen")))
        max_decisions = reference_policy.estimate_max_decisions(session, compiled)
        calibration = reference_policy.fit_calibration(session, compiled, max_decisions, 2 * count)
        predictions, outcomes = reference_policy.sample_positions(
            session, compiled, session.seed, max_decisions, count
        )
        mistakes = reference_policy.measure_regret(session, compiled, session.seed, calibration, count)
        scenario_argument = name or (str(scenario) if isinstance(scenario, str | Path) else "SCENARIO")
        return replace(
            result,
            table=_build_lines_table(compile_scenario(base_scenario), mistakes, count, result.gap),
            moments=DecisionRow.to_table(
                _iter_worst_decisions(
                    session,
                    compiled,
                    mistakes.worst_decisions,
                    count,
                    _format_replay_command(scenario_argument, base_scenario, session.seed, training),
                ),
            ),
            calibration=_build_calibration_table(calibration(predictions), outcomes),
        )


def _build_calibration_table(probabilities: NDArray[np.float64], won: NDArray[np.bool_]) -> pd.DataFrame:
    """Bin the predicted `probabilities`, and return a row with the outcomes `won` for each non-empty bin."""
    bin_indices = np.digitize(probabilities, CALIBRATION_BIN_EDGES)
    return CalibrationRow.to_table(
        CalibrationRow(
            positions=int(mask.sum()),
            said=float(probabilities[mask].mean()),
            won=compute_wilson_interval(int(won[mask].sum()), int(mask.sum())),
        )
        for mask in (bin_indices == bin_index for bin_index in np.unique(bin_indices))
    )


def _get_action_columns(action: ActionDescription | None) -> ActionColumns:
    return ActionColumns(**action._asdict()) if action else ActionColumns()


def _estimate_line_regret(mistakes: RegretSummary, line: PolicyLineKey, count: int) -> Estimate:
    """Estimate the total regret of `line` over `count` runs, according to the value function."""
    total_regret, sum_of_squares, battle_count = (
        mistakes.totals[line, name] for name in ("given_away", "squares", "battles")
    )
    variance = (count * sum_of_squares - total_regret**2) / (count * max(1, count - 1))
    return compute_t_interval(total_regret / count, variance, count, battle_count).scaled(count)


def _scale_to_gap(proportion: Estimate, gap: Estimate) -> Estimate:
    """Return `proportion` times `gap`, with interval bounds multiplied.

    Regret is rescaled because its raw sum overstates the gap: a maximum over noisy values is biased upward.
    """
    low = max(0.0, proportion.low) * max(0.0, gap.low)
    return replace(
        proportion, value=proportion.value * gap.value, low=low, high=min(1.0, proportion.high) * gap.high
    )


def _build_lines_table(
    compiled: CompiledScenario, mistakes: RegretSummary, count: int, gap: Estimate
) -> pd.DataFrame:
    """Build `ReviewResult.table`, dividing `gap` among the policy lines in proportion to their regret."""
    source_lines = {
        (line.owner.name, line.number): line
        for line in compiled.names.source_lines
        if line.owner.side == "party"
    }
    totals, rows = mistakes.totals, []
    regrets = {
        line: _estimate_line_regret(mistakes, line, count) for line in sorted({line for line, _ in totals})
    }
    total_regret = max(1, sum(regret.value for regret in regrets.values()))
    for line, regret in regrets.items():
        alternatives = [
            (gain, action)
            for (source_line, action), gain in mistakes.regret_by_alternative.items()
            if source_line == line
        ]
        rows.append(
            LineRegretRow(
                hero=line[0],
                policy=source_lines[line[0], 1].policy or "",
                line=line[1],
                text="" if line[1] == NO_LINE else source_lines[line].text,
                decisions=totals[line, "decisions"] / count,
                overruled=totals[line, "overruled"] / totals[line, "decisions"],
                given_away=_scale_to_gap(regret.scaled(1 / total_regret), gap),
                instead=_get_action_columns(max(alternatives)[1] if alternatives else None),
            )
        )
    return LineRegretRow.to_table(sorted(rows, key=lambda row: -row.given_away.value))


def _iter_worst_decisions(
    session: Session, compiled: CompiledScenario, moments: Sequence[RegretRecord], count: int, command: str
) -> Iterator[DecisionRow]:
    """Yield rows for the worst of `moments`: selected by rollouts, then confirmed on independent dice."""

    def count_rollout_wins(candidates: Sequence[RegretRecord], rollout_indices: range) -> NDArray[Any]:
        return reference_policy.count_rollout_wins(
            session,
            compiled,
            [(candidate.campaign, candidate.decision) for candidate in candidates],
            rollout_indices,
        )

    if not moments:
        return
    selection_count, confirmation_count = max(10, count // 40), max(30, count // 5)
    gaps = np.diff(count_rollout_wins(moments, range(selection_count))).ravel()
    worst = [moments[index] for index in np.argsort(-gaps, kind="stable")[:MAX_WORST_DECISIONS]]
    for moment, wins in zip(
        worst,
        count_rollout_wins(worst, range(selection_count, selection_count + confirmation_count)).tolist(),
        strict=True,
    ):
        after_script, after_trained = (
            compute_wilson_interval(win_count, confirmation_count) for win_count in wins
        )
        if estimate_unpaired_difference(after_script, after_trained).low <= 0:
            continue
        battle_flags = (
            f"--campaign {moment.campaign} --battle {moment.battle}"
            if compiled.day_count
            else f"--battle {moment.campaign}"
        )
        yield DecisionRow(
            campaign=moment.campaign if compiled.day_count else None,
            battle=moment.battle if compiled.day_count else moment.campaign,
            phase=moment.phase,
            hero=moment.line[0],
            line=moment.line[1],
            did=_get_action_columns(moment.scripted_action),
            instead=_get_action_columns(moment.better_action),
            after_script=after_script,
            after_trained=after_trained,
            command=f"{command} {battle_flags}",
        )


def _format_replay_command(name: str, scenario: Scenario, seed: int, training: float | None) -> str:
    """Return the shell command that replays this review, without the flags that select a battle."""
    flags = {"encounter": "--encounter", "with_policy": "--policy", "as_campaign": "--days"}
    command_arguments = [
        argument
        for step in scenario.steps
        if step.method in flags
        for argument in (flags[step.method], str(step.argument))
    ]
    command_arguments += [
        argument
        for override in ineffective_overrides.list_overrides(scenario)
        for argument in ("--set", re.sub(r"(?<![-+*])=-", ":=-", str(override), count=1))
    ]
    command_arguments += ["--seed", str(seed)] if seed != 1 else []
    budget_arguments = [] if training is None else ["--training", f"{training:g}"]
    return shlex.join(
        ["monstroboy", "replay", name, "--review", *budget_arguments, "--html", *command_arguments]
    )
