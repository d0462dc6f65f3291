"""The `replay` study: re-simulate one battle of a run with event logging."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from sim import limits, validation
from sim.compiler import compile_scenario
from sim.content import Scenario
from sim.errors import InputError
from sim.experiments.experiment import run_variant
from sim.experiments.metrics import CollectionSpec
from sim.experiments.session import (
    Options,
    ScenarioSource,
    Session,
    get_sample_unit,
    open_session,
    resolve_run_count,
)
from sim.i18n.message import Message
from sim.layout.enums import Outcome, Side
from sim.results.display_mixin import Displayable
from sim.results.json_values import to_json_value
from sim.results.result import Provenance
from sim.results.result_files import write_result_text
from sim.runner.battle import compile_for_python
from sim.runner.event_details import EventDetails
from sim.runner.python_policy import PythonPolicy, get_function_labels, validate_python_policies
from sim.runner.recording import DieRequest, Frame, record_battle
from sim.studies.campaign.study import ensure_campaign
from sim.studies.replay import battle_review, battle_selection
from sim.studies.review import reference_policy

PAGE_SUFFIXES = (".html", ".htm")
_REWARD_EVENTS = ("unlock", "grow", "learn")
_REVIEW_SAMPLE_SIZE_DIVISOR = 10
_MIN_ROLLOUTS = 100


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Replay(Displayable):
    """Result of `replay`: one battle's events and states.

    In a campaign, it also covers the events since the previous battle and the rewards that follow.

    Attributes:
        scenario: The simulated scenario.
        provenance: Inputs needed to reproduce the battle; always set by `replay`.
        seed: Random seed.
        battle: Zero-based index of the battle in its run or campaign.
        campaign: Zero-based campaign index; None for a single battle.
        encounter: Encounter name; None for a scenario with only one.
        events: The event log.
        workings: For each event, the calculation or decision behind it.
        frames: Engine state after each step.
        row: The battle's row in `run`, or its campaign's; None if `dice` ran out.
        pick: Selection criterion, such as "typical-win", if one was used.
        among: Number of battles or campaigns searched for `pick`.
        dice: User-supplied die faces.
        dice_left: The part of `dice` that was not consumed.
        needs: The next die required, if `dice` ran out.
        review: Win-probability curve and mistakes, if a review was requested.
    """

    study = "replay"

    scenario: Scenario
    provenance: Provenance | None = None
    seed: int
    battle: int
    campaign: int | None
    encounter: str | None
    events: list[dict[str, Any]]
    workings: list[EventDetails]
    frames: list[Frame]
    row: dict[str, Any] | None

    pick: str | None = None
    among: int | None = None

    dice: tuple[int, ...] | None = None
    dice_left: tuple[int, ...] = ()
    needs: DieRequest | None = None

    review: battle_review.BattleReview | None = None

    @property
    def start(self) -> dict[str, Any]:
        return next(event for event in self.events if event["event"] == "start")

    @property
    def end(self) -> dict[str, Any] | None:
        return next((event for event in self.events if event["event"] == "end"), None)

    @property
    def outcome(self) -> str | None:
        return None if self.end is None else str(self.end["outcome"])

    @property
    def table(self) -> pd.DataFrame:
        """The event log with one row per event."""
        return pd.DataFrame(self.events)

    @property
    def lines(self) -> list[dict[str, Any]]:
        """The events as written to JSON Lines; `start` also carries any `settings` and `review`."""
        extra_fields: dict[str, Any] = {"review": self.review.to_json()} if self.review else {}
        if self.provenance and self.provenance.settings:
            extra_fields["settings"] = list(self.provenance.settings)
        start = self.start
        return [event | extra_fields if event is start else event for event in self.events]

    def to_json(self) -> dict[str, Any]:
        """Return the replay as JSON data, with the scenario's name and without frames or workings."""
        excluded_fields = ("scenario", "workings", "frames")
        values = {name: value for name, value in vars(self).items() if name not in excluded_fields}
        needs = self.needs and self.needs._asdict()
        return {
            "study": self.study,
            "scenario": self.scenario.name,
            "outcome": self.outcome,
            **values,
            "needs": needs,
            "review": self.review and self.review.to_json(),
            "provenance": to_json_value(self.provenance),
        }

    def save(self, path: str | Path) -> Path:
        """Write the viewer (.html), the text log (.txt), JSON Lines (.jsonl) or `to_json()` (.json).

        Args:
            path: Output file, whose suffix selects the format.

        Returns:
            The path written.
        """
        suffix = validation.validate_suffix(path, (*PAGE_SUFFIXES, ".txt", ".jsonl", ".json"))
        if suffix in PAGE_SUFFIXES:
            return write_result_text(path, self._render_page())
        if suffix == ".txt":
            return write_result_text(path, f"{self}\n")
        records = self.lines if suffix == ".jsonl" else [self.to_json()]
        return write_result_text(
            path, "".join(json.dumps(json_record, ensure_ascii=False) + "\n" for json_record in records)
        )

    def __repr__(self) -> str:
        return f"<Replay of {self.scenario.name!r}: battle {self.battle}, {self.outcome or 'unfinished'}>"


