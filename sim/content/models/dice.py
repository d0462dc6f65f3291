"""Dice notation (`2к6`, `d%`, `4d6dl1`, `d6!`): parsing, extremes and means.

The class and field names are part of the scenario digest, which hashes their `repr`.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from sim import limits
from sim.i18n.message import Message

# In `d6!=3` the `!` belongs to the comparison. `d6!>4` is a different notation and is not supported.
DICE_PATTERN = re.compile(
    r"(?<![\w.])(?P<count>[0-9]*)\s*[dкд](?:\s*(?P<sides>[0-9]+)|%)(?P<explodes>!(?![=<>]))?"
    r"(?:\s*(?P<selection>k[hl]?|d[hl])(?P<selected>[0-9]*))?(?![\w.])",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int


@dataclass(frozen=True, slots=True)
class KeptDice:
    """`count` dice of which only `kept` are summed: the highest if `highest`, otherwise the lowest."""

    count: int
    sides: int
    kept: int
    highest: bool


@dataclass(frozen=True, slots=True)
class ExplodingDice:
    """Dice that are each rerolled and added while they show their highest face."""

    count: int
    sides: int


AnyDice = Dice | KeptDice | ExplodingDice


def parse_dice(match: re.Match[str]) -> AnyDice:
    """Convert a `DICE_PATTERN` match to a dice node. Raise ValueError if the dice are invalid."""
    count, sides = int(match["count"] or 1), int(match["sides"] or 100)
    if not (1 <= count <= limits.DICE and 1 <= sides <= limits.DIE_SIDES):
        raise ValueError(Message(t"roll 1 to {limits.DICE} dice, of 1 to {limits.DIE_SIDES:,} sides"))
    selection = (match["selection"] or "").lower()
    if match["explodes"] and selection:
        raise ValueError(Message(t"dice may explode, or be kept and dropped, but not both"))
    if match["explodes"]:
        if sides == 1:
            raise ValueError(Message(t"a die of one side would always explode"))
        return ExplodingDice(count, sides)
    if not selection:
        return Dice(count, sides)
    selected_count = int(match["selected"] or 1)
    keep_count = selected_count if selection.startswith("k") else count - selected_count
    if not 1 <= keep_count <= count:
        raise ValueError(
            Message(t"of {count} dice, keep 1 to {count} or drop fewer than {count}, as in 4d6kh3 or 4d6dl1")
        )
    return (
        Dice(count, sides)
        if keep_count == count
        else KeptDice(count, sides, keep_count, selection in ("k", "kh", "dl"))
    )


def get_min_roll(dice: AnyDice) -> int:
    return dice.kept if isinstance(dice, KeptDice) else dice.count


def get_max_roll(dice: AnyDice) -> int:
    return get_min_roll(dice) * dice.sides * (1 + limits.EXPLOSIONS * isinstance(dice, ExplodingDice))


@lru_cache(maxsize=1024)
def compute_mean_roll(dice: AnyDice) -> float:
    """Return the exact expected value of `dice`."""
    count, sides = dice.count, dice.sides
    base_mean = count * (sides + 1) / 2
    if isinstance(dice, ExplodingDice):
        return base_mean * sum(
            (1 / sides) ** explosion_count for explosion_count in range(limits.EXPLOSIONS + 1)
        )
    if isinstance(dice, Dice):
        return base_mean
    # Sum over faces the expected number of kept dice showing at least that face. Keep-lowest is symmetric.
    combinations = [float(comb(count, success_count)) for success_count in range(count + 1)]
    highest_mean = sum(
        min(success_count, dice.kept)
        * combinations[success_count]
        * probability**success_count
        * (1 - probability) ** (count - success_count)
        for probability in (face_count / sides for face_count in range(1, sides + 1))
        for success_count in range(1, count + 1)
    )
    return highest_mean if dice.highest else dice.kept * (sides + 1) - highest_mean
