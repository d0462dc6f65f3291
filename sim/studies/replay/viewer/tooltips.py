"""Tooltips of the battle viewer: a title and a description for each definition that it mentions."""

from collections.abc import Iterable, Iterator
from typing import Any

from sim.compiler.compiled_scenario import AbilityInfo, Owner
from sim.content.models import effects as fx
from sim.content.models.abilities import Ability, Unarmed
from sim.content.models.creatures import Creature, Hero, Monster
from sim.content.models.fields import ONE, Definition
from sim.content.models.options import iter_ability_variants
from sim.i18n import format_message
from sim.rendering.display_names import DisplayNames, get_note
from sim.studies.replay.study import Replay
from sim.studies.replay.viewer.definitions import DefinitionDescriber
from sim.studies.replay.viewer.participants import CreatureSnapshot

TooltipRef = tuple[str, int]  # (display name, index in `TooltipRegistry.tooltips`)
_LIBRARY_KIND_BY_ORIGIN = {
    "technique": "techniques",
    "mystery": "mysteries",
    "item": "items",
    "trick": "tricks",
}
_DEFAULT_UNARMED = Unarmed.model_construct(damage=ONE)


class TooltipRegistry:
    """Builds each tooltip on first request. The `get_*_tooltip` methods return a `TooltipRef`."""

    def __init__(self, replay: Replay, names: DisplayNames) -> None:
        self.tooltips: list[dict[str, Any]] = []
        self._names, self._scenario, self._library = names, replay.scenario, replay.scenario.library
        self._foes = replay.scenario.encounters[replay.start["encounter"]].foes
        self._altered = replay.provenance.altered if replay.provenance else {}
        events_with_details = zip(replay.events, replay.workings, strict=True)
        self._summons = {
            event["target"]: details.summoned for event, details in events_with_details if details.summoned
        }
        self._describer = DefinitionDescriber(replay.scenario, names)
        self._refs: dict[object, TooltipRef] = {}

    def get_creature_definition(self, owner: Owner, actor: str = "") -> Creature:
        """Return the definition of `owner`. Summons with the same name may differ, so `actor` selects one."""
        if owner.side == "summoned":
            same_name_summons = {
                name: definition
                for name, definition in self._summons.items()
                if name.rpartition("+")[0] == owner.name
            }
            return (
                same_name_summons.get(actor)
                or next(iter(same_name_summons.values()), None)
                or self._library.monsters[owner.name]
            )
        entries_by_side = {"party": self._scenario.party, "foes": self._foes}
        creature: Creature = entries_by_side.get(owner.side, self._library.monsters)[owner.name]
        return creature

    def get_creature_tooltip(self, state: CreatureSnapshot) -> TooltipRef:
        owner = Owner("summoned" if state["name"] in self._summons else state["side"], state["entry"])
        creature, name = (
            self.get_creature_definition(owner, state["name"]),
            self._names.get_creature_name(owner.name),
        )
        return self._register_tooltip(owner, name, "", creature, self._describer.describe_creature(creature))

    def get_aura_tooltip(self, name: str) -> TooltipRef:
        """Return the tooltip of an aura, or of a monster form, which the log reports as an aura."""
        display_name = self._names.get_name(name, "auras", "creatures")
        if name not in self._scenario.in_play["auras"]:
            form = self._library.monsters[name]
            return self._register_tooltip(
                ("form", name),
                display_name,
                format_message("describe.form"),
                form,
                self._describer.describe_actions(form),
            )
        aura = self._library.auras[name]
        return self._register_tooltip(
            ("aura", name),
            display_name,
            format_message("terms.origin.aura"),
            aura,
            self._describer.describe_aura(aura),
        )

    def get_terrain_tooltip(self, name: str) -> TooltipRef:
        terrain, display_name = self._library.terrain[name], self._names.get_name(name, "terrain")
        kind = format_message("terms.origin.terrain")
        return self._register_tooltip(
            ("terrain", name), display_name, kind, terrain, self._describer.describe_terrain(terrain)
        )

    def get_item_tooltip(self, name: str) -> TooltipRef:
        """Return the tooltip of an item, weapon or gear that is transferred or equipped, not used."""
        library, display_name = self._library, self._names.get_item_name(name)
        if name in library.gear:
            gear = library.gear[name]
            return self._register_tooltip(
                ("gear", name), display_name, "", gear, self._describer.describe_gear(gear)
            )
        origin, ability = (
            ("item", library.items[name]) if name in library.items else ("attack", library.weapons[name])
        )
        return self._register_tooltip(
            ("item", name), display_name, "", ability, self._describe_with_dependencies(ability, origin)
        )

    def get_reaction_trigger(self, reaction: AbilityInfo, actor: str) -> str | None:
        ability = self._find_ability(reaction, actor)
        return ability.when if ability else None

    def get_ability_tooltip(self, ability_ref: AbilityInfo, actor: str) -> TooltipRef | None:
        """Return the tooltip of an ability, or None for a built-in action such as `give`.

        An aura tick or a terrain trigger gets the tooltip of the aura or terrain.
        """
        if ability_ref.origin == "terrain":
            return self.get_terrain_tooltip(ability_ref.name)
        if ability_ref.origin == "aura" and not ability_ref.reaction:
            return self.get_aura_tooltip(ability_ref.name)
        if (ability := self._find_ability(ability_ref, actor)) is None:
            return None
        is_monster_attack = ability_ref.name == "attack" and ability_ref.origin == "attack"
        sentences = self._describe_with_dependencies(
            ability, "action" if is_monster_attack else ability_ref.origin
        )
        name, kind = (
            format_ability_name(ability_ref, self._names),
            format_message(f"terms.origin.{ability_ref.origin}"),
        )
        return self._register_tooltip(ability_ref[:3], name, "" if kind == name else kind, ability, sentences)

    def _find_ability(self, ability_ref: AbilityInfo, actor: str) -> Ability | None:
        """Return the definition of the ability that `actor` used, or None for a built-in action."""
        library = self._library
        if ability_ref.origin in _LIBRARY_KIND_BY_ORIGIN:
            ability: Ability = getattr(library, _LIBRARY_KIND_BY_ORIGIN[ability_ref.origin])[ability_ref.name]
            return ability
        if ability_ref.origin == "aura":
            return library.auras[ability_ref.owner.name].reactions[ability_ref.name]
        match ability_ref.origin, self.get_creature_definition(ability_ref.owner, actor):
            case "attack", Monster(attack=attack):
                return attack
            case "action", Monster(actions=actions):
                return actions.get(ability_ref.name)
            case "attack", _:
                return library.weapons[ability_ref.name]
            case "unarmed", Hero(unarmed=unarmed):
                return unarmed or _DEFAULT_UNARMED
        return None

    def _describe_with_dependencies(self, ability: Ability, origin: str) -> Iterator[str]:
        """Yield the description of `ability`, then a sentence for each of its auras and terrains."""
        yield from self._describer.describe_ability(ability, origin)
        dependencies: dict[str, Iterable[str]] = {}
        for effect in (
            variant_effect
            for variant in iter_ability_variants(ability)
            for variant_effect in variant.all_effects
        ):
            if isinstance(effect, fx.GiveAura):
                aura = self._library.auras[effect.aura]
                dependencies[self._names.get_name(effect.aura, "auras")] = self._describer.describe_aura(aura)
            elif isinstance(effect, fx.Lay):
                terrain = self._library.terrain[effect.terrain]
                dependencies[self._names.get_name(effect.terrain, "terrain")] = (
                    self._describer.describe_terrain(terrain)
                )
        for name, sentences in dependencies.items():
            yield format_message(
                "describe.named", name=name, text="; ".join(sentences) or format_message("describe.inert")
            )

    def _register_tooltip(
        self, key: tuple[Any, ...], name: str, kind: str, definition: Definition, sentences: Iterable[str]
    ) -> TooltipRef:
        """Add the tooltip if it is new, and return its reference. `key[1]` is the definition's key."""
        cache_key = (key, id(definition))
        if cache_key not in self._refs:
            self._refs[cache_key] = (name, len(self.tooltips))
            lines = list(filter(None, sentences)) or [format_message("describe.inert")]
            notes = filter(None, (self._format_source(key, definition), get_note(definition)))
            self.tooltips.append({"title": name, "kind": kind, "lines": lines, "note": " · ".join(notes)})
        return self._refs[cache_key]

    def _format_source(self, key: tuple[Any, ...], definition: Definition) -> str:
        """Return the source label, flagged if `definition` or the monster that owns it was altered."""
        if not definition.source:
            return ""
        related_names = (key[1], key[0].name) if key[2:] == ("action",) else (key[1],)
        source = format_message(f"terms.source.{definition.source}")
        is_altered = any(path.endswith(f".{name}") for path in self._altered for name in related_names)
        return format_message("describe.altered", source=source) if is_altered else source


def format_ability_name(ability_ref: AbilityInfo, names: DisplayNames) -> str:
    return names.get_ability_name(ability_ref.name, ability_ref.origin)
