"""Combine resolved entries into a party, encounters and a campaign, and validate them together."""

from collections.abc import Mapping
from dataclasses import dataclass
from string.templatelib import Template
from typing import Any

from sim import limits
from sim.content.models.campaigns import Campaign
from sim.content.models.creatures import Hero, Monster
from sim.content.models.fields import DISPLAY_FIELDS, Model
from sim.content.models.kinds import BATTLE_KEYS, DEFAULT_ENCOUNTER_NAME, DefinitionKey
from sim.content.models.rules import Rules
from sim.content.models.targets import TargetWinRate, parse_target
from sim.content.models.terrain import RESERVED_MAP_CHARACTERS
from sim.content.parsing.diagnostics import DiagnosticCollector, format_value
from sim.content.parsing.source_nodes import (
    KeyPath,
    LocatedDict,
    as_list,
    find_location,
    get_mapping,
    merge_mappings,
)
from sim.content.resolution.definition_registry import FrozenMapping
from sim.content.resolution.field_errors import format_expected_text_error, format_unknown_key_error
from sim.content.resolution.loadout_validation import validate_hero
from sim.content.resolution.maps import DEFAULT_MAP, Cell, ParsedMap, parse_map
from sim.content.resolution.model_builder import ModelBuilder, validate_model
from sim.content.resolution.placement import PlacementError, PlacementGroup, assign_starting_cells
from sim.content.resolution.symbol_table import ValidationContext, check_name
from sim.errors import EmptySideError, InputError, suggest_close_match
from sim.i18n.message import Message

ENCOUNTER_KEYS = (*BATTLE_KEYS, *DISPLAY_FIELDS)


@dataclass(frozen=True)
class Encounter:
    """A single battle: its foes, map and starting cells."""

    foes: Mapping[str, Monster | Hero]
    map: tuple[str, ...]
    cells: Mapping[tuple[str, str], tuple[Cell, ...]]  # by (side, entry): each copy's top-left cell
    target: TargetWinRate | None = None  # used by `audit`; does not affect the simulation
    terrain: tuple[tuple[str, tuple[Cell, ...]], ...] = ()  # (name, cells) of each terrain on the map