def replay(
    scenario: ScenarioSource,
    battle: int | str = 0,
    *,
    campaign: int | None = None,
    dice: Iterable[int] | str | None = None,
    days: int | None = None,
    battles: int | None = None,
    policies: Mapping[str, PythonPolicy] | None = None,
    review: bool = False,
    training: float | None = None,
    **options: Unpack[Options],
) -> Replay:
    """Reproduce one battle of `run` with the same seed, with its event log.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        battle: Zero-based battle index, or "typical-win", "typical-loss", "worst-loss" or "closest".
        campaign: Zero-based campaign index; `battle` then refers to a battle of that campaign.
        dice: The face of every die, in roll order, replacing the seeded dice.
        days: For a single battle, the number of days on which it is repeated as a campaign.
        battles: Number of battles searched when `battle` is a name. Defaults to that of `run`.
        policies: Python policy functions by party entry, as in `run`.
        review: Have a trained player evaluate each decision.
        training: Training budget for `review`, or else for trained heroes, in millions of simulated actions.
        **options: `seed`, `jobs`, `progress`, `policy` and `encounter`; see `run`.

    Returns:
        A `Replay` of the selected battle.
    """
    if review and (dice is not None or policies):
        raise InputError(
            t"A review simulates many continuations of the battle, so it takes neither dice nor functions."
        )
    with open_session(options) as session:
        base_scenario, selector = session.load_scenario(scenario), _parse_battle_selector(battle)
        if training is not None and not review:
            if not compile_scenario(base_scenario).training_budget:
                raise InputError(
                    t"`training` is the budget of a review's reference policy. Enable the review too."
                )
            base_scenario = base_scenario.with_training(
                validation.validate_positive_training_budget(training)
            )
        if campaign is not None or days is not None:
            base_scenario = ensure_campaign(base_scenario, days)
        if campaign is not None:
            campaign = validation.validate_int(Message(t"The campaign"), campaign, 0, limits.BATTLES - 1)
        if isinstance(selector, int):
            result = _record_replay(session, base_scenario, selector, campaign, _parse_dice(dice), policies)
        elif policies:
            raise InputError(t"With Python functions, give the battle's index from `run`, not {selector}.")
        elif dice is not None:
            raise InputError(
                t"Fixed dice determine one battle, so there is no {selector} to pick. Give only one."
            )
        else:
            result = _select_replay(
                session, base_scenario, selector, campaign, resolve_run_count(battles, base_scenario)
            )
        if review:
            result = _add_review(
                session,
                result,
                training,
                resolve_run_count(battles, base_scenario, _REVIEW_SAMPLE_SIZE_DIVISOR),
            )
        return replace(result, encounter=options.get("encounter") or result.encounter)


def find_example_replays(
    session: Session, scenario: Scenario, picks: Sequence[str], count: int
) -> dict[str, Replay]:
    """Return a replay for each of `picks` that has a match in the first `count` battles or campaigns."""
    collection_spec = CollectionSpec(battle_selection.extract_end_states, keep_samples=True)
    aggregate = run_variant(session, scenario, count, collection_spec).aggregate
    endings = pd.DataFrame(
        {name: aggregate.concatenate_samples(name) for name in battle_selection.END_STATE_COLUMNS}
    )
    replays: dict[str, Replay | None] = {}
    for pick in picks:
        if scenario.campaign is None:
            battle = battle_selection.select_battle(pick, endings)
            replays[pick] = None if battle is None else _record_replay(session, scenario, battle, None)
        elif (campaign := battle_selection.select_campaign(pick, endings)) is not None:
            replays[pick] = _select_replay_in_campaign(session, scenario, pick, campaign)
    return {pick: replace(example, pick=pick, among=count) for pick, example in replays.items() if example}


