"""The oracle's independent evaluator of amounts and conditions. Unsupported variables raise an error."""

import re
from math import inf

from tests.oracle.creature import DEFENCES, STAT_BY_LETTER

DICE_PATTERN = re.compile(
    r"(?<![\w.'])(\d*)\s*[dкд]\s*(\d+|%)(!(?!=)|\s*[kd][hl]|k|)(\d*)(?![\w'])", re.IGNORECASE
)
MAX_EXPLOSIONS = 10


class UndeterminedValueError(Exception):
    """The oracle cannot derive this value from the log."""


def get_sole_giver(aura):
    """Return the creature that gave every stack of `aura`; raise `UndeterminedValueError` if not unique."""
    givers = {giver for split in aura.splits for giver in +split} if aura else ()
    if len(givers) != 1:
        raise UndeterminedValueError
    return next(iter(givers))


def _has_aura_from(aura_owner, name_or_tag, giver):
    results = [{split[giver] > 0 for split in aura.splits} for aura in aura_owner.find_auras(name_or_tag)]
    if any(len(result) > 1 for result in results):
        raise UndeterminedValueError
    return {True} in results


class CreatureProxy:
    """A creature as seen by an expression that `viewer` evaluates.

    Its attributes and methods are named after the variables and functions of the expression language.
    """

    def __init__(self, state, creature, viewer):
        self._state, self._creature, self._viewer = state, creature, viewer

    def __getattr__(self, name):
        if name in ("hp", "mp", "sp", "temp_hp", "reserve"):
            return self._creature.pools[name]
        if name in ("max_hp", "max_mp", "max_sp", "speed", *STAT_BY_LETTER.values()):
            return self._creature.get_stat(name.removeprefix("max_"))
        raise UndeterminedValueError

    wounds = property(lambda self: self.max_hp - self.hp)
    summoned = property(lambda self: self._creature.summoner is not None)
    distance = property(lambda self: self._state.measure_distance(self._viewer, self._creature))
    defences = property(lambda self: sum(map(self.defence, DEFENCES)))

    def defence(self, name):
        return max(0, self._creature.get_own_mitigation("defence", name))

    def tagged(self, tag):
        return tag in self._creature.tags

    def has(self, aura):
        return bool(self._creature.find_auras(aura))

    def stacks(self, aura):
        return sum(active_aura.stacks for active_aura in self._creature.find_auras(aura))

    def gave(self, aura):
        return _has_aura_from(self._viewer, aura, self._creature)

    def has_mine(self, aura):
        return _has_aura_from(self._creature, aura, self._viewer)

    def wears(self, word):
        return self._creature.is_wearing(word)

    def uses(self, mystery):
        return self._creature.uses.get(mystery, 0)

    def items(self, item):
        return self._creature.carried[item]

    def enemies_within(self, radius):
        return sum(other.side != self._creature.side for other in self._find_nearby(radius))

    def allies_within(self, radius):
        return sum(other.side == self._creature.side for other in self._find_nearby(radius))

    def count(self, tag, radius=inf):
        return sum(tag in other.tags for other in self._find_nearby(radius))

    def _find_nearby(self, radius):
        others = (other for other in self._state.standing if other is not self._creature)
        return [other for other in others if self._state.measure_distance(self._creature, other) <= radius]


class ExpressionNamespace(dict):
    """The unqualified names of an expression. A missing name resolves to an attribute of `self`."""

    def __missing__(self, name):
        if name == "distance":
            return self["target"].distance
        return getattr(self["self"], STAT_BY_LETTER.get(name, name))


def roll_dice(roll, can_explode, count, sides, modifier, modifier_count):
    """Return the total of a dice term. The last four parameters are the groups of `DICE_PATTERN`."""
    sides, modifier, modifier_count = (
        100 if sides == "%" else int(sides),
        modifier.strip().lower(),
        int(modifier_count or 1),
    )
    faces = []
    for _ in range(int(count or 1)):
        chain = [roll(sides)]
        while modifier == "!" and can_explode and chain[-1] == sides and len(chain) <= MAX_EXPLOSIONS:
            chain.append(roll(sides))
        faces += chain
    faces.sort(reverse=modifier in ("k", "kh", "dh"))
    return sum(
        faces[:modifier_count]
        if modifier.startswith("k")
        else faces[modifier_count:]
        if modifier.startswith("d")
        else faces
    )


def evaluate_expression(text, state, user, target=None, roll=None, can_explode=True, **variables):
    """Evaluate `text` for `user`.

    `roll(sides)` returns the next die; `variables` adds names such as `last`.
    """
    parts = re.split(r"(?<!/)/(?!/)", text.replace("−", "-").replace("–", "-"))
    source = parts[roll(4) - 1] if len(parts) == 4 and roll else "/".join(parts)
    user_proxy, enemies = CreatureProxy(state, user, user), state.list_enemies(user)
    names = ExpressionNamespace(
        variables, min=min, max=max, phase=state.phase, reserve_cap=state.rules["reserve_cap"]
    )
    names |= {
        "self": user_proxy,
        "face": state.face,
        "dice": lambda *groups: roll_dice(roll, can_explode, *groups),
        "enemies": len(enemies),
        "allies": len(state.standing) - len(enemies) - user.standing,
        "enemies_hp": sum(enemy.pools["hp"] for enemy in enemies),
    }
    if "giver." in text and "giver" not in variables:
        names["giver"] = CreatureProxy(state, get_sole_giver(state.reacting_aura), user)
    if target is not None:
        names["target"] = CreatureProxy(state, target, user)
    source = DICE_PATTERN.sub(lambda dice: f" dice{dice.groups()}", source)
    return eval(source.strip(), {"__builtins__": {}}, names)


def evaluate_constant(text, user):
    """Evaluate a cost, range or radius, which depends only on the base stats of `user`."""
    return max(0, eval(text, {"__builtins__": {"min": min, "max": max}}, user.base_stats))
