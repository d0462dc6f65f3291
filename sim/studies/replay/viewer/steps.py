"""Build the viewer's data for each step. Stats come from engine frames and are never derived from the log."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from sim.i18n import format_message, format_number
from sim.rendering.display_names import DisplayNames
from sim.runner.recording import Frame
from sim.studies.replay.study import Replay
from sim.studies.replay.viewer import amount_breakdown, heading, participants, review_text
from sim.studies.replay.viewer.explanations import Explainer, has_visible_decision
from sim.studies.replay.viewer.log import Event, LogLine, build_log_lines, format_event
from sim.studies.replay.viewer.terrain_timeline import Cell, TerrainTimeline, assign_terrain_styles
from sim.studies.replay.viewer.tooltips import TooltipRef, TooltipRegistry

_HEADING_EVENTS = ("phase", "turn")  # attached to the following step
_ACTION_EVENTS = ("act", "move", "intelligence", "failed")
_FOE_SHADE_COUNT = 4


def build_viewer_data(replay: Replay) -> dict[str, Any]:
    """Return the viewer's template context. The `script` entry is serialized for its JavaScript."""
    names = DisplayNames.from_scenario(replay.scenario)
    builder = _StepBuilder(replay, names)
    steps = list(builder.serialize_steps())
    terrains = [
        {"key": key, **terrain_style._asdict(), "tip": builder.tooltip_registry.get_terrain_tooltip(key)[1]}
        for key, terrain_style in assign_terrain_styles(replay, names).items()
    ]
    probability_graph = builder.serialize_win_probabilities()
    return {
        "title": heading.format_title(replay),
        "about": heading.format_subtitle(replay),
        "notes": heading.format_dice_notes(replay, names),
        "outcome": replay.outcome,
        "ending": replay.end and format_event(replay.end, names),
        "terrains": terrains,
        "shares": any(cover.aura_owner != cover.covered for frame in replay.frames for cover in frame.covers),
        "review": replay.review and review_text.format_caption(replay, replay.review),
        "script": {
            "terrains": terrains,
            "map": replay.start["map"],
            "cast": list(builder.serialize_creatures()),
            "steps": steps,
            "chances": probability_graph,
            "tips": builder.tooltip_registry.tooltips,
        },
    }


