"""Custom elements, and tags of creatures, auras and gear."""

import pytest

from sim.errors import InputError
from tests.effects.helpers import cast_ability
from tests.scenario_builder import build_scenario, run_board

ELEMENTS = "acid: {defence: life, aliases: [Кислота]}, edge: {defence: physical}, void: {defence: none}"
HIGH_DEFENCES = "defence: {physical: 1, mana: 4, life: 2, time: 4, soul: 4}"


@pytest.mark.parametrize(
    ("element", "foe", "expected_loss"),
    [
        ("acid", HIGH_DEFENCES, 3),
        ("Кислота", HIGH_DEFENCES, 3),
        ("edge", HIGH_DEFENCES, 4),
        ("void", HIGH_DEFENCES, 5),
        ("void", "resist: {void: 2, acid: 4}", 3),
        ("acid", "resist: {Кислота: -1}", 6),
        ("acid", "immune: [acid]", 0),
        ("edge", "immune: [physical]", 5),
        ("void", "immune: [damage]", 0),
    ],
)
def test_custom_element_respects_defence_resistance_and_immunity(element, foe, expected_loss):
    log = cast_ability("Ax", f"damage: 5, element: {element}", x=foe, elements=ELEMENTS)
    assert log.get_values("damage", "lost") == [expected_loss]


@pytest.mark.parametrize(
    ("element", "sp", "reaction_count"), [("acid", 8, 0), ("edge", 9, 1), ("void", 10, 0)]
)
def test_custom_element_defence_determines_physical_or_magic(element, sp, reaction_count):
    log = run_board(
        "Ax",
        A=f"archetype: trickster, {HIGH_DEFENCES}, auras: [spikes]",
        x=f"attack: {{damage: 5, element: {element}}}",
        auras="spikes: {reactions: {prick: {when: physical_hit, damage: 1}}}",
        elements=ELEMENTS,
        dice=[1],
    )
    assert (log["A"]["sp"], len(log.find_events("act", reaction=True))) == (sp, reaction_count)


def test_custom_element_is_marked_failed_against_hidden_immune_monster():
    log = run_board(
        "Ax",
        A="weapon: etcher, policy: [{do: attack, if: not ability.failed}]",
        x="immune: [acid]",
        weapons="etcher: {damage: 2, element: acid}",
        elements=ELEMENTS,
        rules="hidden_stats: true",
        phases=3,
    )
    assert log.get_values("damage", "lost") == [0]


def test_element_defence_affects_digest_and_can_be_overridden():
    scenario = build_scenario("Ax", x="attack: {damage: 1, element: acid}", elements=ELEMENTS)
    assert scenario.set({"elements.acid.defence": "soul"}).digest != scenario.digest
    assert scenario.set({"party.A.resist.acid": 2}).party["A"].resist == {"acid": 2}


def test_declared_tag_can_be_queried_when_unused():
    ability = "damage: \"1 + 2 * target.tagged('undead')\""
    with pytest.raises(InputError, match="no creature with the tag 'undead'"):
        cast_ability("Ax", ability)
    assert cast_ability("Ax", ability, tags="undead: {}")["x"]["hp"] == 9
    scenario = build_scenario("Ax", x="tags: [нежить]", tags="undead: {aliases: [нежить]}")
    assert scenario.encounters["battle"].foes["x"].tags == ("undead",)


AURAS = """hex: {tags: [curse], bonus: {speed: -1}, stacks: true}, jinx: {tags: [curse], miss: 10},
    chill: {bonus: {speed: -1}}"""
ALL_AURA_EFFECTS = "{aura: chill}, {aura: hex, stacks: 2}, {aura: jinx}"


def test_a_dispel_by_tag_ends_the_oldest_aura_with_it():
    log = cast_ability("Ax", f"effects: [{ALL_AURA_EFFECTS}, {{dispel: curse}}]", auras=AURAS)
    assert log["x"]["auras"] == {"chill": 1, "jinx": 1}


def test_tag_immunity_blocks_every_tagged_aura():
    assert cast_ability("Ax", f"effects: [{ALL_AURA_EFFECTS}]", x="immune: [curse]", auras=AURAS)["x"][
        "auras"
    ] == {"chill": 1}


def test_conditions_count_auras_by_their_tag():
    hit = "{damage: \"target.stacks('curse') + 4 * target.has('curse')\"}"
    log = cast_ability("Ax", f"effects: [{hit}, {ALL_AURA_EFFECTS}, {hit}]", auras=AURAS)
    assert log.get_values("damage", "amount") == [0, 7]


@pytest.mark.parametrize(("weapon", "amount"), [("longbow", 3), ("bow", 3), ("club", 1)])
def test_wears_matches_gear_by_name_or_tag(weapon, amount):
    log = cast_ability(
        "Ax",
        "damage: \"1 + 2 * self.wears('bow')\"",
        A=f"weapon: {weapon}, inventory: {{longbow: 1}}",
        weapons="longbow: {damage: 1, tags: [bow]}",
    )
    assert log.get_values("damage", "amount") == [amount]
