"""Text for the review of one battle: the graph caption, turning points and the script's mistakes."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.i18n import format_message, format_number
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import format_proportion
from sim.studies.replay.battle_review import BattleReview, Swing
from sim.studies.replay.study import Replay
from sim.studies.replay.viewer.explanations import Explainer
from sim.studies.replay.viewer.log import format_event

_SIGNIFICANT_EVENTS = (
    "out",
    "summon",
    "revive",
    "damage",
    "aura",
)  # event types that can represent a win-probability swing, in priority order


class Annotation(NamedTuple):
    """A review comment attached to one event."""

    event_index: int
    kind: str  # "swing" or "mistake"
    text: str


def format_caption(replay: Replay, review: BattleReview) -> str:
    quantity = format_message("viewer.review.battle" if replay.campaign is None else "viewer.review.campaign")
    return format_message(f"viewer.review.judge.{review.judge}", what=quantity, n=review.positions)


def build_annotations(
    replay: Replay, review: BattleReview, names: DisplayNames, explainer: Explainer
) -> Iterator[Annotation]:
    """Yield an annotation for each win-probability swing and each scripted mistake in `review`."""
    for swing in review.swings:
        event_index = _find_key_event(replay, swing)
        before, after = (format_number(chance, ".0%") for chance in (swing.before, swing.after))
        text = format_message("viewer.review.swing", before=before, after=after)
        if replay.events[event_index]["event"] in _SIGNIFICANT_EVENTS:
            text = format_message(
                "viewer.review.around", swing=text, what=format_event(replay.events[event_index], names)
            )
        yield Annotation(event_index, "swing", text)
    for mistake in review.mistakes:
        decision = replay.workings[mistake.event].decision
        assert decision is not None
        hero = decision.taken.actor
        message_values = {
            "did": explainer.format_action(decision.taken, hero),
            "instead": explainer.format_action(mistake.instead, hero),
        }
        message_values |= {
            "after_script": format_proportion(mistake.after_script),
            "after_trained": format_proportion(mistake.after_trained),
        }
        text = format_message(
            "viewer.review.mistake", hero=names.get_creature_name(hero), n=review.trials, **message_values
        )
        yield Annotation(mistake.event, "mistake", text)


def _find_key_event(replay: Replay, swing: Swing) -> int:
    """Return the index of the highest-priority event by the side that `swing` favors, else `swing.stop`."""
    events = replay.events
    sides = {state["name"]: state["side"] for frame in replay.frames for state in frame.creatures}
    favored_side = "party" if swing.after > swing.before else "foes"
    event_range = range(swing.start, swing.stop)
    candidates = [
        event_index
        for event_index in event_range
        if events[event_index]["event"] in _SIGNIFICANT_EVENTS
        and sides.get(events[event_index]["actor"]) == favored_side
    ]
    if candidates:
        return min(
            candidates,
            key=lambda event_index: (
                _SIGNIFICANT_EVENTS.index(events[event_index]["event"]),
                -events[event_index].get("lost", 0),
            ),
        )
    return swing.stop
