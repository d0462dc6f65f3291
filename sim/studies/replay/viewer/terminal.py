"""Render a battle as plain text: the log, with the map at the start, after each Phase and at the end."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from sim.i18n import format_message
from sim.rendering.display_names import DisplayNames
from sim.runner.recording import Frame
from sim.studies.replay.study import Replay
from sim.studies.replay.viewer import heading, participants, review_text
from sim.studies.replay.viewer.explanations import Explainer
from sim.studies.replay.viewer.log import LogLine, build_log_lines
from sim.studies.replay.viewer.terrain_timeline import TerrainTimeline, assign_terrain_styles
from sim.studies.replay.viewer.tooltips import TooltipRegistry

_INDENTS = {"turn": 2, "action": 4, "effect": 6, "fall": 6}
_MAX_UNCROPPED_LENGTH = 20  # a longer map side is cropped to the creatures
_CROP_MARGIN = 2
_MAX_WIDTH_BESIDE_ROSTER = 48  # characters; the roster goes below a wider map


def render_text(replay: Replay) -> str:
    names = DisplayNames.from_scenario(replay.scenario)
    header = [heading.format_title(replay), heading.format_subtitle(replay)]
    notes = [f"\n{note}" for note in heading.format_dice_notes(replay, names)]
    return "\n".join(
        [*filter(None, header), *_render_log_with_maps(replay, names), *notes, *_render_review(replay, names)]
    )


def _render_review(replay: Replay, names: DisplayNames) -> Iterator[str]:
    if review := replay.review:
        yield f"\n{review_text.format_caption(replay, review)}"
        for annotation in sorted(
            review_text.build_annotations(
                replay, review, names, Explainer(replay, names, TooltipRegistry(replay, names))
            )
        ):
            phase = replay.events[annotation.event_index]["phase"]
            yield f"  {format_message('log.phase', phase=phase)}. {annotation.text}"


def _render_log_with_maps(replay: Replay, names: DisplayNames) -> Iterator[str]:
    """Yield the log lines of `replay`, interleaved with the map at each scheduled frame."""
    map_labels = participants.assign_map_labels(participants.collect_last_states(replay), names)
    timeline, terrains = TerrainTimeline(replay), assign_terrain_styles(replay, names)

    def render_frame(frame: Frame) -> list[str]:
        rows, legend = [list(row) for row in replay.start["map"]], []
        for terrain, cells in timeline.advance_to(frame.events).items():
            legend.append(
                format_message("log.legend", mark=terrains[terrain].mark, terrain=terrains[terrain].name)
            )
            for column, row in cells:
                rows[row][column] = terrains[terrain].mark
        return ["", *_render_map_with_roster(rows, frame.creatures, map_labels, names), *legend]

    pending_maps = deque(_schedule_maps(replay))
    for line in build_log_lines(replay.events, replay.workings, names):
        while pending_maps and pending_maps[0][0] <= line.event_index:
            yield from render_frame(pending_maps.popleft()[1])
        yield _render_line(line)
        if replay.events[line.event_index]["event"] == "end":
            yield from [*render_frame(replay.frames[-1]), *[""] * (line.event_index + 1 < len(replay.events))]
    if replay.needs:
        yield from render_frame(replay.frames[-1])


def _schedule_maps(replay: Replay) -> Iterator[tuple[int, Frame]]:
    """Yield (event index, frame) for the map at the start and between Phases; it precedes that event.

    The engine ends one Phase and starts the next turn in a single step. If that turn starts with any
    effect, no frame holds the state in between, so the map goes before the lines that end the Phase.
    """
    events, frames = replay.events, replay.frames
    for event_index, event in enumerate(events):
        next_frame_index = bisect_right(frames, event_index, key=lambda frame: frame.events)
        previous_frame = frames[max(next_frame_index - 1, 0)]
        if event["event"] == "start":
            yield event_index, previous_frame
        elif event["event"] == "phase" and event["phase"] > 1:
            is_state_unchanged = all(
                later_event["event"] == "turn"
                for later_event in events[event_index + 1 : frames[next_frame_index].events]
            )
            yield (
                (event_index, frames[next_frame_index])
                if is_state_unchanged
                else (previous_frame.events, previous_frame)
            )


def _render_line(line: LogLine) -> str:
    if line.kind not in _INDENTS:
        return f"\n== {line.text} =="
    return " " * _INDENTS[line.kind] + line.text + (f" ({line.breakdown})" if line.breakdown else "")


def _render_map_with_roster(
    map_rows: Sequence[Sequence[str]],
    states: Sequence[participants.CreatureSnapshot],
    map_labels: Mapping[str, str],
    names: DisplayNames,
) -> list[str]:
    """Return the lines of the map with the roster beside it, or below it if the map is wide."""
    grid = _render_grid(
        map_rows, [state for state in states if state["standing"] and not state["rides"]], map_labels
    )
    roster = _render_roster(
        [state for state in states if state["standing"] or not state["summoned"]], map_labels, names
    )
    if len(grid[0]) > _MAX_WIDTH_BESIDE_ROSTER:
        return [*grid, "", *roster]
    return [
        f"{row:{len(grid[0])}}    {entry}".rstrip() for row, entry in zip_longest(grid, roster, fillvalue="")
    ]


def _render_grid(
    map_rows: Sequence[Sequence[str]],
    standing: Sequence[participants.CreatureSnapshot],
    map_labels: Mapping[str, str],
) -> list[str]:
    """Return the visible part of the map, with coordinates and the labels of `standing` creatures."""
    occupied = {
        (state["at"][0] + column_offset, state["at"][1] + row_offset): map_labels[state["name"]]
        for state in standing
        for column_offset in range(state["size"][0])
        for row_offset in range(state["size"][1])
    }
    columns = _get_visible_range(len(map_rows[0]), [column for column, _ in occupied])
    width = max(2, *map(len, map_labels.values())) + 1
    rows = [
        f"{row:>2}"
        + "".join(occupied.get((column, row), map_rows[row][column]).rjust(width) for column in columns)
        for row in _get_visible_range(len(map_rows), [row for _, row in occupied])
    ]
    return ["  " + "".join(f"{column:>{width}}" for column in columns), *rows]


def _get_visible_range(length: int, occupied: Sequence[int]) -> range:
    """Return the rows or columns to draw: all of a small map, else those near the `occupied` ones."""
    if length <= _MAX_UNCROPPED_LENGTH or not occupied:
        return range(length)
    return range(max(min(occupied) - _CROP_MARGIN, 0), min(max(occupied) + _CROP_MARGIN + 1, length))


def _render_roster(
    states: Sequence[participants.CreatureSnapshot], map_labels: Mapping[str, str], names: DisplayNames
) -> list[str]:
    """Return an aligned line for each of `states`: map label, name, HP and status."""
    name_width = max(len(names.get_creature_name(state["name"])) for state in states)
    label_width = max(map(len, map_labels.values()))
    return [
        f"{map_labels[state['name']]:<{label_width}}  "
        f"{names.get_creature_name(state['name']):<{name_width}}  "
        + ", ".join(
            [
                participants.format_hp(state),
                *(detail.text for detail in participants.build_status_details(state, names)),
            ]
        )
        for state in states
    ]