def _parse_battle_selector(battle: int | str) -> int | str:
    """Validate `battle` as an index or a selection criterion, converting a numeric string to int."""
    if isinstance(battle, str) and not battle.removeprefix("-").isdecimal():
        return validation.validate_choice("battle", battle, battle_selection.PICK_CRITERIA)
    return validation.validate_int(
        Message(t"The battle"), int(battle) if isinstance(battle, str) else battle, 0, limits.BATTLES - 1
    )


def _parse_dice(dice: Iterable[int] | str | None) -> tuple[int, ...] | None:
    """Validate user-supplied die faces, given as an iterable or as delimited text."""
    if dice is None:
        return None
    if not isinstance(dice, Iterable):
        raise InputError(t"Give the dice as a list of faces, such as [4, 2, 17], not {dice!r}.")
    tokens = dice.replace(",", " ").replace(";", " ").split() if isinstance(dice, str) else dice
    faces = (int(face) if isinstance(face, str) and face.isdecimal() else face for face in tokens)
    return tuple(
        validation.validate_int(Message(t"Die {number}"), face, 1, limits.DIE_SIDES)
        for number, face in enumerate(faces, 1)
    )


def _select_replay(
    session: Session, scenario: Scenario, pick: str, campaign: int | None, count: int
) -> Replay:
    """Return the replay matching `pick` in `campaign`, or among `count` runs; raise `InputError` if none."""
    if campaign is None:
        result = find_example_replays(session, scenario, [pick], count).get(pick)
        search_scope = Message(
            t"the first {count:,} {get_sample_unit(scenario)}. Search more of them, or pick another kind"
        )
    else:
        result = _select_replay_in_campaign(session, scenario, pick, campaign)
        search_scope = Message(t"campaign {campaign}. Omit the campaign index to search many")
    if result is None:
        outcome_name = {"typical-win": "win", "closest": "win or loss"}.get(pick, "loss")
        raise InputError(t"There is no {outcome_name} in {search_scope}.")
    return result


def _select_replay_in_campaign(
    session: Session, scenario: Scenario, pick: str, campaign: int
) -> Replay | None:
    """Return the replay of the battle matching `pick` in `campaign`, or None."""
    recording = record_battle(
        scenario,
        seed=session.seed,
        index=campaign,
        frames=False,
        compiled=session.compile_with_weights(scenario),
    )
    battle = battle_selection.select_battle(pick, battle_selection.read_end_states(recording.events))
    return None if battle is None else replace(_record_replay(session, scenario, battle, campaign), pick=pick)


def _record_replay(
    session: Session,
    scenario: Scenario,
    battle: int,
    campaign: int | None,
    dice: tuple[int, ...] | None = None,
    policies: Mapping[str, PythonPolicy] | None = None,
) -> Replay:
    """Record the battle with index `battle`, and trim the log and frames to that battle."""
    if scenario.campaign is not None:
        campaign = campaign or 0
    run_index, battle_offset = _locate_battle(battle, campaign)
    if policies:
        validate_python_policies(scenario, compile_scenario(scenario), policies)
    compiled = session.compile_with_weights(
        scenario, compile_for_python(scenario, policies) if policies else None
    )
    recording = record_battle(
        scenario,
        session.seed,
        run_index,
        dice,
        only_battle=battle_offset,
        compiled=compiled,
        policies=policies,
    )
    spans = _find_battle_spans(recording.events)
    if battle_offset >= len(spans):
        cause = (
            Message(t"your dice ran out first")
            if recording.next_die
            else Message(t"it has only {len(spans)}, counted from 0")
        )
        raise InputError(t"Campaign {campaign} has no battle {battle}: {cause}.")
    first_index, start_index, end_index, stop_index = spans[battle_offset]
    first_phase_index = next(
        (
            event_index
            for event_index in range(start_index, end_index)
            if recording.events[event_index]["event"] == "phase"
        ),
        end_index,
    )
    covers = next((frame.covers for frame in recording.frames), ())
    frames = [Frame(first_phase_index, recording.events[start_index]["creatures"], covers)]
    frames += [frame for frame in recording.frames if first_phase_index < frame.events <= end_index]
    is_finished = end_index < len(recording.events)
    creatures = recording.events[end_index]["creatures"] if is_finished else frames[-1].creatures
    frames.append(Frame(stop_index, creatures, frames[-1].covers))
    provenance = session.build_provenance(scenario, 1)
    return Replay(
        scenario=scenario,
        provenance=replace(provenance, policies=provenance.policies | get_function_labels(policies)),
        seed=session.seed,
        battle=battle,
        campaign=campaign,
        encounter=recording.events[start_index]["encounter"] if len(scenario.encounters) > 1 else None,
        events=recording.events[first_index:stop_index],
        workings=recording.event_details[first_index:stop_index],
        frames=[frame._replace(events=frame.events - first_index) for frame in frames],
        row=None
        if recording.next_die
        else recording.row | {"outcome": Outcome(recording.row["outcome"]).name.lower()},
        dice=dice,
        dice_left=tuple(recording.dice_left),
        needs=None if is_finished else recording.next_die,
    )


