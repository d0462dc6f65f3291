"""Studies that vary the foes vary their parts too."""

import pytest

import sim
from sim.studies.reserve.hp_equivalent import _compute_hp_scale

HYDRA = sim.loads("""
map: H..M
weapons: {sword: {damage: d4+1}}
monsters:
  hydra: {hp: 60, speed: 2, attack: {damage: 1}, parts: {head: 3}}
  head: {hp: 4, vital: true, attack: {damage: d3}}
party: {hero: {hp: 25, weapon: sword}}
foes: {hydra: {}}
""")


@pytest.mark.slow
def test_sensitivity_varies_parts():
    result = sim.sensitivity(HYDRA, 300, rulings=False)
    heads = result.table.query("who == 'head'").set_index("what")
    assert set(heads.index) == {"hp", "speed", "defence.physical", "damage"}
    assert set(heads["side"]) == {"foes"}
    expected = sim.compare(HYDRA, vs={"monsters.head.hp": 5}, battles=300).difference.win
    assert heads.loc["hp", "gain"] == expected.value
    assert expected.high < 0
    assert "head: HP +1" in str(result)


def test_hp_scale_of_reserve_counts_parts():
    scaled = HYDRA.set({"foes.*.hp*": 1.1})  # rounding leaves the heads at 4
    assert _compute_hp_scale(scaled, HYDRA, 1.1) == pytest.approx((66 + 3 * 4) / (60 + 3 * 4))