class _StepBuilder:
    """Splits a replay into steps. The page identifies a creature by its slot, an index."""

    def __init__(self, replay: Replay, names: DisplayNames) -> None:
        self._replay, self._names = replay, names
        self.tooltip_registry = TooltipRegistry(replay, names)
        self._explainer = Explainer(replay, names, self.tooltip_registry)
        self._last_states = participants.collect_last_states(replay)
        self._slots = {state["name"]: slot for slot, state in enumerate(self._last_states)}
        self._sides = {state["name"]: state["side"] for state in self._last_states}
        self._segments = list(self._split_into_steps())

    def serialize_creatures(self) -> Iterator[dict[str, Any]]:
        """Yield the viewer's constant data for each creature: name, map label, side, size and tooltip."""
        map_labels, leaders = (
            participants.assign_map_labels(self._last_states, self._names),
            participants.find_leaders(self._last_states),
        )
        foe_entries = list(
            dict.fromkeys(state["entry"] for state in self._last_states if state["side"] == "foes")
        )
        for state in self._last_states:
            yield {
                "name": self._names.get_creature_name(state["name"]),
                "mark": map_labels[state["name"]],
                "side": state["side"],
                "shade": foe_entries.index(state["entry"]) % _FOE_SHADE_COUNT
                if state["side"] == "foes"
                else 0,
                "leader": state["name"] in leaders,
                "size": state["size"],
                "summoned": state["summoned"] and not state["joined"],
                "whole": self._slots.get(state["part_of"]),
                "rides": state["rides"],
                "tip": self.tooltip_registry.get_creature_tooltip(state)[1],
            }

    def serialize_steps(self) -> Iterator[dict[str, Any]]:
        """Yield each step. Creature states and terrain are included only where they changed."""
        replay = self._replay
        previous_states: dict[int, dict[str, Any]] = {}
        timeline, terrain_cells = TerrainTimeline(replay), dict[str, list[Cell]]()
        for frame, event_range, lines in self._segments:
            events = replay.events[event_range.start : event_range.stop]
            current_states = {
                self._slots[state["name"]]: self._serialize_state(state, frame) for state in frame.creatures
            }
            departed_slots = [self._slots[event["actor"]] for event in events if event["event"] == "leave"]
            phase = max((replay.events[line.event_index]["phase"] for line in lines), default=0)
            previous_terrain_cells, terrain_cells = terrain_cells, timeline.advance_to(frame.events)
            step_explanations = self._explainer.explain_step(event_range)
            yield ({"ground": terrain_cells} if terrain_cells != previous_terrain_cells else {}) | {
                "phase": format_message("log.phase", phase=phase)
                if phase and previous_states
                else format_message("viewer.before"),
                **(
                    self._find_actor_and_targets(lines, current_states)
                    if previous_states
                    else {"actor": None, "targets": [], "aims": []}
                ),
                "gone": departed_slots,
                "lines": [self._serialize_line(line) for line in lines],
                "why": [
                    {key: value for key, value in asdict(explanation).items() if value}
                    for explanation in step_explanations
                ],
                "changed": {
                    slot: current_states.get(slot)
                    for slot in previous_states | current_states
                    if current_states.get(slot) != previous_states.get(slot)
                },
            }
            previous_states = current_states

    def serialize_win_probabilities(self) -> dict[str, Any] | None:
        """Return the review's win-probability graph by step, or None if there is none."""
        review = self._replay.review
        if not (review and review.points):
            return None
        step_starts = [event_range.start for _, event_range, _ in self._segments]
        annotations = review_text.build_annotations(self._replay, review, self._names, self._explainer)
        return {
            "points": [
                [
                    bisect_right(step_starts, event_index) - 1,
                    round(best, 3),
                    round(taken, 3),
                    format_number(taken, ".0%"),
                ]
                for event_index, best, taken in review.points
            ],
            "marks": [
                {"step": bisect_right(step_starts, event_index) - 1, "kind": kind, "text": text}
                for event_index, kind, text in annotations
            ],
        }

    def _split_into_steps(self) -> Iterator[tuple[Frame, range, list[LogLine]]]:
        """Yield (frame, event range, log lines) for each step. A frame with no log lines yields no step."""
        replay = self._replay
        lines = sorted(
            [*build_log_lines(replay.events, replay.workings, self._names), *self._build_turn_end_lines()],
            key=_get_event_index,
        )
        event_start = line_start = 0
        for frame_index, frame in enumerate(replay.frames):
            line_stop = bisect_right(lines, frame.events - 1, key=_get_event_index)
            is_last = frame_index == len(replay.frames) - 1
            while (
                line_stop > line_start
                and frame_index
                and not is_last
                and self._is_heading(lines[line_stop - 1])
            ):
                line_stop -= 1
            if line_stop > line_start or not frame_index:
                yield frame, range(event_start, frame.events), lines[line_start:line_stop]
                line_start = line_stop
            event_start = frame.events

    def _is_heading(self, line: LogLine) -> bool:
        return self._replay.events[line.event_index]["event"] in _HEADING_EVENTS

    def _build_turn_end_lines(self) -> Iterator[LogLine]:
        """Yield a line for each `turn_end` that was chosen over evaluated alternatives.

        The text log omits these lines.
        """
        for event_index, (event, event_details) in enumerate(
            zip(self._replay.events, self._replay.workings, strict=True)
        ):
            if event["event"] == "turn_end" and has_visible_decision(event, event_details):
                yield LogLine(
                    event_index,
                    "action",
                    format_message("viewer.ends", actor=self._names.get_creature_name(event["actor"])),
                )

    def _find_actor_and_targets(
        self, lines: Sequence[LogLine], present_slots: dict[int, Any]
    ) -> dict[str, Any]:
        """Return the slots of the step's actor and targets, and the pairs joined by arrows."""
        events = [self._replay.events[line.event_index] for line in lines]

        def get_slots(key: str, source_events: Sequence[Event]) -> list[int]:
            slots = (self._slots.get(event.get(key, "")) for event in source_events)
            return [slot for slot in dict.fromkeys(slots) if slot is not None and slot in present_slots]

        action_events = [event for event in events if event["event"] in _ACTION_EVENTS]
        fallback_events = [
            event for event in events if event["event"] in ("bank", "turn_end", "arrive", "surprised")
        ]
        actor = next(iter(get_slots("actor", action_events or fallback_events)), None)
        arrows = [
            [*get_slots("actor", [action_event]), *get_slots("target", [action_event])]
            for action_event in action_events
        ]
        return {
            "actor": actor,
            "targets": [slot for slot in get_slots("target", events) if slot != actor],
            "aims": [pair for pair in arrows if len(set(pair)) == 2],
        }

    def _serialize_line(self, line: LogLine) -> dict[str, Any]:
        """Return the viewer's data for `line`, with its actor's side and its distinct tooltips."""
        side = self._sides.get(self._replay.events[line.event_index].get("actor"), "")
        tooltip_refs = [
            tooltip_ref
            for tooltip_ref in dict.fromkeys(self._collect_tooltips(line.event_index))
            if tooltip_ref
        ]
        return {
            "kind": line.kind,
            "text": line.text,
            "aside": line.breakdown,
            "side": side,
            "terms": tooltip_refs,
        }

    def _collect_tooltips(self, event_index: int) -> Iterator[TooltipRef | None]:
        """Yield the tooltips of the definitions that the line of the event at `event_index` mentions."""
        event, event_details, registry = (
            self._replay.events[event_index],
            self._replay.workings[event_index],
            self.tooltip_registry,
        )
        breakdown = amount_breakdown.get_visible_breakdown(event, event_details)
        for ability_ref in filter(
            None, (event_details.ability, event_details.performed, *(breakdown[:2] if breakdown else ()))
        ):
            yield registry.get_ability_tooltip(ability_ref, event["actor"])
            if ability_ref.copied:
                yield registry.get_ability_tooltip(
                    ability_ref._replace(name=ability_ref.copied, origin="technique"), event["actor"]
                )
        yield from (registry.get_aura_tooltip(cover.aura) for cover in event_details.covers)
        for key, get_tooltip in (
            ("aura", registry.get_aura_tooltip),
            ("terrain", registry.get_terrain_tooltip),
            ("item", registry.get_item_tooltip),
        ):
            if isinstance(event.get(key), str):
                yield get_tooltip(event[key])

    def _serialize_state(self, state: participants.CreatureSnapshot, frame: Frame) -> dict[str, Any]:
        details = participants.build_status_details(state, self._names, frame.covers)
        return {key: state[key] for key in ("at", "standing", "absent", "hp", "reserve")} | {
            "share": round(state["hp"] / max(state["max_hp"], 1), 3),
            "health": participants.format_hp(state),
            "details": [
                (kind, text, *(self.tooltip_registry.get_aura_tooltip(aura)[1:] if aura else ()))
                for kind, text, aura in details
            ],
        }


def _get_event_index(line: LogLine) -> int:
    return line.event_index
