"""Validate the results of a search with scripted policies by playing them with trained ones."""

from collections.abc import Sequence

from sim.compiler.feature_indices import get_training_budget
from sim.content import Scenario
from sim.errors import InputError
from sim.experiments import policy_variants
from sim.experiments.contrasts import Contrast
from sim.experiments.experiment import Experiment, run_experiment
from sim.experiments.session import Session
from sim.statistics.confidence_intervals import Estimate

DEFAULT_VALIDATION_BUDGET = 3.0  # small, because a search trains many variants


def reject_trained_policies(scenario: Scenario, study: str, hint: str) -> None:
    """Raise `InputError`, ending in `hint`, if `scenario` needs training.

    `study` names a study that cannot train a policy for each candidate.
    """
    if get_training_budget(scenario):
        raise InputError(
            t"`{study}` tries too many variants to train heroes for each, so it searches with scripts and "
            t"trains only for those that it finds. Choose a policy that needs no training. {hint}"
        )


def play_trained(
    session: Session,
    scenarios: Sequence[Scenario],
    budget: float,
    count: int,
    contrasts: Sequence[Contrast] = (),
) -> tuple[list[Estimate], Experiment]:
    """Return each scenario's win rate with a trained party, and the paired run that holds `contrasts`.

    Short training runs can differ by many percentage points, so each win rate also averages several runs,
    and its interval includes their variance.
    """
    trained_scenarios = [policy_variants.make_trained(item, budget) for item in scenarios]
    identity_contrasts = [{index: 1} for index in range(len(scenarios))]
    experiment = run_experiment(session, trained_scenarios, count, [*contrasts, *identity_contrasts])
    return [item.estimate_win_rate() for item in experiment.differences[len(contrasts) :]], experiment
