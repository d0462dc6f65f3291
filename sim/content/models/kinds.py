"""The definition kinds and the other top-level keys of a file."""

from sim.content.models.abilities import Ability, Aura, Gear, Technique, Weapon
from sim.content.models.campaigns import Event
from sim.content.models.creatures import Hero, Monster
from sim.content.models.custom_terms import DeclaredTag, OwnElement
from sim.content.models.fields import DISPLAY_FIELDS, Definition
from sim.content.models.milestones import Ladder, Milestone
from sim.content.models.policies import Policy
from sim.content.models.terrain import Terrain

FORMAT_VERSION = 1

MODEL_BY_KIND: dict[str, type[Definition]] = {
    "heroes": Hero,
    "monsters": Monster,
    "weapons": Weapon,
    "gear": Gear,
    "techniques": Technique,
    "mysteries": Ability,
    "items": Ability,
    "tricks": Ability,
    "auras": Aura,
    "policies": Policy,
    "events": Event,
    "milestones": Milestone,
    "ladders": Ladder,
    "elements": OwnElement,
    "tags": DeclaredTag,
    "terrain": Terrain,
}
KINDS = tuple(MODEL_BY_KIND)
SINGULAR_BY_KIND = {
    **{kind: kind.removesuffix("s") for kind in KINDS},
    **{"heroes": "hero", "gear": "piece of gear", "mysteries": "Mystery", "policies": "policy"},
    "tricks": "Trick",
    "milestones": "Milestone",
}
ABILITY_KINDS = ("techniques", "mysteries", "items", "tricks")
INVENTORY_KINDS = ("items", "weapons", "gear")

SIDES = ("party", "foes")
DEFAULT_ENCOUNTER_NAME = "battle"  # encounter name in a single-battle scenario
BATTLE_KEYS = ("map", "foes", "target")  # top-level in a single battle, otherwise per encounter
TOP_LEVEL_KEYS = (
    *("format", "name", *DISPLAY_FIELDS, "use", "rules", *KINDS, "party", "reached"),
    *(*BATTLE_KEYS, "encounters", "campaign"),
)

# The path of a definition or an entry: ("monsters", "bat"), ("encounters", "cave", "foes", "bat").
DefinitionKey = tuple[str, ...]