class ScenarioResolver:
    """Resolves a tree's rules, party, encounters and campaign.

    They are complete only if no error is reported.
    """

    def __init__(self, builder: ModelBuilder, diagnostics: DiagnosticCollector) -> None:
        self.builder, self.tree, self.diagnostics = builder, builder.tree, diagnostics
        self.rules = self._resolve_rules()

    def report_error(
        self, keys: KeyPath, message: Template | str, error_type: type[InputError] = InputError
    ) -> None:
        location = find_location(self.tree, keys, self.tree.locations.get("name", ""))
        self.diagnostics.add(location, keys, message, error_type)

    def _report_fatal_error(self, keys: KeyPath, message: Template) -> None:
        """Raise the errors so far and this one, since all that refers to `keys` would give false errors."""
        self.report_error(keys, message)
        self.diagnostics.raise_if_any()

    def resolve_side(self, keys: DefinitionKey) -> dict[str, Any]:
        """Return the models of the entries under `keys` by name, omitting invalid entries."""
        side = {}
        for name in get_mapping(self.tree, *keys):
            resolved = self.builder.get((*keys, name))
            self.diagnostics.extend(resolved.diagnostics)
            if isinstance(resolved.model, Hero):
                side[name] = validate_hero(resolved, self.builder, self.rules, self.diagnostics)
            elif resolved.model is not None:
                side[name] = resolved.model
        return side

    def resolve_party(self) -> Mapping[str, Hero]:
        party = self._resolve_battle_side(("party",))
        if sum(hero.count for hero in party.values()) > limits.HEROES:
            self._report_fatal_error(("party",), t"more than the limit of {limits.HEROES} heroes.")
        return FrozenMapping(party)

    def resolve_encounters(self, party: Mapping[str, Hero]) -> Mapping[str, Encounter]:
        """Return the encounters by name; a single battle is named `DEFAULT_ENCOUNTER_NAME`."""
        raw_data = get_mapping(self.tree, "encounters")
        if not raw_data:
            return FrozenMapping({DEFAULT_ENCOUNTER_NAME: self._resolve_encounter((), party)})
        for key in BATTLE_KEYS:
            if key in self.tree:
                self.report_error(
                    (key,), t"with `encounters`, each encounter has its own. Move this into one."
                )
        if len(raw_data) > limits.ENCOUNTERS:
            self._report_fatal_error(
                ("encounters",), t"more than the limit of {limits.ENCOUNTERS} encounters."
            )
        for name in raw_data:
            if violation := check_name(name):
                self.report_error(("encounters", name), violation)
            for key, value in get_mapping(raw_data, name).items():
                if key not in ENCOUNTER_KEYS:
                    self.report_error(
                        ("encounters", name, key), format_unknown_key_error(key, value, ENCOUNTER_KEYS)
                    )
                elif key in DISPLAY_FIELDS and key != "note" and not isinstance(value, str | None):
                    self.report_error(("encounters", name, key), format_expected_text_error(value))
        return FrozenMapping(
            {name: self._resolve_encounter(("encounters", name), party) for name in raw_data}
        )

    def resolve_campaign(self, encounters: Mapping[str, Encounter]) -> Campaign | None:
        """Return the campaign with canonical step names, or None if it is absent or cannot be built."""
        if "campaign" not in self.tree:
            if self.tree.get("encounters"):
                self.report_error(
                    ("encounters",),
                    t"this section requires a campaign, as in `campaign: {{days: [[first, second]]}}`.",
                )
            return None
        campaign = self._resolve_section(Campaign, "campaign")
        if campaign is None:
            return None
        if len(campaign.days) * campaign.repeat > limits.DAYS:
            self.report_error(("campaign",), t"longer than the limit of {limits.DAYS:,} days.")
        if sum(map(len, campaign.days)) > limits.CAMPAIGN_STEPS:
            self.report_error(
                ("campaign", "days"),
                t"lists more than the limit of {limits.CAMPAIGN_STEPS:,} steps.",
            )
            return None
        if all(self._find_non_battle_step(step) for day in campaign.days for step in day):
            self.report_error(("campaign", "days"), t"no day has a battle. Name an encounter in one.")
        days = tuple(
            tuple(
                self._resolve_step(step, ("campaign", "days", day, index), encounters)
                for index, step in enumerate(steps)
            )
            for day, steps in enumerate(campaign.days)
        )
        return campaign.model_copy(update={"days": days})

    def resolve_reached_milestones(self) -> tuple[str, ...]:
        """Return the canonical names of the Milestones listed under `reached`."""
        references, names = as_list(self.tree.get("reached") or []), self.builder.names
        if not isinstance(references, list | tuple) or not all(
            isinstance(reference, str) for reference in references
        ):
            self.report_error(("reached",), t"expected a list of Milestones, not {format_value(references)}.")
            return ()
        milestone_names = []
        for index, reference in enumerate(references[: limits.MILESTONES + 1]):
            if key := names.find("milestones", reference):
                milestone_names.append(key[1])
            else:
                self.report_error(
                    ("reached", index), names.format_unknown_name_error("milestones", reference)
                )
        if len(references) > limits.MILESTONES:
            self.report_error(("reached",), t"more than the limit of {limits.MILESTONES} Milestones.")
        return tuple(milestone_names)

    def list_campaign_milestones(self, campaign: Campaign | None) -> tuple[str, ...]:
        """Return the Milestones in the days of `campaign`, in order and including repeats."""
        if campaign is None:
            return ()
        steps = (self._find_non_battle_step(step) for day in campaign.days for step in day)
        names = tuple(key[1] for key in steps if key and key[0] == "milestones")
        if (count := len(names) * campaign.repeat) > limits.MILESTONES:
            message = Message(
                t"its days reach {count:,} Milestones, with `repeat`; the limit is {limits.MILESTONES}."
            )
            self.report_error(("campaign",), message)
            return ()
        return names * campaign.repeat

    def _find_non_battle_step(self, step_name: str) -> DefinitionKey | None:
        """Return the key of the event or Milestone `step_name`, or None.

        An encounter of that name shadows it.
        """
        if step_name in (get_mapping(self.tree, "encounters") or (DEFAULT_ENCOUNTER_NAME,)):
            return None
        return self.builder.names.find("steps", step_name)

    def _resolve_step(self, step_name: str, keys: KeyPath, encounters: Mapping[str, Encounter]) -> str:
        """Return the canonical name of the encounter, event or Milestone `step_name`.

        Any error is reported at `keys`.
        """
        step, names = self._find_non_battle_step(step_name), self.builder.names
        if step is None and step_name not in encounters:
            hint = suggest_close_match(
                step_name,
                [*encounters, *names.canonical_names["events"], *names.canonical_names["milestones"]],
            )
            self.report_error(
                keys, t"there is no encounter, event or Milestone {format_value(step_name)}.{hint}"
            )
        elif step is not None and len(names.find_all("steps", step[1])) > 1:
            self.report_error(keys, t"'{step[1]}' names both an event and a Milestone. Rename one.")
        elif step is not None and step[0] == "events" and (resolved := self.builder.get(step)).model:
            valid_recipients = ["all", "random", "weakest", *get_mapping(self.tree, "party")]
            if (recipient := resolved.model.who) not in valid_recipients:
                message = Message(
                    t"expected all, random, weakest or an entry of the party, not {format_value(recipient)}."
                )
                self.diagnostics.extend(
                    [
                        resolved.make_diagnostic(
                            ("who",), message + suggest_close_match(recipient, valid_recipients)
                        )
                    ]
                )
        return step[1] if step else step_name

    def _resolve_rules(self) -> Rules:
        """Return the rules. If some are invalid, report those and keep the rest for the later checks."""
        if (rules := self._resolve_section(Rules, "rules")) is not None:
            return rules
        data = merge_mappings(LocatedDict(), get_mapping(self.tree, "rules"))
        context = ValidationContext(self.builder.names)
        invalid_keys = (str(keys[0]) for keys, _ in validate_model(Rules, data, context)[1] if keys)
        return validate_model(Rules, data.drop_keys(*invalid_keys), context)[0] or Rules()

    def _resolve_section[M: Model](self, model_type: type[M], key: str) -> M | None:
        """Return the model of the top-level section `key`, such as `rules`, or None if it is invalid."""
        data = merge_mappings(LocatedDict(), get_mapping(self.tree, key))
        section, violations = validate_model(model_type, data, ValidationContext(self.builder.names))
        for keys, message in violations:
            self.report_error((key, *keys), message)
        return section

    def _resolve_battle_side(self, keys: DefinitionKey) -> dict[str, Any]:
        """Call `resolve_side`, also reporting a side that is empty or too large."""
        raw_data = get_mapping(self.tree, *keys)
        if not raw_data:
            self.report_error(
                keys,
                t"no creature is listed. Write `{keys[-1]}:` and below it `name: {{…}}` for each.",
            )
        if len(raw_data) > limits.CREATURES:
            self._report_fatal_error(keys, t"more entries than the limit of {limits.CREATURES} creatures.")
        side = self.resolve_side(keys)
        if raw_data and len(side) == len(raw_data) and not any(creature.count for creature in side.values()):
            self.report_error(keys, t"every `count` is 0, so nobody would fight.", EmptySideError)
        return side

    def _collect_terrain_marks(self) -> tuple[tuple[str, str], ...]:
        """Return (mark, name) for each terrain. Invalid marks are skipped; their definitions report them."""
        raw_marks = (
            (get_mapping(definition).get("mark"), name)
            for name, definition in get_mapping(self.tree, "terrain").items()
        )
        text_marks = ((str(mark), name) for mark, name in raw_marks if isinstance(mark, str) and mark.strip())
        return tuple(
            (mark, name)
            for mark, name in text_marks
            if len(mark) == 1 and mark not in RESERVED_MAP_CHARACTERS
        )

    def _resolve_map(self, keys: DefinitionKey) -> ParsedMap | None:
        raw_data = get_mapping(self.tree, *keys)
        try:
            return (
                parse_map(raw_data["map"], self._collect_terrain_marks())
                if "map" in raw_data
                else DEFAULT_MAP
            )
        except ValueError as error:
            self.report_error((*keys, "map"), str(error))
            return None

    def _resolve_target(self, keys: DefinitionKey) -> TargetWinRate | None:
        raw_data = get_mapping(self.tree, *keys).get("target")
        try:
            return None if raw_data is None else parse_target(raw_data)
        except ValueError as error:
            self.report_error((*keys, "target"), str(error))
            return None

    def _resolve_encounter(self, keys: DefinitionKey, party: Mapping[str, Hero]) -> Encounter:
        """Resolve the foes, map and starting cells of the encounter at `keys`, reporting any error."""
        foes, battle_map = self._resolve_battle_side((*keys, "foes")), self._resolve_map(keys)
        groups = tuple(
            PlacementGroup(side, name, creature.count, creature.size, creature.at)
            for side, members in (("party", party), ("foes", foes))
            for name, creature in members.items()
        )
        cells = {}
        part_count = sum(
            foe.count * sum(foe.parts.values()) for foe in foes.values() if isinstance(foe, Monster)
        )
        if (total := part_count + sum(group.copy_count for group in groups)) > limits.CREATURES:
            self.report_error(
                (*keys, "foes"), t"{total} creatures in one battle; the limit is {limits.CREATURES}."
            )
        elif battle_map is not None:
            try:
                cells = assign_starting_cells(battle_map, groups)
            except PlacementError as error:
                side, name = error.group[:2]
                cause = t"in '{keys[-1]}', {error}" if keys and side == "party" else str(error)
                self.report_error((*keys, side, name) if side == "foes" else (side, name), cause)
        rows, terrain = (battle_map.rows, battle_map.terrain) if battle_map else ((), ())
        return Encounter(FrozenMapping(foes), rows, FrozenMapping(cells), self._resolve_target(keys), terrain)
