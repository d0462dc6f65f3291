"""Checks immunity to targeting and to compulsion."""

from tests.oracle.expressions import CreatureProxy, UndeterminedValueError, evaluate_expression
from tests.oracle.violations import require_true


def has_action_immunity(state, owner, user, immunity_key):
    """Return whether `owner` is immune to `immunity_key` by `user`, or None if that is undetermined."""
    if owner.is_immune(immunity_key):
        return True
    is_immune = False
    for bonus, multiplier, _ in owner.list_conditional_bonuses():
        if immunity_key in bonus["immune"] and multiplier and bonus["condition"]:
            if "blow." in bonus["condition"] or "giver." in bonus["condition"]:
                is_immune = None
                continue
            try:
                attacker = CreatureProxy(state, user, owner)
                if evaluate_expression(bonus["condition"], state, owner, user, attacker=attacker):
                    return True
            except UndeterminedValueError:
                is_immune = None
    return is_immune


def is_untargetable(state, user, target, ability):
    """Return whether `user` cannot aim `ability` at `target`, or None if that is undetermined."""
    is_around_user = bool(ability["area"]) and ability["area"]["around"] == "self"
    if is_around_user or target.side == user.side or not target.standing:
        return False
    return has_action_immunity(state, target, user, "targeting")


def can_be_untargetable(creature):
    """Return whether `creature` has an immunity to targeting, under any condition."""
    bonuses = (bonus for bonus, _, _ in creature.list_conditional_bonuses())
    return creature.is_immune("targeting") or any("targeting" in bonus["immune"] for bonus in bonuses)


def require_targetable(state, user, target, ability, rule):
    require_true(not is_untargetable(state, user, target, ability), rule, f"{target.name} cannot be targeted")


def require_compellable(state, actor, users):
    """Raise `RuleViolation` if `actor` is immune to compulsion by each of `users`."""
    is_immune = all(user is not actor and has_action_immunity(state, actor, user, "compel") for user in users)
    require_true(not is_immune, "effects", f"{actor.name} cannot be compelled")
