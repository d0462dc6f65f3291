"""Scripts evaluate the conditions that they can read, so content that never applies changes no row."""

import random

import pytest

from sim.compiler import compile_scenario
from sim.compiler.roles import infer_aim
from sim.content import load
from sim.content.bundled import list_bundled_scenarios
from sim.runner.chunk import run_chunk
from tests.oracle.scenario_generator import ScenarioGenerator
from tests.oracle.terrain_generator import TerrainScenarioGenerator
from tests.scenario_builder import run_board

# Conditions that no walk or damage can make true.
STABLE_FALSE_CONDITIONS = ["phase >= 900", "day > 9000", "count('absent') > 0", "level * 2 + phase < 0"]
FALSE_CONDITIONS = [
    *STABLE_FALSE_CONDITIONS,
    "enemies_within(3) > 70",
    "sp < 0 or allies > 70",
    "threat < -99",
]


def play_rows(scenario, row_count):
    return run_chunk(compile_scenario(scenario), 1, 0, row_count).rows.tolist()


def get_first_ability(techniques, board="Ax", x="", policy="[{role: damage}]", **sections):
    log = run_board(
        board,
        A=f"weapon: club, techniques: [first, second], policy: {policy}",
        x=f"hp: 30, {x}",
        techniques=techniques,
        **sections,
    )
    return log.get_values("act", "ability", actor="A")[0]


@pytest.mark.parametrize("policy", ["[{role: damage}]", "balanced", "casual"])
@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("damage: 3, effects: [{damage: 5, if: phase >= 6}]", "first"),
        ("damage: 3, effects: [{damage: 5, if: phase < 6}]", "second"),
        ("damage: 3, effects: [{damage: 5, if: target.tagged('undead')}]", "second"),
        ("damage: 3, effects: [{damage: 5, if: not target.tagged('undead')}]", "first"),
        ("damage: 9 if phase < 6 else 3", "second"),
        ("damage: 3 if phase else 9", "first"),
        ("damage: 3 + 2 * count('undead')", "second"),
    ],
)
def test_role_order_follows_current_power(fields, expected, policy):
    techniques = f"first: {{aspect: mana, damage: 4}}, second: {{aspect: mana, {fields}}}"
    assert get_first_ability(techniques, x="tags: [undead]", policy=policy) == expected


@pytest.mark.parametrize(("condition", "expected"), [("phase < 6", "second"), ("phase >= 6", "club")])
def test_conditional_effect_gives_role_only_while_it_holds(condition, expected):
    techniques = "first: {aspect: mana, heal: 1},"
    techniques += f" second: {{aspect: mana, damage: 1, effects: [{{push: 1, if: {condition}}}]}}"
    assert get_first_ability(techniques, policy="[{role: debuff}, attack]") == expected


@pytest.mark.parametrize(
    ("condition", "damage"),
    [
        ("phase >= 6", 2),
        ("phase < 6", 8),
        ("count('kin') == 1", 8),
        ("hp - 1 > enemies * 20", 2),
        ("distance == 1", 8),
    ],
)
def test_damage_estimate_evaluates_bonus_condition(condition, damage):
    log = run_board(
        "A..x",
        A=f"weapon: club, bonuses: [{{if: {condition}, all_damage: 6}}],"
        f" policy: [{{do: attack, if: ability.damage == {damage}}}]",
        x="tags: [kin]",
    )
    assert log.get_values("damage", "amount") == [damage]


def test_late_bonus_changes_only_battles_that_last_until_it():
    gear = {"gear.late_rage": {"bonuses": [{"if": "phase >= 6", "all_damage": 5}]}}
    scenario = load("goblin-ambush").set(gear, allow_unused=True)
    phase_column = compile_scenario(scenario).columns.index("phases")
    before, after = (
        play_rows(scenario, 300),
        play_rows(scenario.set({"party.sarmik.gear": ["late_rage"]}), 300),
    )
    early_pairs = [(old, new) for old, new in zip(before, after, strict=True) if old[phase_column] < 6]
    assert len(early_pairs) > 50
    assert all(old == new for old, new in early_pairs)
    assert before != after


