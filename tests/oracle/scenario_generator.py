"""Generates small random scenarios that cover every ruling, effect and kind of creature."""

from tests.oracle.generator_extensions import ScenarioExtender

ELEMENTS = ["physical"] * 4 + ["fire", "air", "earth", "water", "light", "dark", "sound", "force", "pure"]
ASPECTS = ["mana", "life", "time", "soul"]
TARGETING_MODES = ["nearest", "weakest", "strongest", "random"]
DICE_EXPRESSIONS = ["d4", "d6-2", "2d3+level", "1/2/Т/Л", "2d4kh1", "3к6kl2-1", "3d3dl1", "2d2!", "d%//20"]
AMOUNTS = [1, 2, 4, *DICE_EXPRESSIONS, "5 - distance", "1 + count('kin')", "last + 1"]
CONDITIONS = ["target.hp <= 6", "self.wounds > 0", "phase > 1", "target.distance > 1", "target.tagged('kin')"]
RULINGS = {
    **{
        "reserve_cap": [0, 4],
        "reserve_lasts": ["day", "battle"],
        "unarmed_ap": [1, 2, 4],
        "equip_ap": [1, 2],
    },
    **{
        "equip_sp": [0, 3],
        "give_ap": [2],
        "mystery_cap": [2, 3],
        "mysteries_max": [2],
        "uses_per_win": [0, 2],
    },
    **{"monster_ties": ["before"], "monster_initiative": ["group"], "failed_roll": ["attack"]},
    **{"diagonals": ["free", "none"], "target_ties": ["first"], "hidden_stats": [True]},
    **{"cell_ties": ["top_right", "bottom_left", "bottom_right", "random"], "push_ties": ["column"]},
    **{"new_use": ["tomorrow"], "unlock_every": [1, 2], "move_after_acting": [True]},
}
NAMES = {
    "auras": ["glow", "rot", "mist"],
    "monsters": ["rat", "wolf"],
    "weapons": ["club", "bow"],
    "gear": ["mail", "ring"],
    "techniques": ["bolt", "jab", "wail"],
    "mysteries": ["smite", "call", "mimic"],
    "items": ["potion", "bomb"],
    "tricks": ["trip", "hum"],
}
ITEM_NAMES = NAMES["weapons"] + NAMES["gear"] + NAMES["items"]
ABILITIES = [name for kind in ("techniques", "mysteries", "items", "tricks") for name in NAMES[kind]]