def _locate_battle(battle: int, campaign: int | None) -> tuple[int, int]:
    """Return (run index, index of the battle within that run)."""
    return (battle, 0) if campaign is None else (campaign, battle)


def _add_review(session: Session, result: Replay, training: float | None, count: int) -> Replay:
    """Return `result` with a review.

    A trained party's own evaluations are used if present. Otherwise a reference policy is trained, and
    evaluates each scripted decision.
    """
    is_single_battle, events = result.campaign is None, result.events
    if party_decisions := battle_review.get_evaluated_decisions(events, result.workings):
        if training is not None:
            raise InputError(
                t"A trained party is its own reference policy. Set its policy's `training` instead."
            )
        return replace(
            result,
            review=battle_review.BattleReview(
                "own", *battle_review.compute_probability_timeline(party_decisions, events, is_single_battle)
            ),
        )
    if any(detail.decision and detail.decision.policy_type == "untrained" for detail in result.workings):
        return replace(result, review=battle_review.BattleReview("none"))
    scenario = reference_policy.add_reference_training(result.scenario, training)
    compiled = session.compile_with_weights(scenario)
    if not (compiled.trained_weights and compiled.trained_weights.side_mask >> Side.PARTY & 1):
        return replace(result, review=battle_review.BattleReview("none"))
    run_index, battle_offset = _locate_battle(result.battle, result.campaign)
    recording = record_battle(
        scenario, session.seed, run_index, only_battle=battle_offset, compiled=compiled, review_decisions=True
    )
    first_index, _, _, stop_index = _find_battle_spans(recording.events)[battle_offset]
    assert recording.events[first_index:stop_index] == events, "a judge only watches"
    calibration = reference_policy.fit_calibration(
        session, compiled, reference_policy.estimate_max_decisions(session, compiled), count
    )
    evaluations = battle_review.get_evaluated_decisions(
        events, recording.event_details[first_index:stop_index]
    )
    decisions = {
        event_index: battle_review.calibrate_decision(evaluation, calibration)
        for event_index, evaluation in evaluations.items()
    }
    event_details = list(result.workings)
    for event_index, evaluation in decisions.items():
        if scripted_decision := event_details[event_index].decision:
            annotated = replace(
                evaluation,
                policy_type=scripted_decision.policy_type,
                owner=scripted_decision.owner,
                line=scripted_decision.line,
            )
            event_details[event_index] = replace(event_details[event_index], decision=annotated)
    rollout_count = max(_MIN_ROLLOUTS, count * 2 // 5)
    mistakes = battle_review.find_mistakes(decisions, session, compiled, run_index, rollout_count)
    points, swings = battle_review.compute_probability_timeline(decisions, events, is_single_battle)
    return replace(
        result,
        workings=event_details,
        review=battle_review.BattleReview("coach", points, swings, mistakes, count, rollout_count),
    )


def _find_battle_spans(events: Sequence[dict[str, Any]]) -> list[tuple[int, int, int, int]]:
    """Return, for each battle, the indices of its first event, `start`, `end` and one past its last event."""
    kinds = [event["event"] for event in events]
    starts, ends = (
        [index for index, kind in enumerate(kinds) if kind == boundary] for boundary in ("start", "end")
    )
    spans, first_index = [], 0
    for start, end in zip(starts, [*ends, len(kinds)], strict=False):
        stop_index = next(
            (index for index in range(end + 1, len(kinds)) if kinds[index] not in _REWARD_EVENTS), len(kinds)
        )
        spans.append((first_index, start, end, stop_index))
        first_index = stop_index
    return spans
