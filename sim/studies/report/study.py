"""The `report` study: win rates, the value of the reserve and Mystery growth in one result."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from sim.content import Scenario
from sim.experiments import encounter_win_rates, policy_variants
from sim.experiments.ablations import count_campaigns_for
from sim.experiments.session import Options, ScenarioSource, Session, open_session, resolve_run_count
from sim.results.display_mixin import Displayable
from sim.results.result import Caution, Provenance, Result
from sim.results.result_files import write_result_text
from sim.studies.campaign.study import CampaignResult, ensure_campaign
from sim.studies.campaign.study import run_campaign_study as answer_growth
from sim.studies.replay.study import PAGE_SUFFIXES, Replay, find_example_replays
from sim.studies.reserve.study import ReservePlan, ReserveResult
from sim.studies.reserve.study import run_reserve_study as answer_reserve
from sim.studies.run.study import EncountersResult, RunResult, run
from sim.validation import validate_suffix

EXAMPLE_PICKS = ("typical-win", "typical-loss", "closest")
SUFFIXES = (*PAGE_SUFFIXES, ".json")
# Smaller than the individual studies' defaults, because `report` is the first command that users run.
BATTLES, CAMPAIGNS, FRESH_BATTLES = 4_000, 400, 1_000
TRAINED_BATTLES, MIN_TRAINED_RUNS = 1_600, 50


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Report(Displayable):
    """Result of `report`.

    Attributes:
        scenario: The simulated scenario.
        run: Result of `run`.
        reserve: Result of `reserve`.
        campaign: Result of `campaign`.
        examples: Replays by selection criterion; a criterion with no matching battle is omitted.
    """

    study = "report"

    scenario: Scenario
    run: RunResult | EncountersResult
    reserve: ReserveResult
    campaign: CampaignResult
    examples: dict[str, Replay]

    @property
    def answers(self) -> dict[str, Result]:
        """The component results by study name."""
        return {"run": self.run, "reserve": self.reserve, "campaign": self.campaign}

    @property
    def provenance(self) -> Provenance:
        return self.reserve.provenance

    @property
    def cautions(self) -> tuple[Caution[str], ...]:
        """The distinct cautions of the component results."""
        return tuple(
            dict.fromkeys(caution for result in self.answers.values() for caution in result.cautions)
        )

    @property
    def table(self) -> pd.DataFrame:
        return self.run.table

    def to_json(self) -> dict[str, Any]:
        return {
            "study": self.study,
            **{name: result.to_json() for name, result in self.answers.items()},
            "examples": {
                pick: {"battle": example.battle, "campaign": example.campaign, "outcome": example.outcome}
                for pick, example in self.examples.items()
            },
        }

    def save(self, path: str | Path) -> Path:
        """Write the HTML page (.html) or `to_json()` (.json).

        Args:
            path: Output file, whose suffix selects the format.

        Returns:
            The path written.
        """
        if validate_suffix(path, SUFFIXES) in PAGE_SUFFIXES:
            return write_result_text(path, self._render_page())
        return write_result_text(path, json.dumps(self.to_json(), ensure_ascii=False) + "\n")

    def __repr__(self) -> str:
        return f"<Report of {self.scenario.name!r}>"


def report(
    scenario: ScenarioSource,
    battles: int | None = None,
    *,
    days: int | None = None,
    full: bool = False,
    quick: bool = False,
    training: float | None = None,
    **options: Unpack[Options],
) -> Report:
    """Run the `run`, `reserve` and `campaign` studies on one scenario, and select example battles.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        battles: Number of battles or campaigns behind each main estimate.
        days: For a single battle, the number of days on which it is repeated to measure growth (default 30).
        full: Include the slower parts of `reserve` and `campaign`.
        quick: Use only scripts, with no training.
        training: Budget of each training, in millions of simulated actions.
        **options: `seed`, `jobs`, `progress`, `policy` and `encounter`; see `run`.

    Returns:
        A `Report` with the three results and the example replays.
    """
    with open_session(options) as session:
        base_scenario, budget = (
            session.load_scenario(scenario),
            policy_variants.validate_training_budget(training, quick=quick),
        )
        scripted_scenario = policy_variants.make_scripted(base_scenario)
        campaign_scenario = ensure_campaign(scripted_scenario, days)
        campaign_count = resolve_run_count(CAMPAIGNS if battles is None else battles, campaign_scenario)
        count = campaign_count if base_scenario.campaign or battles is not None else BATTLES
        trained_count = (
            count_campaigns_for(base_scenario, TRAINED_BATTLES, MIN_TRAINED_RUNS)
            if battles is None
            else count
        )
        plan = ReservePlan(
            count=count,
            trained_count=0 if quick else trained_count,
            training=budget,
            training_count=1,
            full=full,
        )
        campaign_result = answer_growth(
            session, campaign_scenario, campaign_count, full=True, coarse=not full
        )
        reserve_result = answer_reserve(session, scripted_scenario if quick else base_scenario, plan)
        battles_per_encounter = FRESH_BATTLES if base_scenario.campaign and battles is None else count
        run_options: Options = {
            "seed": session.seed,
            "jobs": options.get("jobs"),
            "progress": options.get("progress"),
        }
        run_result = run(
            scripted_scenario, battles_per_encounter, keep_battles=False, as_met=False, **run_options
        )
        tables = [
            encounter_win_rates.measure_own_policies(session, scripted_scenario, count),
            *([] if quick else [_measure_trained_win_rates(session, base_scenario, reserve_result, plan)]),
            encounter_win_rates.measure_full_reserve(session, scripted_scenario, battles_per_encounter),
        ]
        # Report an ability as unused only if it is also unused in campaigns, where the party grows.
        unused_keys = {entry.held for entry in campaign_result.unused}
        run_result = replace(
            run_result,
            provenance=replace(
                run_result.provenance, trainings=session.training_scheduler.list_records(base_scenario)
            ).add_timeouts(session.timeout_log.drain(scripted_scenario)),
            unused=tuple(entry for entry in run_result.unused if entry.held in unused_keys),
            fights=encounter_win_rates.concatenate_tables(tables),
        )
        return Report(
            scenario=base_scenario,
            run=_reconcile_overrides(run_result, campaign_result),
            reserve=_add_invented_cautions(
                _reconcile_overrides(reserve_result, campaign_result), base_scenario, "techniques"
            ),
            campaign=_add_invented_cautions(campaign_result, base_scenario, "mysteries"),
            examples=find_example_replays(
                session, scripted_scenario, EXAMPLE_PICKS, min(count, resolve_run_count(None, base_scenario))
            ),
        )


def _measure_trained_win_rates(
    session: Session, scenario: Scenario, reserve_result: ReserveResult, plan: ReservePlan
) -> pd.DataFrame:
    """Return trained win rates by encounter, reusing `reserve_result` if it trained at the scenario's cap."""
    trained_scenario = policy_variants.make_trained(scenario, plan.training)
    if (
        reserve_result.trained
        and reserve_result.cap == scenario.rules.reserve_cap
        and policy_variants.has_beaten_script(session, trained_scenario)
    ):
        return encounter_win_rates.build_win_rate_table(
            "trained", reserve_result.trained.battles, reserve_result.trained.fights
        )
    return encounter_win_rates.measure_trained(session, trained_scenario, plan.trained_count)


def _add_invented_cautions[ResultT: Result](result: ResultT, scenario: Scenario, kind: str) -> ResultT:
    """Return `result` with a caution for each invented or adapted Time technique or Mystery, by `kind`."""
    definitions = {name: getattr(scenario.library, kind)[name] for name in scenario.in_play[kind]}
    cautions = (
        Caution(f"{'invented' if item.source == 'invented' else 'adapted'}_{kind}", name)
        for name, item in definitions.items()
        if (item.source == "invented" or item.adapted) and (kind == "mysteries" or item.aspect == "time")
    )
    return replace(result, cautions=(*result.cautions, *cautions))


def _reconcile_overrides[ResultT: Result](result: ResultT, other: Result) -> ResultT:
    """Return `result` without reporting as ineffective any override that is effective in `other`."""
    return replace(result, provenance=result.provenance.reconcile_overrides(other.provenance))