class DeadContentGenerator:
    """Generates overrides that add content whose conditions are never true."""

    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def generate_bonus(self):
        fields = [
            {"all_damage": 5},
            {"damage": -3},
            {"pierce": 4},
            {"healing": 9},
            {"defence": {"physical": 5}},
        ]
        fields += [{"resist": {"fire": -4}}, {"immune": ["damage"]}, {"immune": ["targeting", "compel"]}]
        return self.pick(fields) | {"if": self.pick(FALSE_CONDITIONS)}

    def generate_effect(self, is_harmful):
        harmful = [{"damage": 9}, {"damage": "d6", "element": "fire"}, {"drain": 4}, {"push": 2}]
        harmful += [{"damage": 3, "area": {"radius": 2}}, {"change": "speed", "by": -2}]
        helpful = [{"heal": 9}, {"temp_hp": 5}, {"restore": 3}]
        return self.pick(harmful if is_harmful else helpful) | {"if": self.pick(STABLE_FALSE_CONDITIONS)}

    def generate_reaction(self):
        trigger = self.pick(["hit", "damage", "attack", "out", "death", "leave"])
        return {"when": trigger, "damage": 5, "range": 2, "only": self.pick(STABLE_FALSE_CONDITIONS)}

    def generate_line(self):
        action = self.pick([{"do": "end"}, {"do": "retreat"}, {"role": "damage"}, {"do": "unarmed"}])
        return action | {"if": self.pick(FALSE_CONDITIONS)}

    def generate_overrides(self, scenario):
        library, in_play = scenario.library, scenario.in_play
        overrides = {"monsters.unused": {"hp": 5, "tags": ["absent"]}, "auras.unused": {"miss": 50}}

        def append_item(path, item):
            overrides[path] = [*(scenario.get(path) or []), item]

        for kind in ("monsters", "weapons", "gear", "auras"):
            for name in in_play[kind]:
                append_item(f"{kind}.{name}.bonuses", self.generate_bonus())
        for name in scenario.party:
            append_item(f"party.{name}.bonuses", self.generate_bonus())
        for kind in ("weapons", "techniques", "mysteries", "items"):
            for name in in_play[kind]:
                ability = getattr(library, kind)[name]
                aim = infer_aim(ability, library.auras)
                is_copy = any(effect.key == "copy" for effect in ability.all_effects)
                if aim in ("enemy", "ally") and ability.all_effects and not is_copy:
                    append_item(f"{kind}.{name}.effects", self.generate_effect(aim == "enemy"))
        for name in in_play["monsters"]:
            overrides[f"monsters.{name}.actions.never"] = self.generate_reaction()
        for name in in_play["auras"]:
            aura = library.auras[name]
            # A reaction would change the default of `spent_on`.
            if aura.spent_on or not aura.charges:
                overrides[f"auras.{name}.reactions.never_{name}"] = self.generate_reaction()
        # Heroes who share a turn alternate by line number, so a line goes first only if it shifts all.
        has_one_policy = len({str(hero.policy) for hero in scenario.party.values()}) == 1
        for name in in_play["policies"]:
            lines = scenario.get(f"policies.{name}.lines")
            index = 0 if has_one_policy else len(lines)
            overrides[f"policies.{name}.lines"] = [*lines[:index], self.generate_line(), *lines[index:]]
        return overrides


def assert_dead_content_changes_no_row(scenario, seed, row_count):
    overrides = DeadContentGenerator(seed).generate_overrides(scenario)
    assert len(overrides) > 4
    assert play_rows(scenario.set(overrides, allow_unused=True), row_count) == play_rows(scenario, row_count)


@pytest.mark.slow
@pytest.mark.parametrize("name", list_bundled_scenarios())
def test_dead_content_changes_no_row_of_bundled_scenario(name):
    scenario = load(name)
    assert_dead_content_changes_no_row(scenario, name, 10 if scenario.campaign else 100)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_dead_content_changes_no_row_of_generated_scenario(seed):
    generator_type = ScenarioGenerator if seed % 4 else TerrainScenarioGenerator
    scenario = load(generator_type(random.Random(seed)).generate_scenario())
    assert_dead_content_changes_no_row(scenario.with_policy("balanced") if seed % 2 else scenario, seed, 30)
