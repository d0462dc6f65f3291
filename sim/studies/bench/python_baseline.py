"""A small battle in pure Python: the baseline that `bench` compares the engine with.

The battle is hard-coded, so it runs much faster than a general simulator in Python would.
"""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

# The same battle as an engine scenario: an archer against two goblins in a corridor one cell wide.
CORRIDOR_SCENARIO = {
    "name": "baseline",
    "map": "H.....MM",
    "weapons": {"bow": {"damage": "d4", "range": 7}},
    "party": {"hero": {"hp": 8, "weapon": "bow", "policy": ["attack"]}},
    "foes": {"goblin": {"count": 2, "hp": 7, "speed": 2, "attack": {"damage": "d4"}}},
}


@dataclass(eq=False)
class Combatant:
    hp: int
    cell: int
    speed: int
    attack_range: int


class BattleRow(NamedTuple):
    win: bool
    phases: int
    turns: int
    hp: int  # the hero's remaining HP


def simulate_battles(seed: int, battle_count: int) -> list[BattleRow]:
    rng = Random(seed)
    return [_simulate_battle(rng) for _ in range(battle_count)]


def _simulate_battle(rng: Random) -> BattleRow:
    """Simulate one hero against two goblins in a corridor until one side is out."""
    hero = Combatant(hp=8, cell=0, speed=3, attack_range=7)
    goblins = [Combatant(hp=7, cell=cell, speed=2, attack_range=1) for cell in (6, 7)]
    turn_order = sorted([hero, *goblins], key=lambda _: -rng.randint(1, 6))  # stable: rulings R4, R5
    phases = turns = 0
    while True:
        phases += 1
        for combatant in turn_order:
            if combatant.hp == 0:
                continue
            turns += 1
            if combatant is hero:
                _resolve_attack(rng, hero, goblins[0])
                goblins = [goblin for goblin in goblins if goblin.hp > 0]
            else:
                blocker = hero if combatant is goblins[0] else goblins[0]
                combatant.cell = max(combatant.cell - combatant.speed, blocker.cell + 1)
                _resolve_attack(rng, combatant, hero)
            if hero.hp == 0 or not goblins:
                return BattleRow(hero.hp > 0, phases, turns, hero.hp)


def _resolve_attack(rng: Random, attacker: Combatant, target: Combatant) -> None:
    if abs(attacker.cell - target.cell) <= attacker.attack_range:
        target.hp = max(0, target.hp - rng.randint(1, 4))
