"""The header of a replay: title, subtitle and notes on user-supplied dice."""

from dataclasses import replace

from sim.i18n import format_message
from sim.rendering import provenance_text
from sim.rendering.display_names import DisplayNames
from sim.rendering.display_names import get_display_title as scenario_title
from sim.studies.replay.study import Replay


def format_title(replay: Replay) -> str:
    key = "dice" if replay.dice is not None else "battle" if replay.campaign is None else "campaign"
    name = scenario_title(replay.scenario)
    return format_message(f"log.title.{key}", name=name, battle=replay.battle, campaign=replay.campaign)


def format_subtitle(replay: Replay) -> str:
    """Return the selection criterion, day, encounter, seed and provenance of `replay` as one line."""
    parts = []
    if replay.pick:
        selection_scope = "battles" if replay.campaign is None else "campaigns" if replay.among else "within"
        parts.append(
            format_message(
                f"log.about.{selection_scope}", pick=format_message(f"log.pick.{replay.pick}"), n=replay.among
            )
        )
    if replay.campaign is not None:
        parts.append(format_message("log.about.day", day=replay.start["day"]))
    if replay.encounter:
        encounter_name = DisplayNames.from_scenario(replay.scenario).get_name(replay.encounter, "encounters")
        parts.append(format_message("log.about.encounter", encounter=encounter_name))
    if replay.dice is None:
        parts.append(format_message("log.about.seed", seed=replay.seed))
    if provenance := replay.provenance:
        # A report's replays list all of its trainings; omit those for other variants of the scenario.
        base_trainings = tuple(training for training in provenance.trainings if not training.variant)
        parts.append(
            provenance_text.format_provenance(
                replace(provenance, encounter=None, trainings=base_trainings),
                DisplayNames.from_scenario(replay.scenario),
            )
        )
        parts += (
            [format_message("results.made.hidden", text=", ".join(provenance.hidden))]
            if provenance.hidden
            else []
        )
    return "; ".join(parts)


def format_dice_notes(replay: Replay, names: DisplayNames) -> list[str]:
    """Return a note if the user-supplied dice ran out or some were unused."""
    if die := replay.needs:
        purpose = format_message(f"log.dice.purpose.{die.purpose}")
        return [
            format_message(
                "log.dice.out", sides=die.sides, actor=names.get_creature_name(die.actor), purpose=purpose
            )
        ]
    if replay.dice_left:
        return [
            format_message(
                "log.dice.left", n=len(replay.dice_left), faces=", ".join(map(str, replay.dice_left))
            )
        ]
    return []
