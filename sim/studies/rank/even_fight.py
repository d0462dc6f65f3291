"""Find the number of copies of a monster or group at which the party's win rate is 50%."""

import math
from functools import partial

from sim.content import Scenario
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import find_unused
from sim.experiments import lineups
from sim.experiments.lineups import Lineup, LineupBisection
from sim.experiments.session import Session
from sim.experiments.successive_halving import SuccessiveHalving
from sim.experiments.timeouts import TimeoutMargins
from sim.results.result import Caution, SharedCaution, Unused
from sim.statistics.confidence_intervals import Estimate
from sim.studies.rank.rows import MonsterRow

BREAK_EVEN_RATE = 0.5


def find_break_even_counts(
    session: Session,
    scenario: Scenario,
    groups: list[Lineup],
    max_copies: int,
    count: int,
    cautions: list[Caution[SharedCaution]],
    unused_abilities: list[Unused],
    *,
    scenario_name: str,
    encounter: str,
) -> list[MonsterRow]:
    """Return a row for each of `groups`, labeled with `scenario_name` and `encounter`.

    A group whose break-even count depends on timeouts has an entry in `cautions` instead. The unused actions
    of non-bundled monsters are appended to `unused_abilities`.
    """
    search = SuccessiveHalving[Lineup](session, partial(lineups.replace_foes, scenario))
    bisections = [_create_bisection(scenario, group, max_copies) for group in groups]
    lineups.bisect_lineups(search, bisections, BREAK_EVEN_RATE, max(1, count // 4))
    rows = [
        _measure_break_even(search, bisection, count, cautions, unused_abilities, scenario_name, encounter)
        for bisection in bisections
    ]
    return [row for row in rows if row]


def _create_bisection(scenario: Scenario, group: Lineup, max_copies: int) -> LineupBisection:
    """Return a bisection over 1 to `max_copies` copies of `group`, limited to those that fit on the map."""
    levels = list(LineupBisection.from_group(group, max_copies).levels)
    while lineups.try_replace_foes(scenario, levels[-1]) is None:
        levels.pop()
    return LineupBisection(levels)


def _measure_break_even(
    search: SuccessiveHalving[Lineup],
    bisection: LineupBisection,
    count: int,
    cautions: list[Caution[SharedCaution]],
    unused_abilities: list[Unused],
    scenario_name: str,
    encounter: str,
) -> MonsterRow | None:
    """Return the group's table row, measured on `count` independent battles per level.

    Starts from the levels found by `bisection` and extends the range until the intervals at both ends
    exclude `BREAK_EVEN_RATE`. Returns None if the win rate falls below that only through timeouts.
    """
    name, max_copies = lineups.format_lineup(bisection.levels[0]), len(bisection.levels)
    wins: dict[int, Estimate] = {}
    timeout_rates: dict[int, float] = {}
    usages = []
    pending_copies = [copies for copies in (bisection.easy_level, bisection.hard_level) if copies]
    while pending_copies:
        confirmation = search.confirm([bisection.levels[copies - 1] for copies in pending_copies], count)
        for index, copies in enumerate(pending_copies):
            played = confirmation.variants[index]
            wins[copies], timeout_rates[copies] = played.win, played.timeout_rate
            usages.append(played.usage)
        min_tested, max_tested = min(wins), max(wins)
        pending_copies = (
            [min_tested - 1] if min_tested > 1 and wins[min_tested].low <= BREAK_EVEN_RATE else []
        )
        pending_copies += (
            [max_tested + 1] if max_tested < max_copies and wins[max_tested].high > BREAK_EVEN_RATE else []
        )
    foe_abilities = (
        group
        for group in ability_diff.find_custom_abilities(confirmation.variants[0].scenario)
        if group.abilities[0].side == "foes"
    )
    unused_abilities += find_unused(foe_abilities, usages)
    hard_copies = min((copies for copies, win in wins.items() if win.value <= BREAK_EVEN_RATE), default=0)
    if (
        hard_copies
        and wins[hard_copies].high < BREAK_EVEN_RATE < wins[hard_copies].value + timeout_rates[hard_copies]
    ):
        cautions.append(Caution("undecided", name))
        return None
    curve = [
        (copies, TimeoutMargins(0, timeout_rates[copies]).widen(wins[copies])) for copies in sorted(wins)
    ]
    value, low, high = (
        _interpolate_crossing([(n, getattr(win, field_name)) for n, win in curve])
        for field_name in ("value", "low", "high")
    )
    bound = "fewer" if value < 1 else "more" if value > max_copies else ""
    break_even = min(max(value, 1), max_copies)
    nearest = min(
        wins, key=lambda copies: (abs(wins[copies].value - BREAK_EVEN_RATE), abs(copies - break_even))
    )
    interval = Estimate(
        break_even, min(max(low, 0), break_even), max(high, break_even) if math.isfinite(high) else math.nan
    )
    return MonsterRow(
        scenario=scenario_name,
        encounter=encounter,
        monster=name,
        bound=bound,
        count=nearest,
        even=interval,
        win=wins[nearest],
    )


def _interpolate_crossing(curve: list[tuple[int, float]]) -> float:
    """Return the count at which `curve` first falls to `BREAK_EVEN_RATE`; ±inf if outside the curve."""
    for index, (copies, win) in enumerate(curve):
        if win <= BREAK_EVEN_RATE:
            if not index:
                return -math.inf
            previous_win = curve[index - 1][1]
            return copies - (BREAK_EVEN_RATE - win) / (previous_win - win)
    return math.inf
