"""The oracle's model of one creature, initialized from the scenario and updated only by events."""

import re
from collections import Counter
from dataclasses import dataclass
from math import inf

from tests.oracle.grid import get_footprint

DEFENCES = ("physical", "mana", "life", "time", "soul")
MAX_SPEED = 60
STAT_BY_LETTER = {"Л": "agility", "Т": "body", "Р": "mind", "И": "intuition", "L": "level"}


def is_static_bonus(bonus):
    """Return whether the condition of `bonus` uses only `wears`, `has` and `tagged` on its owner."""
    remainder = re.sub(
        r"(self\.)?(wears|has|tagged)\('[^']*'\)|\b(and|or|not)\b", "", bonus["condition"] or ""
    )
    return not remainder.strip("() ")


@dataclass
class ActiveAura:
    """An aura on a creature. `turns` is the remaining duration, or None if unknown."""

    definition: dict
    splits: list  # every possible distribution of the stacks among the givers
    stacks: int = 1
    turns: float | None = None
    form: dict | None = None


class Creature:
    """One creature's state. Attributes such as `at`, `whole`, `rides` and `worn` are named after log keys."""

    def __init__(self, scenario_data, name, side, stat_block, summoner=None, rolled_hp=1):
        self.scenario_data, self.name, self.side, self.stat_block, self.summoner = (
            scenario_data,
            name,
            side,
            stat_block,
            summoner,
        )
        self.is_hero = stat_block["kind"] == "hero"
        self.rolls_hp = isinstance(stat_block["hp"], str)
        self.base_hp = rolled_hp if self.rolls_hp else stat_block["hp"]
        self.size = tuple(stat_block["size"])
        self.loadout = list(filter(None, [stat_block.get("weapon"), *stat_block.get("gear", [])]))  # in order
        self.worn = Counter(self.loadout)
        self.whole, self.rides, self.joined = None, False, False
        self.carried = Counter(stat_block.get("inventory", {}))
        self.allowance = dict(stat_block.get("mysteries", {}))
        self.uses = dict(self.allowance)
        self.use_counts, self.points = Counter(), Counter()
        self.learnt, self.summons = set(), set(stat_block.get("summons", []))
        self.pools = {"reserve": min(stat_block.get("reserve", 0), scenario_data["rules"]["reserve_cap"])}
        self.reset_battle_state()
        self.refill_pools("hp", "mp", "sp")

    def reset_battle_state(self):
        """Reset all state that lasts for only one battle."""
        self.auras = self.build_innate_auras()
        self.changes, self.cooldowns = Counter(), {}
        self.pools |= {"temp_hp": 0, "ap": 0, "ca": 0}
        self.at, self.standing, self.next_ap, self.initiative = None, True, 0, None
        self.absent, self.surprised_in = False, None  # a Phase number
        self.turn_mind = None  # A transformation during a turn changes `mind` only from the next turn.

    def build_innate_auras(self):
        traits = {name: self.scenario_data["auras"][name] for name in self.stat_block["auras"]}
        return {
            name: ActiveAura(definition, [Counter([self])], 1, definition["turns"] or inf)
            for name, definition in traits.items()
            if set(self.stat_block["immune"]).isdisjoint([name, *definition["tags"]])
        }

    def refill_pools(self, *pools):
        self.pools |= {pool: self.get_stat(pool) for pool in pools}

    @property
    def base_stats(self):
        """The level and characteristics without bonuses, keyed by both name and letter."""
        return {
            key: self.stat_block[name] for letter, name in STAT_BY_LETTER.items() for key in (letter, name)
        }

    @property
    def cells(self):
        return get_footprint(self.at, self.size)

    @property
    def form(self):
        return next((aura.form for aura in self.auras.values() if aura.form), None)

    @property
    def active_stat_block(self):
        """The stat block that supplies the attack and the d20 table: the form's, while transformed."""
        return self.form or self.stat_block

    @property
    def mind(self):
        if self.turn_mind:
            return self.turn_mind
        if self.form:
            return "wild"
        return "hero" if self.is_hero else "smart" if self.stat_block["policy"] else "wild"

    @property
    def tags(self):
        return {*self.stat_block["tags"], *self.active_stat_block["tags"]}

    @property
    def basic_attack(self):
        if self.active_stat_block["kind"] == "monster":
            return self.active_stat_block["attack"]
        return next(
            (
                self.scenario_data["weapons"][name]
                for name in +self.worn
                if name in self.scenario_data["weapons"]
            ),
            None,
        )

    @property
    def triggers(self):
        """The `when` of every ability that the creature has or might have."""
        abilities = [*self.active_stat_block.get("actions", {}).values()]
        abilities += [
            reaction
            for aura in self.auras.values()
            for reaction in aura.definition.get("reactions", {}).values()
        ]
        if self.is_hero:
            abilities += self.scenario_data["techniques"].values()
            abilities += [self.scenario_data["tricks"][name] for name in self.stat_block["tricks"]]
        return {ability["when"] for ability in abilities}

    def get_equipment(self, name):
        return self.scenario_data["weapons"].get(name) or self.scenario_data["gear"].get(name)

    @property
    def equipment_techniques(self):
        return {technique for name in +self.worn for technique in self.get_equipment(name)["techniques"]}

    @property
    def techniques(self):
        return {*self.stat_block.get("techniques", []), *self.learnt, *self.equipment_techniques}

    @property
    def banks(self):
        return any(self.scenario_data["techniques"][name]["aspect"] == "time" for name in self.techniques)

    def list_bonuses(self, include_shared=True):
        """Return each bonus once for each item or stack. Shared auras count only with `include_shared`."""
        equipment_bonuses = [self.get_equipment(name)["bonus"] for name in self.worn.elements()]
        auras = [aura for aura in self.auras.values() if include_shared or not aura.definition.get("shared")]
        aura_bonuses = [aura.definition["bonus"] for aura in auras for _ in range(aura.stacks)]
        return [*filter(None, equipment_bonuses + aura_bonuses), *self.list_static_bonuses()]

    def list_conditional_bonuses(self):
        """Return (bonus, multiplier, source aura or None) for each conditional bonus."""
        sources = [
            (self.stat_block, 1, None),
            *((self.get_equipment(name), count, None) for name, count in (+self.worn).items()),
        ]
        sources += [(aura.definition, aura.stacks, aura) for aura in self.auras.values()]
        return [
            (bonus, multiplier * (self.stat_block["level"] if bonus["per_level"] else 1), aura)
            for source, multiplier, aura in sources
            for bonus in source.get("bonuses", [])
        ]

    def list_static_bonuses(self):
        functions = {"wears": self.is_wearing, "has": self.find_auras, "tagged": self.tags.__contains__}
        return [
            bonus
            for bonus, multiplier, _ in self.list_conditional_bonuses()
            if is_static_bonus(bonus)
            and eval((bonus["condition"] or "True").replace("self.", ""), {}, functions)
            for _ in range(multiplier)
        ]

    def is_wearing(self, name_or_tag):
        return any(name_or_tag in (name, *self.get_equipment(name)["tags"]) for name in +self.worn)

    def find_auras(self, name_or_tag):
        return [
            aura
            for name, aura in self.auras.items()
            if name_or_tag in (name, *aura.definition.get("tags", []))
        ]

    @staticmethod
    def clamp_stat(stat, value):
        if stat in ("max_hp", "max_mp", "max_sp", "speed", "pierce") or stat.endswith("_defence"):
            value = max(value, int(stat == "max_hp"))
        return min(value, MAX_SPEED) if stat == "speed" else value

    def compute_stat(self, stat):
        """Return `stat`, named as in a `change` effect, with bonuses and then the changes made by effects."""
        name = stat.removeprefix("max_").removesuffix("_defence")
        if stat.endswith("_defence"):
            total = sum(
                source["defence"].get(name, 0)
                for source in [self.stat_block, *self.list_bonuses(include_shared=False)]
            )
        else:
            total = self.base_hp if name == "hp" else self.stat_block.get(name, 0)
            total += sum(bonus.get(name, 0) for bonus in self.list_bonuses())
        return self.clamp_stat(stat, self.clamp_stat(stat, total) + self.changes[stat])

    def get_attack_bonus(self, name):
        """Return the `damage`, `range` or `pierce` bonus of the basic attack."""
        return self.compute_stat(name)

    def get_own_mitigation(self, kind, name):
        """Return a `defence` or `resist` value, as selected by `kind`, excluding shared auras."""
        if kind == "defence":
            return self.compute_stat(f"{name}_defence")
        return sum(
            source[kind].get(name, 0)
            for source in [self.stat_block, *self.list_bonuses(include_shared=False)]
        )

    def get_stat(self, name):
        """Return a pool's maximum, Speed, the level or a characteristic, including bonuses."""
        return self.compute_stat(f"max_{name}" if name in ("hp", "mp", "sp") else name)

    def collect_aura_field(self, field):
        return [item for aura in self.auras.values() for item in aura.definition.get(field, [])]

    def is_forbidden(self, action_type):
        return action_type in self.collect_aura_field("forbids")

    def is_immune(self, immunity_key):
        has_static_immunity = any(immunity_key in bonus["immune"] for bonus in self.list_static_bonuses())
        return (
            immunity_key in self.stat_block["immune"]
            or immunity_key in self.collect_aura_field("immune")
            or has_static_immunity
        )

    def build_expected_state(self):
        """Return the creature's state as the log must report it."""
        state = {
            "side": self.side,
            "standing": self.standing,
            "summoned": self.summoner is not None,
            **{"absent": self.absent, "joined": self.joined, "rides": self.rides},
            "part_of": self.whole and self.whole.name,
            "size": list(self.size),
            "level": self.stat_block["level"],
            "speed": self.get_stat("speed"),
            **{pool: self.pools[pool] for pool in ("hp", "mp", "sp", "temp_hp", "reserve")},
            **{f"max_{pool}": self.get_stat(pool) for pool in ("hp", "mp", "sp")},
            "defence": {name: max(0, self.get_own_mitigation("defence", name)) for name in DEFENCES},
            "changes": {stat: delta for stat, delta in self.changes.items() if delta},
            "auras": {name: aura.stacks for name, aura in self.auras.items()},
        }
        if self.standing:
            state |= {"at": list(self.at), "mind": self.mind}
        if self.is_hero:
            state |= {name: getattr(self, name) for name in ("banks", "uses", "allowance")}
            state |= {name: getattr(self, name) for name in ("techniques", "learnt", "summons")}
            state |= {"carried": dict(+self.carried), "worn": dict(+self.worn)}
        return state
