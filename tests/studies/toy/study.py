"""The `toy` study: the win rate with and without extra HP for every hero."""

from dataclasses import dataclass
from typing import Annotated, Unpack

import pandas as pd

from sim.errors import InputError
from sim.experiments.experiment import run_experiment
from sim.experiments.session import Options, ScenarioSource, open_session, resolve_run_count
from sim.results.result import Result
from sim.statistics.confidence_intervals import Estimate
from tests.studies.toy.rows import BonusRow


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ToyResult(Result):
    """Result of `toy`.

    Attributes:
        table: One row without the bonus and one with it.
        gain: Paired difference in the win rate.
    """

    study = "toy"

    table: Annotated[pd.DataFrame, BonusRow]
    gain: Estimate


def toy(
    scenario: ScenarioSource, battles: int | None = None, *, bonus: int = 5, **options: Unpack[Options]
) -> ToyResult:
    """Measure how much `bonus` extra HP for every hero raises the win rate."""
    if bonus < 1:
        raise InputError(t"A bonus of {bonus} HP is below the minimum of 1.")
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        count = resolve_run_count(battles, base_scenario)
        variants = [base_scenario, base_scenario.set({"party.*.hp+": bonus})]
        experiment = run_experiment(session, variants, count)
        return ToyResult(
            provenance=session.build_provenance(base_scenario, count),
            table=BonusRow.to_table(
                BonusRow(bonus=extra_hp, win=variant.win)
                for extra_hp, variant in zip((0, bonus), experiment.variants, strict=True)
            ),
            gain=experiment.estimate_win_rate_delta(1),
        )
