"""Extends generated scenarios with terrain, multi-part creatures, arrivals and `leave` reactions."""

from tests.oracle.scenario_generator import CONDITIONS, ScenarioGenerator

TERRAIN_MARKS = {"embers": "~", "snare": "^", "omen": "*"}


class TerrainScenarioGenerator(ScenarioGenerator):
    def generate_terrain_effect(self):
        options = {"radius": self.randint(1, 2), "phases": self.randint(1, 2), "beside": True, "to": "self"}
        return {"terrain": self.pick([*TERRAIN_MARKS])} | self.sample_fields(30, **options)

    def generate_effect(self, allow_strike):
        effect = (
            self.generate_terrain_effect()
            if self.randint(1, 5) == 1
            else super().generate_effect(allow_strike)
        )
        if "summon" in effect and self.randint(1, 3) == 1:
            # Limit their count, since they never expire.
            permanent_summon = self.pick(
                [{"summon": "whelp", "joins": True}, {"summon": "limb", "part": True}]
            )
            return permanent_summon | {"if": "allies < 6"}
        return effect

    def generate_reaction(self):
        return super().generate_reaction() | self.sample_fields(30, when="leave")

    def generate_terrain(self, mark):
        def generate_effects():
            others = [{"aura": self.pick_name("auras")}, {"push": 1, "chance": 50}]
            return [self.pick([self.generate_pool_effect()] * 4 + others)]

        triggers = self.sample(["on_enter", "each_turn", "on_end"], self.randint(1, 2))
        terrain = {"mark": mark, **{trigger: generate_effects() for trigger in triggers}}
        terrain |= self.sample_fields(80 if "on_end" in triggers else 20, phases=self.randint(1, 2))
        terrain |= self.sample_fields(30 * (triggers != ["on_end"]), single_use=True)
        target_filter = {"hits": self.pick(["enemies", "allies", "maker"]), "only": self.pick(CONDITIONS)}
        return terrain | self.sample_fields(20, **target_filter, hidden=True, lures=True)

    def generate_arrival_fields(self):
        timing = self.sample_fields(20, arrives=self.randint(2, 3)) or self.sample_fields(8, ambush=True)
        return timing | self.sample_fields(15, missing_hp=self.randint(1, 9), surprised=True)

    def generate_hero(self):
        return super().generate_hero() | self.generate_arrival_fields()

    def generate_encounter(self):
        encounter = super().generate_encounter()
        marks = [*"." * 12, *TERRAIN_MARKS.values()]
        encounter["map"] = "".join(
            self.pick(marks) if symbol == "." else symbol for symbol in encounter["map"]
        )
        leave_reaction = {"actions": {"nip": {"when": "leave", "damage": 1}}}
        encounter["foes"]["rat"] |= self.generate_arrival_fields() | self.pick([{}, leave_reaction])
        return encounter | {
            "foes": encounter["foes"] | self.sample_fields(50, hydra=self.generate_arrival_fields())
        }

    def generate_definitions(self):
        definitions = super().generate_definitions()
        regrow = {"when": "out", "chance": 50, "effects": [{"summon": "limb", "part": True}]}
        split = {"when": "out", "effects": [{"summon": "whelp", "joins": True}]}
        links = self.sample_fields(45, detached=True, vital=True, shares_wounds=self.pick([50, 100]))
        definitions["monsters"] |= {
            "whelp": {"hp": 2, "attack": self.generate_attack(), "actions": {}},
            "limb": {
                "hp": 2,
                "attack": self.generate_attack(),
                **links,
                "actions": self.sample_fields(50, regrow=regrow),
            },
            "hydra": self.generate_creature((5, 12))
            | {
                "attack": self.generate_attack(),
                "parts": {"limb": self.randint(1, 2)},
                "size": self.pick([1, [2, 1]]),
            }
            | {"actions": self.sample_fields(50, split=split)},
        }
        return definitions | {
            "terrain": {name: self.generate_terrain(mark) for name, mark in TERRAIN_MARKS.items()}
        }
