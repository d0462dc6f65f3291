"""Exactly solvable duels: one hero adjacent to one monster, with no room to walk.

The solver shares no code with the engine.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product

import sim

SPEED, PUNCH_AP, POTION_AP = 3, 3, 2


def enumerate_distribution(dice):
    """Return the (total, probability) pairs of `dice`, which is `(count, sides, bonus)`."""
    count, sides, bonus = dice
    totals = Counter(sum(faces) + bonus for faces in product(range(1, sides + 1), repeat=count))
    return [(total, frequency / sides**count) for total, frequency in totals.items()]


def format_dice(dice):
    return "{}d{}+{}".format(*dice)


@dataclass(frozen=True)
class Duel:
    """Parameters of a duel. `sword`, `nova` and `claw` are damage dice, as `(count, sides, bonus)`."""

    hp: int
    sword: tuple
    nova: tuple  # a Time technique
    nova_cost: int
    foe_hp: int
    claw: tuple
    potions: int = 0
    potion_heals: int = 1
    cap: int = 12

    def build_scenario(self):
        hero = {
            "hp": self.hp,
            "weapon": "sword",
            "techniques": ["nova"],
            "inventory": {"potion": self.potions},
        }
        return sim.load(
            {
                "map": "HM",
                "rules": {"reserve_cap": self.cap},
                "weapons": {"sword": {"damage": format_dice(self.sword)}},
                "techniques": {
                    "nova": {"aspect": "time", "cost": self.nova_cost, "damage": format_dice(self.nova)}
                },
                "items": {"potion": {"cost": POTION_AP, "target": "self", "heal": self.potion_heals}},
                "party": {"hero": hero},
                "foes": {"brute": {"hp": self.foe_hp, "attack": {"damage": format_dice(self.claw)}}},
            }
        )

    def compute_optimal_win_probability(self):
        """Return the hero's win probability under optimal play, by memoized expectimax.

        The claw always deals damage, so the recursion terminates.
        """

        @cache
        def solve_foe_turn(hp, foe_hp, reserve, potions):
            outcomes = (
                (hp - damage, probability) for damage, probability in enumerate_distribution(self.claw)
            )
            return sum(
                p * solve_hero_turn(remaining_hp, foe_hp, reserve, potions, SPEED, True)
                for remaining_hp, p in outcomes
                if remaining_hp > 0
            )

        @cache
        def solve_hero_turn(hp, foe_hp, reserve, potions, ap, ca):
            if foe_hp <= 0:
                return 1.0

            def solve_attack(dice, reserve, ap):
                return sum(
                    p * solve_hero_turn(hp, foe_hp - damage, reserve, potions, ap, False)
                    for damage, p in enumerate_distribution(dice)
                )

            options = [solve_foe_turn(hp, foe_hp, min(self.cap, reserve + ap), potions)]
            if ca:
                options += [solve_attack(self.sword, reserve, ap), solve_attack((0, 1, 1), reserve, ap)]
            if ca and reserve + ap >= self.nova_cost:
                from_reserve = min(reserve, self.nova_cost)
                options.append(
                    solve_attack(self.nova, reserve - from_reserve, ap - self.nova_cost + from_reserve)
                )
            if ap >= PUNCH_AP:
                options.append(solve_hero_turn(hp, foe_hp - 1, reserve, potions, ap - PUNCH_AP, ca))
            if potions and ap >= POTION_AP:
                healed = min(self.hp, hp + self.potion_heals)
                options.append(solve_hero_turn(healed, foe_hp, reserve, potions - 1, ap - POTION_AP, ca))
            return max(options)

        initial_state, hero_first_probability = (
            (self.hp, self.foe_hp, 0, self.potions),
            21 / 36,
        )  # R4: the hero wins a tie of initiative
        return hero_first_probability * solve_hero_turn(*initial_state, SPEED, True) + (
            1 - hero_first_probability
        ) * solve_foe_turn(*initial_state)


DUELS = {
    # The same battle as tests/cases/reserve-value.yaml.
    "reserve-value": Duel(hp=13, sword=(1, 4, 1), nova=(2, 4, 3), nova_cost=9, foe_hp=26, claw=(1, 4, 0)),
    "a gamble": Duel(hp=14, sword=(1, 2, 3), nova=(1, 12, 0), nova_cost=5, foe_hp=24, claw=(1, 6, 0)),
    "a long wait": Duel(hp=20, sword=(1, 4, 0), nova=(3, 6, 2), nova_cost=14, foe_hp=36, claw=(1, 4, 0)),
    "a heal": Duel(
        hp=10,
        sword=(1, 6, 0),
        nova=(2, 6, 1),
        nova_cost=7,
        foe_hp=25,
        claw=(1, 6, 0),
        potions=2,
        potion_heals=5,
    ),
}


def compare_with_inert_item(seeds, budget, battle_count):
    """For each of `seeds`, compare trained play with and without an item that has no effect."""
    baseline = (
        DUELS["a heal"].build_scenario().set({"party.hero.policy": {"lines": ["attack"], "training": budget}})
    )
    inert_item = {"target": "self", "effects": [{"restore": 1}]}  # restores MP, and the hero has none
    variant = baseline.set({"items.pebble": inert_item, "party.hero.inventory.pebble": 1})
    return [sim.compare(baseline, variant, battle_count, seed=seed, progress=False) for seed in seeds]