class ScenarioGenerator:
    def __init__(self, rng):
        self.pick, self.randint, self.sample = rng.choice, rng.randint, rng.sample
        self.forms = [
            {"transform": name} | self.sample_fields(60, bonus=self.generate_bonus())
            for name in NAMES["monsters"]
        ]

    def sample_fields(self, percent, **fields):
        """Return a dict that includes each of `fields` independently, with probability `percent`."""
        return {key: value for key, value in fields.items() if self.randint(1, 100) > 100 - percent}

    def sample_subset(self, options, max_count=2):
        return self.sample(options, self.randint(0, min(max_count, len(options))))

    def pick_name(self, kind):
        return self.pick(NAMES[kind])

    def generate_bonus(self):
        stats = {name: self.randint(-2, 3) for name in ("hp", "mp", "sp", "speed", "body", "damage", "range")}
        return self.sample_fields(20, **stats, pierce=1) | self.sample_fields(
            40, **self.generate_mitigation(-1)
        )

    def generate_mitigation(self, min_defence):
        return {
            "defence": {
                name: self.randint(min_defence, 2) for name in self.sample_subset(["physical", *ASPECTS], 4)
            },
            "resist": {name: self.randint(-2, 2) for name in self.sample_subset(ELEMENTS[4:-1], 3)},
        }

    def generate_area(self):
        area = {"around": self.pick(["target", "self", "line"]), "radius": self.randint(1, 3)}
        if (area["around"], area["radius"]) == ("line", 3):
            area["around"] = "ray"
        return area | self.sample_fields(
            20, hits=self.pick(["all", "allies", "enemies"]), most=2, spares_target=True
        )

    def generate_check(self):
        return {"stat": "body", "difficulty": self.randint(2, 6), "by": self.pick(["user", "target"])}

    def generate_pool_effect(self):
        amount, pool = self.pick(AMOUNTS), self.pick(["hp", "mp", "sp", "ap", "reserve", "temp_hp"])
        return self.pick(
            [{"damage": amount, "element": self.pick(ELEMENTS)}] * 3
            + [
                {"heal": amount},
                {"temp_hp": 2},
                {"restore": 1, "resource": pool},
                {"drain": amount, "resource": pool},
            ]
        )

    def generate_effect(self, allow_strike):
        others = [
            *[{"aura": self.pick_name("auras")} | self.sample_fields(25, stacks=2, turns=self.randint(1, 2))]
            * 3,
            {"dispel": self.pick(["any", "boon", "bane", "rot"])},
            {"push": self.randint(1, 3), "toward": self.pick([False, True])},
            self.pick([{"teleport": "swap"}, {"teleport": self.pick(["beside", "away"]), "within": 2}]),
            {"summon": self.pick_name("monsters"), "turns": self.randint(1, 2)}
            | self.sample_fields(30, within="3 * level - 3", waits=True),
            self.pick(self.forms) | self.sample_fields(60, turns=2),
            *[{"revert": True}, {"gain": self.pick(ITEM_NAMES)}, {"roll": "d4"}],
        ]
        if allow_strike:
            strike = {"strike": self.pick(["weapon", "weapon", "itself", "command"])}
            others += [strike | self.sample_fields(30, extra=1, times=2, pierce=True)] * 2
        effect = self.pick([self.generate_pool_effect(), self.pick(others)])
        if not effect.keys() & {"summon", "roll", "teleport", "push"}:
            effect |= self.sample_fields(15, **self.pick([{"to": "self"}, {"area": self.generate_area()}]))
        return effect | self.sample_fields(
            6, chance=60, check=self.generate_check(), **{"if": self.pick(CONDITIONS)}
        )

    def generate_ability(self, allow_strike=True):
        ability = {"effects": [self.generate_effect(allow_strike) for _ in range(self.randint(1, 2))]}
        ability |= self.sample_fields(60, range=self.pick([2, 3, 5, "2-4"]))
        ability |= self.sample_fields(10, area=self.generate_area(), check=self.generate_check(), chance=70)
        ability |= self.sample_fields(6, once=self.pick(["phase", "battle"]), only=self.pick(CONDITIONS))
        targeting = self.sample_fields(
            10, targets=2, target=self.pick(["enemy", "ally", "other"]), targeting=self.pick(TARGETING_MODES)
        )
        return ability | self.pick([targeting] * 9 + [{"target": "self"}])

    def generate_reaction(self):
        return self.generate_ability() | {
            "when": self.pick(["hit", "physical_hit", "attack", "out", "death"])
        }

    def generate_special_ability(self):
        """Return any ability other than a basic attack."""
        copy = {"effects": [{"copy": self.pick(["phase", "suffered"])}]}
        revive = {"range": 3, "effects": [{"revive": self.randint(1, 4)}]}
        fallback = self.generate_ability() | {"otherwise": self.generate_attack()}
        return self.pick([self.generate_ability()] * 7 + [copy, revive, fallback])

    def generate_attack(self):
        attack = {"damage": self.pick(AMOUNTS[:-2]), "element": self.pick(ELEMENTS)}
        return (
            attack
            | self.sample_fields(30, range=self.pick([2, 4, "2-3"]))
            | self.sample_fields(12, effects=[self.generate_effect(False)])
        )

    def generate_cost(self):
        return {"aspect": self.pick(ASPECTS), "cost": self.pick([1, 2, 3, 4, "level"])}

    def generate_aura(self, name):
        forbidden_action = self.pick(["move", "attack", "magic", "technique", "mystery", "item", "turn"])
        aura = (
            self.sample_fields(60, bonus=self.generate_bonus(), turns=self.randint(1, 3))
            | self.sample_fields(
                30,
                each_turn=[self.generate_pool_effect()],
                stacks=self.pick([True, 2]),
                charges=self.randint(1, 2),
            )
            | self.sample_fields(
                15, upkeep=1, shake_off=self.randint(1, 4), forbids=[forbidden_action], miss=50, maximise=True
            )
            | self.sample_fields(15, immune=[self.pick(["fire", "physical", "push", "auras", "rot"])])
            | self.sample_fields(20, reactions={f"answer_{name}": self.generate_reaction()})
        )
        for effect in aura.get("reactions", {}).get(f"answer_{name}", {}).get("effects", []):
            if "level" in str(effect.get("within")):  # An aura is compiled once, for owners of any level.
                effect["within"] = 2
        if aura.get("bonus", {}).get("defence"):
            aura |= self.sample_fields(
                50, shared=self.sample_fields(50, within=2, only="target.tagged('kin')")
            )
        return aura

    def generate_creature(self, hp_range):
        stats = {
            "hp": self.randint(*hp_range),
            "mp": self.randint(0, 8),
            "speed": self.pick([3, 3, 2, 4, 6, 1, 0]),
        }
        stats |= self.sample_fields(
            40, **self.generate_mitigation(0), sp=self.randint(1, 5), body=2, agility=3, level=2, tags=["kin"]
        )
        stats |= self.sample_fields(15, hp=f"{self.pick(['d6', '3d4dh1', 'd4!+level'])}+{hp_range[0]}")
        stats |= self.sample_fields(12, auras=[self.pick_name("auras")], max_loss=3, immune=["fire", "push"])
        return stats | self.sample_fields(8, size=self.pick([[2, 2], [2, 1]]))

    def generate_monster(self):
        actions = {"bite": {"roll": "1-6"}, "howl": {"roll": [15, 20]}}
        actions = {
            name: band | self.generate_special_ability() | self.pick([{}, self.generate_cost()])
            for name, band in actions.items()
        }
        actions |= self.sample_fields(
            20, flinch=self.generate_reaction(), hop={"roll": "7-9", "effects": [{"again": True}]}
        )
        return (
            self.generate_creature((2, 9))
            | {"actions": actions, "targeting": self.pick(TARGETING_MODES)}
            | self.sample_fields(95, attack=self.generate_attack())
        )

    def generate_policy_line(self, action):
        line = {"do": action}
        if action in ("equip", "unequip", "give", "take"):
            line["item"] = self.pick(ITEM_NAMES[:4] if "equip" in action else ITEM_NAMES)
        if action in ("equip", "unequip", "retreat", "end"):
            return line | {"if": f"phase == {self.randint(1, 4)}"}
        return line | self.sample_fields(
            20, target=self.pick(TARGETING_MODES), **{"if": self.pick(CONDITIONS)}
        )

    def generate_hero(self):
        verbs = ["unarmed", "retreat", "equip", "unequip", "give", "take", "end"]
        lines = [self.generate_policy_line(action) for action in self.sample(ABILITIES + verbs, 10)]
        mysteries = self.sample(NAMES["mysteries"], 3)
        return self.generate_creature((6, 20)) | {
            "archetype": self.pick(["none", "mage", "trickster", "fighter", "medium"]),
            **self.sample_fields(85, weapon=self.pick_name("weapons"), tricks=NAMES["tricks"]),
            **self.sample_fields(
                25, give_range=2, reserve=self.randint(1, 14), initiative=4, summons=["wolf"]
            ),
            "gear": self.sample_subset(NAMES["gear"]),
            "inventory": {name: self.randint(1, 2) for name in self.sample_subset(ITEM_NAMES, 4)},
            "techniques": self.sample_subset(NAMES["techniques"]),
            "mysteries": {name: self.randint(1, 2) for name in mysteries[:2]},
            "unlocks": mysteries[2:],
            "growth": self.pick(["spread", "focus", "most_used", mysteries[1:]]),
            "policy": self.pick([[*lines, "attack", "unarmed", "approach"]] * 4 + ["balanced", "naive"]),
        }

    def generate_encounter(self):
        """Return an encounter. The two rows at each end have no walls, so that every creature fits."""
        middle = ["".join(self.pick("..#") for _ in range(8)) for _ in range(self.randint(0, 2))]
        rows = ["H..H..H.", "........", *middle, "M..M..M.", "........"]
        smart_monster = {
            "base": "wolf",
            "policy": [self.generate_policy_line("howl"), self.generate_policy_line("bite"), "attack"],
        }
        foes = {"rat": {"count": self.randint(1, 3)}} | self.sample_fields(
            30, wolf={}, chief=smart_monster, rival={"kind": "hero", **self.generate_hero()}
        )
        return {"map": "\n".join(rows), "foes": foes}

    def generate_definitions(self):
        """Return the library sections. Every ability has a cost, so that no policy loops forever."""

        def generate_ap_cost():
            return {"cost": self.randint(2, 3)} | self.sample_fields(20, combat_action=True)

        def generate_equipment_grants():
            return self.sample_fields(
                50, bonus=self.generate_bonus(), techniques=[self.pick_name("techniques")]
            )

        # An aura that several heroes give at the same time.
        tick = {self.pick(["damage", "heal", "drain"]): self.pick([1, "level"])}
        drone = {"stacks": True, "upkeep": self.randint(1, 3), "each_turn": [tick]}
        hum = {
            "cost": 1,
            "once": "phase",
            "range": 8,
            "target": "enemy",
            "aura": "drone",
        }
        summon_learned = {"effects": [{"summon": "learnt", "turns": 2}]}
        copy_known = {"range": 4, "combat_action": True, "effects": [{"copy": "known"}]}
        return {
            "auras": {name: self.generate_aura(name) for name in NAMES["auras"]} | {"drone": drone},
            "monsters": {
                "rat": self.generate_monster() | {"tags": ["kin"], "size": 1},
                "wolf": self.generate_monster(),
            },
            "weapons": {
                name: self.generate_attack() | generate_equipment_grants() for name in NAMES["weapons"]
            },
            "gear": {
                "mail": {"slot": "chest", **generate_equipment_grants()},
                "ring": {"slot": "accessory", **generate_equipment_grants()},
            },
            "techniques": {
                "bolt": self.generate_special_ability()
                | self.generate_cost()
                | {"learn": self.randint(1, 5)},
                "jab": self.generate_ability() | {"aspect": "time", "cost": self.randint(2, 8)},
                "wail": self.pick([self.generate_special_ability(), self.generate_reaction()])
                | self.generate_cost(),
            },
            "mysteries": {
                "smite": self.generate_special_ability(),
                "call": summon_learned,
                "mimic": self.pick([copy_known, self.generate_special_ability()]),
            },
            "items": {name: self.generate_ability() | generate_ap_cost() for name in NAMES["items"]},
            "tricks": {
                "trip": self.generate_ability() | generate_ap_cost() | {"check": self.generate_check()},
                "hum": hum,
            },
        }

    def generate_reward(self):
        raises = self.sample_fields(
            30, hp=3, mp=2, sp=1, speed=1, body=1, defence={"physical": 1}, resist={"fire": 1}
        )
        return self.sample_fields(
            40,
            raises=raises | self.sample_fields(70, level=1),
            weapon=self.pick_name("weapons"),
            loot={self.pick(ITEM_NAMES): 1},
            techniques=self.sample_subset(NAMES["techniques"]),
            tricks=["trip"],
            opens=[self.pick(["next", *NAMES["mysteries"]])],
        )

    def add_advancement(self, scenario):
        """Return `scenario` with a ladder, and a Milestone that may be scheduled or already reached."""
        hero_reward = self.generate_reward() | {"gear": self.sample_subset(NAMES["gear"])}
        hero_reward |= {"auras": NAMES["auras"][:1]} if "tricks" in hero_reward else {}
        scenario = scenario | {
            "milestones": {"feat": self.generate_reward() | {"party": {"anna": hero_reward}}},
            "ladders": {"steps": {"hp": [*range(10, 34, 3)], "sp": [*range(10, 18)]}},
            "rules": scenario["rules"] | self.sample_fields(60, ladder="steps"),
        }
        for hero in scenario["party"].values():
            if hero["hp"] == 13:  # the ladder's total at level 2 needs its explicit spelling
                hero["hp"] = "(13)"
        if "campaign" in scenario:
            day = self.pick(scenario["campaign"]["days"])
            day.insert(self.randint(0, len(day)), "feat")
        return scenario | self.sample_fields(30, reached=["feat"])

    def generate_scenario(self):
        scenario = self.generate_base_scenario()
        return self.add_advancement(scenario) if self.randint(1, 2) == 2 else scenario

    def generate_base_scenario(self):
        rules = self.sample_fields(25, **{key: self.pick(values) for key, values in RULINGS.items()})
        party = {name: self.generate_hero() for name in ["anna", "boris", "Мира"][: self.randint(1, 3)]}
        scenario = self.generate_definitions() | {
            "rules": rules | {"max_phases": self.randint(3, 8)},
            "party": party,
        }
        if self.randint(1, 5) > 3:
            scenario = ScenarioExtender(self).extend_scenario(scenario)
        if self.randint(1, 3) < 3:
            return scenario | self.generate_encounter()
        event = {"wound": "d4", "rest": 3, "loot": {self.pick(ITEM_NAMES): 1}}
        return scenario | {
            "encounters": {"camp": self.generate_encounter(), "cave": self.generate_encounter()},
            "events": {
                "luck": dict([self.pick([*event.items()])]) | self.sample_fields(40, chance=50, who="random")
            },
            "campaign": {"days": [["camp", "luck", "cave"], ["cave"]], "repeat": 2}
            | self.sample_fields(70, on_defeat="continue"),
        }
