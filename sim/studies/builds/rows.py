"""Row types of the tables of the `builds` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class BuildRow(Row):
    """One screened build.

    Attributes:
        build: A column for each slot listed in the result's `kinds`, with the build's choice.
        win: Win rate in the screening.
    """

    build: dict[str, str]
    win: Estimate


class FinalistRow(Row):
    """One of the best or worst builds.

    Attributes:
        end: The half of the table that it is in: "best" or "worst".
        build: A column for each slot listed in the result's `kinds`, with the build's choice.
        verdict: Whether trained play confirms `gap`: "agree", "reversed", "closed" or "unsure". Empty if no
            heroes were trained for the build.
        win: Win rate with scripted play, on held-out battles.
        overall: Scripted win rate on all its battles, by which the builds are ranked. The intervals hold
            for all the screened builds at once, so they allow for the selection, and for timeouts.
        gap: Scripted win-rate difference from the other end, as the better end minus the worse.
        trained: Win rate of heroes trained for the build.
        trained_gap: The same difference as `gap`, with trained play.
    """

    end: str
    build: dict[str, str]
    verdict: str = ""
    win: Estimate
    overall: Estimate | None = None
    gap: Estimate | None = None
    trained: Estimate | None = None
    trained_gap: Estimate | None = None


class Choice(Row):
    """One value of one dimension of the search space.

    Attributes:
        kind: The hero field or override path.
        choice: Its value.
    """

    kind: str
    choice: str


class ChoiceRow(Choice):
    """The main effect of one choice.

    Attributes:
        verdict: "strong", "weak", "no_difference", "never_used" or empty.
        win: Mean win rate of the builds that have it.
        worth: Gain over the other choices of its kind.
        adds: Gain over leaving the slot empty; NaN if the slot cannot be empty.
    """

    verdict: str
    win: Estimate
    worth: Estimate
    adds: Estimate


class PairRow(Row):
    """A candidate interaction of two choices, re-estimated on held-out battles.

    Attributes:
        first: The first choice.
        second: The second choice.
        strong: Whether `synergy` is significant and the pair beats the mean build.
        win: Mean win rate of the builds that have both.
        expected: That win rate as predicted from the main effects alone.
        synergy: `win` minus `expected`.
    """

    first: Choice
    second: Choice
    strong: bool
    win: Estimate
    expected: Estimate
    synergy: Estimate
