"""A scenario's resolved and validated data: the base class of `Scenario`, read by lint and overrides."""

from collections.abc import Mapping
from typing import Any

from sim.content.models.campaigns import Campaign
from sim.content.models.creatures import Hero
from sim.content.models.kinds import DEFAULT_ENCOUNTER_NAME, DefinitionKey
from sim.content.models.milestones import NO_LADDER
from sim.content.models.rules import Rules
from sim.content.parsing.diagnostics import DiagnosticCollector
from sim.content.parsing.source_nodes import LocatedDict
from sim.content.resolution.advancement import Advancement, Party
from sim.content.resolution.definition_registry import DefinitionRegistry
from sim.content.resolution.model_builder import ModelBuilder, ResolvedDefinition
from sim.content.resolution.reachability import find_reachable, group_names_by_kind
from sim.content.resolution.scenario_resolver import Encounter, ScenarioResolver
from sim.content.resolution.symbol_table import iter_entry_keys


class ResolvedScenario:
    """The party, encounters, campaign and definitions of a scenario.

    Construction raises InputError if invalid.
    """

    name: str
    note: str | None
    rules: Rules
    party: Mapping[str, Hero]  # as in the source, before any ladder or Milestone
    reached: tuple[str, ...]  # Milestones already reached at the start
    ahead: tuple[str, ...]  # Milestones in the campaign's days, in order
    stages: tuple[Party, ...]  # the party as simulated: at the start and after each of `ahead`
    encounters: Mapping[str, Encounter]
    campaign: Campaign | None
    library: DefinitionRegistry
    in_play: Mapping[str, tuple[str, ...]]

    # Internal to sim.content.
    builder: ModelBuilder
    tree: LocatedDict
    in_battle: dict[DefinitionKey, ResolvedDefinition]  # entries and reachable definitions
    picked: str  # name that a single battle had in its campaign

    def __init__(
        self,
        builder: ModelBuilder,
        diagnostics: DiagnosticCollector,
        encounter_name: str = DEFAULT_ENCOUNTER_NAME,
    ) -> None:
        resolver = ScenarioResolver(builder, diagnostics)
        party = resolver.resolve_party()
        encounters = resolver.resolve_encounters(party)
        campaign = resolver.resolve_campaign(encounters)
        reached, upcoming = resolver.resolve_reached_milestones(), resolver.list_campaign_milestones(campaign)
        diagnostics.raise_if_any()
        steps = [step for day in campaign.days for step in day] if campaign else []
        root_keys: list[DefinitionKey] = [
            ("events", step) for step in steps if step not in encounters and step not in upcoming
        ]
        root_keys += [("milestones", name) for name in (*reached, *upcoming)]
        root_keys += [
            ("terrain", name) for encounter_data in encounters.values() for name, _ in encounter_data.terrain
        ]
        if resolver.rules.ladder != NO_LADDER:
            root_keys.append(("ladders", resolver.rules.ladder))
        in_battle = find_reachable(builder, [*iter_entry_keys(builder.tree), *root_keys], diagnostics)
        vars(self).update(
            name=builder.tree.get("name") or "scenario",
            note=builder.tree.get("note"),
            rules=resolver.rules,
            party=party,
            reached=reached,
            ahead=upcoming,
            encounters=encounters,
            campaign=campaign,
            library=DefinitionRegistry(builder),
            in_play=group_names_by_kind(in_battle, diagnostics),
            builder=builder,
            tree=builder.tree,
            in_battle=in_battle,
            picked=encounter_name,
        )
        diagnostics.raise_if_any()
        vars(self)["stages"] = Advancement(builder, self.rules).compute_stages(
            party, reached, upcoming, diagnostics
        )

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a scenario cannot be changed; `set` gives a changed copy")

    def milestones_before(self, encounter: str) -> tuple[str, ...]:
        """Return the Milestones reached before the first occurrence of `encounter`."""
        steps = [step for day in self.campaign.days for step in day] if self.campaign else []
        earlier_steps = steps[: steps.index(encounter)] if encounter in steps else []
        return (*self.reached, *(step for step in earlier_steps if step in self.ahead))

    def definitions_used(self, kind: str) -> tuple[str, ...]:
        """Return the names of the definitions of `kind` that are reachable, and of their bases."""
        used_keys: dict[DefinitionKey, None] = {}
        queue = list(self.in_battle.values())
        for resolved in queue:
            used_keys[resolved.key] = None
            queue += filter(None, (resolved.base, resolved.policy_base))
        return tuple(key[1] for key in used_keys if key[0] == kind)
