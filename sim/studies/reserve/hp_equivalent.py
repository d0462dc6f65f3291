"""Express an advantage as equivalent extra HP for the foes, which does not saturate near a 100% win rate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import NormalDist

from sim.compiler.feature_indices import get_training_budget
from sim.content import Scenario
from sim.content.models.creatures import Monster
from sim.content.queries import get_foes_path
from sim.errors import InputError
from sim.experiments.experiment import run_variant
from sim.experiments.session import Session
from sim.experiments.timeouts import TIMEOUT_RATE_THRESHOLD
from sim.statistics.confidence_intervals import Estimate, estimate_unpaired_difference

HP_STEP, TRAINED_HP_STEP = 1.1, 1.25  # ratio of successive HP scales; each needs a training
MAX_HP_SCALE = 8  # the foes' HP is multiplied or divided by at most this
SATURATION_THRESHOLD = 0.05  # a win rate this close to 0 or 1 is too insensitive to match


@dataclass(frozen=True, kw_only=True)
class HpEquivalent:
    """The extra foe HP at which the stronger party's win rate equals the weaker party's without it."""

    more_hp: Estimate  # relative increase: 0.3 is 30% more
    win: Estimate  # the weaker party's win rate, which is matched
    foes_hp: float  # baseline HP scale of the foes: 1 unless the win rate at that scale is saturated


class _OutOfRangeError(Exception):
    pass


def estimate_hp_equivalent(
    session: Session, weaker: Scenario, stronger: Scenario, count: int
) -> HpEquivalent | None:
    """Return the advantage of `stronger` over `weaker` in foe HP, from `count` battles per HP scale.

    Return None if no scale within `MAX_HP_SCALE` gives an unsaturated win rate or equalizes the two, or if
    a scale that is needed times out.
    """
    factor = TRAINED_HP_STEP if get_training_budget(stronger) else HP_STEP

    @cache
    def scale_foe_hp(scenario: Scenario, step: int) -> Scenario:
        if not 1 / MAX_HP_SCALE <= factor**step <= MAX_HP_SCALE:
            raise _OutOfRangeError
        try:
            return scenario.set({f"{get_foes_path(scenario)}.*.hp*": factor**step}) if step else scenario
        except InputError as error:  # a foe's HP is 0 or above the limit
            raise _OutOfRangeError from error

    @cache
    def estimate_win_rate(scenario: Scenario, step: int) -> Estimate:
        played = run_variant(session, scale_foe_hp(scenario, step), count)
        if played.timeout_rate > TIMEOUT_RATE_THRESHOLD:
            raise _OutOfRangeError
        return played.win

    def estimate_advantage(step: int) -> Estimate:
        return estimate_unpaired_difference(
            _apply_probit(estimate_win_rate(weaker, baseline_step), count),
            _apply_probit(estimate_win_rate(stronger, step), count),
        )

    try:
        baseline_step = 0
        while estimate_win_rate(weaker, baseline_step).value > 1 - SATURATION_THRESHOLD:
            baseline_step += 1
        while baseline_step <= 0 and estimate_win_rate(weaker, baseline_step).value < SATURATION_THRESHOLD:
            baseline_step -= 1
        if estimate_win_rate(weaker, baseline_step).value in (0, 1):
            return None
        min_step = max_step = baseline_step
        while estimate_advantage(min_step).low <= 0:
            min_step -= 1
        while estimate_advantage(max_step).high >= 0:
            max_step += 1
    except _OutOfRangeError:
        return None
    steps = range(min_step, max_step + 1)
    hp_scales = [_compute_hp_scale(scale_foe_hp(weaker, step), weaker, factor**step) for step in steps]
    baseline_scale, advantages = (
        hp_scales[baseline_step - min_step],
        [estimate_advantage(step) for step in steps],
    )
    more_hp = Estimate(
        _find_zero_crossings(hp_scales, [advantage.value for advantage in advantages])[0] / baseline_scale
        - 1,
        _find_zero_crossings(hp_scales, [advantage.low for advantage in advantages])[0] / baseline_scale - 1,
        _find_zero_crossings(hp_scales, [advantage.high for advantage in advantages])[-1] / baseline_scale
        - 1,
    )
    return HpEquivalent(more_hp=more_hp, win=estimate_win_rate(weaker, baseline_step), foes_hp=baseline_scale)


def _apply_probit(proportion: Estimate, count: int) -> Estimate:
    """Transform `proportion` to the probit scale, on which it is roughly linear in the foes' HP."""
    epsilon = 0.25 / count
    clipped = (
        min(max(probability, epsilon), 1 - epsilon)
        for probability in (proportion.value, proportion.low, proportion.high)
    )
    value, low, high = map(NormalDist().inv_cdf, clipped)
    return Estimate(value, low, high)


def _compute_hp_scale(scaled: Scenario, original: Scenario, factor: float) -> float:
    """Return the ratio of total foe HP in `scaled` to `original`, which differs from `factor` by rounding.

    Parts are included. Return `factor` if any HP is not a constant.
    """
    totals = []
    for scenario in (scaled, original):
        foes = [foe for encounter in scenario.encounters.values() for foe in encounter.foes.values()]
        creatures = [(foe, foe.count) for foe in foes] + [
            (scenario.library.monsters[name], foe.count * part_count)
            for foe in foes
            if isinstance(foe, Monster)
            for name, part_count in foe.parts.items()
        ]
        fixed_hp_totals = [
            creature.hp * count for creature, count in creatures if isinstance(creature.hp, int)
        ]
        if len(fixed_hp_totals) < len(creatures):
            return factor
        totals.append(sum(fixed_hp_totals))
    return totals[0] / totals[1]


def _find_zero_crossings(hp_scales: Sequence[float], advantages: Sequence[float]) -> list[float]:
    """Return the scales at which `advantages` falls through 0, interpolated on a log scale."""
    return [
        small * math.pow(large / small, before / (before - after))
        for (small, before), (large, after) in pairwise(zip(hp_scales, advantages, strict=True))
        if before > 0 >= after
    ]
