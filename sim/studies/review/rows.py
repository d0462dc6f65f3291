"""Row types of the tables of the `review` study."""

from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate


class ActionColumns(Row):
    """An action. Every field is empty if there is none.

    Attributes:
        hero: The hero who acts.
        ability: The ability or built-in verb.
        origin: Kind of ability, such as "technique".
        target: The creature targeted, if any.
        item: The item handled, if any.
        manner: How it differs from the scripted action: "other_target" or "other_cell" for the same ability;
            "nearer", "farther" or "aside" for a move.
    """

    hero: str = ""
    ability: str = ""
    origin: str = ""
    target: str = ""
    item: str = ""
    manner: str = ""


class LineRegretRow(Row):
    """The win rate that one policy line loses.

    Attributes:
        hero: Party entry.
        policy: Policy name.
        line: Line number; 0 for ending the turn when no line fires.
        text: The line as written.
        decisions: Mean number of decisions by this line per battle or campaign.
        overruled: Proportion of those decisions that had a better alternative.
        given_away: Its part of the result's `gap`, in proportion to the regret estimated by the value
            function.
        instead: The best alternative action.
    """

    hero: str
    policy: str
    line: int
    text: str
    decisions: float
    overruled: float
    given_away: Estimate
    instead: ActionColumns


class DecisionRow(Row):
    """One of the worst individual decisions.

    Attributes:
        campaign: Zero-based campaign index; missing for a single battle.
        battle: Zero-based battle index.
        phase: The Phase of the decision.
        hero: Party entry.
        line: The policy line that made it; 0 for ending the turn when no line fires.
        did: The scripted action.
        instead: The better action.
        after_script: Win rate of trained play after the scripted action.
        after_trained: Win rate of trained play after the better action.
        command: The shell command that replays the battle.
    """

    campaign: int | None
    battle: int
    phase: int
    hero: str
    line: int
    did: ActionColumns
    instead: ActionColumns
    after_script: Estimate
    after_trained: Estimate
    command: str


class CalibrationRow(Row):
    """One bin of positions from scripted battles, by predicted win probability.

    Attributes:
        positions: Number of positions.
        said: Mean predicted win probability.
        won: Observed win rate under trained play.
    """

    positions: int
    said: float
    won: Estimate
