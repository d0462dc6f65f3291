"""Adds custom elements, tags, options, cooldowns, conditional bonuses and givers to a generated scenario."""

STATS = ["max_hp", "max_mp", "speed", "body", "damage", "range", "pierce", "physical_defence", "life_defence"]
CUSTOM_ELEMENTS = {"acid": {"defence": "life"}, "edge": {"defence": "physical"}, "void": {"defence": "none"}}
STATIC_CONDITIONS = ["self.wears('blade')", "not self.has('curse')", "self.tagged('kin') or self.has('glow')"]
HIT_CONDITIONS = [
    "blow.rolled",
    "not blow.rolled",
    "(blow.technique)",
    "blow.time or blow.mana",
    "blow.range >= 2",
]
HIT_CONDITIONS += ["distance == 1", "blow.basic and self.wounds > 0"]


class ScenarioExtender:
    def __init__(self, generator):
        self.generator = generator
        self.pick, self.randint, self.sample_fields = (
            generator.pick,
            generator.randint,
            generator.sample_fields,
        )

    def generate_conditional_bonus(self, *extra_conditions):
        defensive = self.generator.generate_mitigation(-1) | {"resist": {"acid": 1, "physical": -1}}
        defensive = self.pick([defensive, defensive, {"immune": [self.pick(["damage", "edge", "fire"])]}])
        offensive = {self.pick(["damage", "pierce", "all_damage", "healing"]): self.randint(1, 2)}
        static = self.pick(
            [{"speed": 1}, {"range": 1}, {"hp": 2}, {"immune": ["curse"]}, defensive, offensive]
        )
        bonus = self.pick(
            [
                static | {"if": self.pick(STATIC_CONDITIONS)},
                defensive | {"if": self.pick([*HIT_CONDITIONS, *extra_conditions, "attacker.tagged('kin')"])},
                offensive
                | {"if": self.pick([*HIT_CONDITIONS, *extra_conditions, "target.has_mine('curse')"])},
            ]
        )
        return bonus | self.sample_fields(20, per_level=True)

    def generate_bonuses(self, *extra_conditions):
        return self.sample_fields(
            40, bonuses=[self.generate_conditional_bonus(*extra_conditions) for _ in range(2)]
        )

    def generate_effect(self):
        hit = {"damage": self.pick([2, "d4", "1 + face // 8"]), "element": self.pick([*CUSTOM_ELEMENTS])}
        outcomes = [self.generator.generate_pool_effect(), [hit, {"aura": "rot"}], []]
        return self.pick(
            [
                hit,
                {"one_of": outcomes} | self.sample_fields(50, weights=[3, 2, 1]),
                {"change": self.pick(STATS), "by": self.pick([-2, -1, 1, 2])}
                | self.sample_fields(30, to="self"),
                {"set": self.pick(STATS), "value": f"({self.randint(0, 3)})"},
                {"compel": self.pick(["own", "spark"])},
                {"dispel": "curse"},
            ]
        )

    def extend_ability(self, ability):
        """Extend `ability` in place, unless it has no effects or copies another ability."""
        effects = ability.get("effects", [])
        if not effects or "copy" in effects[0]:
            return
        if self.randint(1, 2) == 1:
            effects.append(self.generate_effect())
        ability |= self.sample_fields(20, copyable=False) | (
            {} if "once" in ability else self.sample_fields(20, cooldown=1)
        )
        if "when" in ability:
            ability |= self.sample_fields(40, when="damage")
        elif self.randint(1, 4) == 1:
            options = {
                "one": {"effects": ability.pop("effects")},
                "two": {"effects": [self.generate_effect()]},
            }
            if ability.keys().isdisjoint(("once", "cooldown")):
                usage_limit = {"once": "battle"} if len(effects) % 2 else {"cooldown": 1}
                options = {name: option | usage_limit for name, option in options.items()}
            ability |= self.pick([{"choose": options}, {"use": ["spark", "mend"]}])

    def extend_scenario(self, scenario):
        scenario |= {"elements": CUSTOM_ELEMENTS, "tags": ["blade", "curse"]}
        abilities = [
            *scenario["techniques"].values(),
            *scenario["items"].values(),
            scenario["tricks"]["trip"],
        ]
        for monster in scenario["monsters"].values():
            abilities += monster["actions"].values()
        for ability in abilities:
            self.extend_ability(ability)
        scenario["techniques"]["spark"] = {
            "aspect": "mana",
            "cost": 9,
            "range": 3,
            "damage": "d4",
            "element": "acid",
        }
        scenario["techniques"]["mend"] = {"aspect": "soul", "cost": 1, "range": 2, "heal": 2}
        for creature in (*scenario["monsters"].values(), *scenario["party"].values()):
            creature |= self.generate_bonuses() | self.sample_fields(20, resist={"void": 1, "edge": -1})
        for equipment in (*scenario["weapons"].values(), *scenario["gear"].values()):
            equipment |= self.generate_bonuses() | self.sample_fields(50, tags=["blade"])
        for name in ("glow", "rot", "mist"):
            aura = scenario["auras"][name]
            aura |= self.generate_bonuses("giver.distance <= 2") | self.sample_fields(50, tags=["curse"])
            aura |= self.sample_fields(10, forbids=["intelligence"])
            if "reactions" not in aura and "charges" not in aura:
                reaction = {"when": self.pick(["hit", "damage"]), "target": "giver", "once": "phase"}
                reaction |= self.pick([{"heal": 1}, {"damage": "giver.level"}])
                aura |= self.sample_fields(50, reactions={f"echo_{name}": reaction})
        return scenario


def add_sight_and_action_immunities(generator, scenario):
    """Add `ignores_sight`, immunity to targeting and compulsion, and bonuses on pure damage to `scenario`."""
    monsters = scenario["monsters"].values()
    abilities = [*scenario["weapons"].values(), *scenario["techniques"].values()]
    abilities += [ability for monster in monsters for ability in monster["actions"].values()]
    for ability in abilities:
        ability |= generator.sample_fields(50, ignores_sight=True)
    conditions = ["phase % 2 == 0", "allies > 1", "distance > 1", "self.has('glow')", "attacker.wounds > 0"]
    auras = [scenario["auras"][name] for name in ("glow", "rot", "mist")]
    for owner in (*monsters, *scenario["party"].values(), *scenario["gear"].values(), *auras):
        bonuses = [
            {"if": generator.pick(conditions), "immune": [generator.pick(["targeting", "compel"])]},
            {"if": generator.pick(conditions), "resist": {"pure": generator.pick([-2, 1])}},
            {"if": "blow.pure", "all_damage": 1},
        ]
        owner["bonuses"] = [*owner.get("bonuses", []), generator.pick(bonuses)]
    return scenario
