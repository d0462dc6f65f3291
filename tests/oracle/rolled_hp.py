"""Checks HP given as dice. The `start` event already includes them, so the oracle looks ahead in the log."""

from tests.oracle.expressions import evaluate_expression
from tests.oracle.violations import require_equal, require_true


def compute_rolled_hp(state, creature, roller):
    """Evaluate the `hp` expression of `creature` with the dice that `roller` has just rolled."""
    dice = [roll for roll in state.rolls if roll.purpose == "hp"]

    creature.hp_faces = [roll.face for roll in dice]

    def roll_die(sides):
        require_true(
            dice and (dice[0].actor, dice[0].sides) == (roller, sides), "dice", f"HP need a d{sides}"
        )
        return dice.pop(0).face

    total = evaluate_expression(
        creature.stat_block["hp"], state, creature, None, roll_die, **creature.base_stats
    )
    require_true(not dice, "dice", f"too many dice for the HP of {creature.name}")
    return max(1, total)


def recompute_rolled_hp(state, hero):
    """Evaluate the current `hp` expression of `hero` with the faces that it first rolled."""
    faces = iter(hero.hp_faces)
    return max(
        1,
        evaluate_expression(
            hero.stat_block["hp"], state, hero, None, lambda _: next(faces), **hero.base_stats
        ),
    )


class RolledHpChecker:
    def __init__(self, state):
        self.state = state
        self.checked = set()

    def on_rolled_hp(self, event):
        creature = event.actor
        require_true(
            creature.rolls_hp and creature not in self.checked, "dice", "HP are rolled once, if at all"
        )
        require_equal(
            event.hp, compute_rolled_hp(self.state, creature, creature), "dice", f"the HP of {creature.name}"
        )
        self.checked.add(creature)

    def on_initiative(self, event):
        require_true(
            not event.actor.rolls_hp or event.actor in self.checked, "dice", "its HP were not rolled"
        )
