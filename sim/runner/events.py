"""Decode the engine's binary log into the event dictionaries of docs/python.md."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from sim.compiler.compiled_scenario import SourceLine
from sim.content import Scenario
from sim.content.models.serialization import to_builtins
from sim.layout import events
from sim.layout.enums import NONE, Mode
from sim.runner.creature_states import CreatureState, Roster, iter_named_bits, list_row_cells, to_map_cell
from sim.runner.engine_instance import EngineInstance
from sim.runner.event_details import AmountBreakdown, AuraCoverage, EventDetails

Event = dict[str, Any]


@cache
def _get_field_specs(event_class: Any) -> list[tuple[Any, ...]]:
    """Return (key, type, decoding annotation or None) for each field of `event_class`."""
    hints = get_type_hints(event_class, include_extras=True).items()
    return [
        (name.removesuffix("_"), *(get_args(hint) if get_origin(hint) is Annotated else (hint, None)))
        for name, hint in hints
    ]


@cache
def _get_field_widths(event_class: Any) -> list[tuple[Any, int]]:
    """Return (type, tuple length) for each field of `event_class`. The length is 0 for a scalar."""
    return [(field_type, len(get_args(field_type))) for _, field_type, _ in _get_field_specs(event_class)]


def _decode_entry(event_class: Any, values: Iterator[int]) -> Any:
    return event_class._make(
        [
            list(islice(values, width)) if width else field_type(next(values))
            for field_type, width in _get_field_widths(event_class)
        ]
    )


def _is_continuation(previous: Event, event: Event) -> bool:
    """Return whether `event` only adds a further map row to the `cells` of `previous`."""
    if "cells" not in event or previous | {"cells": event["cells"]} != event:
        return False
    return bool(previous["cells"][-1][1] < event["cells"][0][1])


class EventReader:
    """Decodes one engine's log incrementally and tracks creature names."""

    def __init__(self, scenario: Scenario, engine: EngineInstance) -> None:
        self.scenario, self.engine = scenario, engine
        self.names = engine.compiled.names
        self.roster = Roster(engine)

    def drain(self) -> list[Event]:
        """Return the events since the last call.

        Call it after every step: it reads current creature states.
        """
        return [event for event, _ in self.drain_with_details()]

    def drain_with_details(self) -> list[tuple[Event, EventDetails]]:
        """Like `drain`, but pair each event with its `EventDetails`."""
        decoded: list[tuple[Event, EventDetails]] = []
        details = EventDetails()
        for kind, phase, values in self.engine.drain_log().tolist():
            entry = _decode_entry(events.EVENT_TYPES[kind], iter(values.tolist()))
            self._update_details(entry, details)
            if isinstance(entry, events.DETAIL_TYPES):
                continue
            event = {"event": events.EVENT_NAMES[kind], "phase": phase} | self._decode_fields(entry)
            if decoded and _is_continuation(decoded[-1][0], event):
                decoded[-1][0]["cells"] += event["cells"]
            elif isinstance(entry, events.Roll):
                decoded.append((event, EventDetails()))
            else:
                decoded.append((event, details))
                details = EventDetails()
        return decoded

    def query_aura_coverage(self) -> tuple[AuraCoverage, ...]:
        """Return the creatures that shared auras currently cover. The log must be drained first."""
        self.engine.call(Mode.COVERS)
        details = EventDetails()
        for _, _, values in self.engine.drain_log().tolist():
            self._update_details(_decode_entry(events.Cover, iter(values.tolist())), details)
        return details.covers

    def _update_details(self, entry: Any, details: EventDetails) -> None:
        """Add the information in the log `entry` to the `details` of the event being decoded."""
        abilities, creature_names = self.names.abilities, self.roster.names
        match entry:
            case events.Sum(ability, credited, effect, rolled, bonus, extra, times, maximised):
                source = (abilities[ability], abilities[credited], self.names.amounts[effect])
                details.breakdown = AmountBreakdown(*source, rolled, bonus, extra, times, maximised)
            case events.Roll() if details.breakdown:
                details.breakdown = details.breakdown._replace(later_dice=details.breakdown.later_dice + 1)
            case events.Guarded():
                details.immune, details.unblocked_damage = entry.immune, entry.through
            case events.Cover(aura_owner, covered, aura):
                details.covers += (
                    AuraCoverage(creature_names[aura_owner], creature_names[covered], self.names.auras[aura]),
                )
            case events.Act():
                details.ability, details.line = abilities[entry.chosen], self._get_source_line(entry.line)
                details.performed = abilities[entry.performed]
            case events.Summon():
                details.summoned = self.names.creatures[entry.sheet]
            case events.Compelled():
                details.ability = abilities[entry.used]
            case events.Intelligence(ability=band) | events.Failed(ability=band) if band != NONE:
                details.ability = abilities[self.engine.compiled.sections["lines"][band]["ability"]]
                details.line = self._get_source_line(band)

    def _get_source_line(self, line_index: int) -> SourceLine | None:
        source_line_index = None if line_index == NONE else self.names.lines[line_index]
        return None if source_line_index is None else self.names.source_lines[source_line_index]

    def _decode_fields(self, event: Any) -> Event:
        derived = self._derive_fields(event)  # must run first: it registers new creatures' names
        fields = zip(_get_field_specs(event.__class__), event, strict=True)
        return {
            key: self._decode_value(annotation, value)
            for (key, _, annotation), value in fields
            if annotation != "raw"
        } | derived

    def _decode_value(self, annotation: Any, value: Any) -> Any:
        """Convert the integer `value` to its public form, as the field's `annotation` specifies."""
        names = self.names
        match annotation:
            case None:
                return value
            case "cell":
                return to_map_cell(*value)
            case _ if value == NONE:
                return None
            case "creatures":
                return self.roster.names[value]
            case "bands":
                return names.abilities[self.engine.compiled.sections["lines"][value]["ability"]].name
            case "lines":
                line = self._get_source_line(value)
                return line.number if line and line.policy else None
            case str():
                return getattr(names, annotation)[value]
        return annotation(value).name.lower()

    def _derive_fields(self, event: Any) -> Event:
        """Return the event keys that are not logged but derive from the logged ones."""
        match event:
            case events.Start():
                self.roster.start_encounter(event.encounter)
                encounter = self.scenario.encounters[self.names.encounters[event.encounter]]
                terrain = [
                    {"terrain": name, "patch": region_index, "cells": [list(position) for position in cells]}
                    for region_index, (name, cells) in enumerate(encounter.terrain)
                ]
                rules = self.scenario.rules.model_dump()
                return {
                    "map": list(encounter.map),
                    "terrain": terrain,
                    "rules": rules,
                    "creatures": self.roster.read_states(),
                }
            case events.Lay():
                return {"until": event.until or None, "cells": list_row_cells(event.row, event.columns)}
            case events.Collapse():
                return {"whole": self.roster.read_state(event.target)["part_of"] is None}
            case events.Clear():
                return {"cells": list_row_cells(event.row, event.columns)}
            case events.End():
                return {"creatures": self.roster.read_states()}
            case events.Milestone():
                milestone = self.scenario.library.milestones[self.names.milestones[event.milestone]]
                reward = milestone.get_reward(self.roster.read_state(event.actor)["entry"])
                return {
                    key: to_builtins(getattr(reward, key), defaults=False)
                    for key in ("raises", "tricks", "auras")
                }
            case events.Identify():
                return {"species": self.roster.read_state(event.target)["species"]}
            case events.Summon():
                self.roster.add_summon(event.target, event.sheet)
                return {"creature": self._build_summon_state(event)}
            case events.Act():
                chosen, performed = self.names.abilities[event.chosen], self.names.abilities[event.performed]
                return {
                    "ability": chosen.name,
                    "origin": chosen.origin,
                    "aspect": chosen.aspect,
                    "reaction": chosen.reaction,
                    "copied": performed.copied
                    or (performed.name if event.performed != event.chosen else None),
                    "option": performed.option or chosen.option,
                }
            case events.Compelled():
                ability = self.names.abilities[event.used]
                return {"ability": ability.name, "origin": ability.origin, "option": ability.option}
        return {}

    def _build_summon_state(self, event: events.Summon) -> CreatureState:
        """Return a summon's state at the time it appeared, ignoring later changes in the same step."""
        traits = self.engine.compiled.sections["stat_blocks"][event.sheet]["traits"]
        resources = {"hp": event.hp, "mp": event.mp, "sp": event.sp}
        return self.roster.read_state(event.target) | {
            **resources,
            **{f"max_{resource}": maximum for resource, maximum in resources.items()},
            **{"speed": event.speed, "at": to_map_cell(*event.at), "standing": True, "temp_hp": 0},
            **{"cooldowns": {}, "changes": {}},
            "auras": {name: 1 for _, name in iter_named_bits(traits, self.names.auras)},
        }
