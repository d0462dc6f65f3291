"""Warn about a level or a Milestone that has no effect."""

from collections.abc import Iterable

from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.creatures import Creature, Monster
from sim.content.models.effects import Copy, Summon
from sim.content.models.expressions import Figure
from sim.content.models.kinds import KINDS
from sim.content.models.milestones import NEXT_UNLOCK, NO_LADDER, Milestone, Reward
from sim.content.models.serialization import compute_fingerprint, has_variable_reference, walk_model
from sim.content.parsing.diagnostics import DiagnosticCollector, Violations
from sim.content.parsing.source_nodes import OVERRIDE_LOCATION
from sim.content.resolution.lint.scope import LintScope
from sim.content.resolution.model_builder import ResolvedDefinition
from sim.content.resolution.reachability import find_reachable
from sim.i18n.message import Message

_LEVEL_UNUSED_MESSAGE = Message(t"nothing in play reads it, and HP and SP do not rise with it.")
_NO_UNLOCK_MESSAGE = Message(
    t"opens nothing: the Mystery is open already, `next` finds none under `unlocks`, "
    t"or `rules.mysteries_max` is reached."
)
_HERO_LEVEL_HINT = Message(t"Set `rules.ladder`, or raise them yourself.")


def lint_advancement(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Warn if `resolved` is a Milestone or has a raised level that changes nothing."""
    if isinstance(resolved.model, Milestone):
        yield from _check_milestone(scope, resolved.model)
    elif (
        scope.is_scenario
        and resolved.key[0] not in KINDS
        and _is_level_raised_without_hp(resolved)
        and not _is_level_used(scope, resolved)
    ):
        hint = (
            _HERO_LEVEL_HINT
            if resolved.key[0] == "party"
            else Message(t"Raise its `hp` and attack yourself.")
        )
        yield (
            ("level",),
            Message(t"level {resolved.model.level} has no effect: {_LEVEL_UNUSED_MESSAGE + ' ' + hint}"),
        )


def _check_milestone(scope: LintScope, milestone: Milestone) -> Violations:
    """Warn if `milestone` has no reward, unlocks no Mystery, or raises a level that nothing reads."""
    rewards = {entry: milestone.get_reward(entry) for entry in (*scope.final_party, *milestone.party, "")}
    if all(compute_fingerprint(reward) == compute_fingerprint(Reward()) for reward in rewards.values()):
        yield (), Message(t"does nothing. Give it `raises`, `weapon`, `gear`, `techniques` or `opens`.")
    unlocking_entries = [entry for entry in scope.final_party if rewards[entry].opens]
    if unlocking_entries and not any(
        _has_unlocked_mystery(scope, entry, rewards[entry]) for entry in unlocking_entries
    ):
        yield ("opens",), _NO_UNLOCK_MESSAGE
    unaffected_entries = [
        f"'{entry}'"
        for entry in scope.final_party
        if rewards[entry].raises.model_fields_set == {"level"}
        and not _is_level_used(scope, scope.builder.get(("party", entry)))
    ]
    if unaffected_entries:
        yield (
            ("raises",),
            Message(
                t"the level of {', '.join(unaffected_entries)} has no effect: "
                t"{_LEVEL_UNUSED_MESSAGE + ' ' + _HERO_LEVEL_HINT}"
            ),
        )


def _has_unlocked_mystery(scope: LintScope, entry: str, reward: Reward) -> bool:
    """Return whether hero `entry` ends with a new Mystery that `reward` could have unlocked."""
    initial_hero = scope.builder.get(("party", entry)).model
    gained = scope.final_party[entry].mysteries.keys() - initial_hero.mysteries.keys()
    return not gained.isdisjoint((*reward.opens, *initial_hero.unlocks * (NEXT_UNLOCK in reward.opens)))


def _is_level_raised_without_hp(resolved: ResolvedDefinition) -> bool:
    """Return whether an entry's level was raised, over its base or by an override, with its HP unchanged."""
    creature: Creature = resolved.model
    if not creature.count or resolved.get_location(("hp",)) == OVERRIDE_LOCATION:
        return False
    if resolved.base is not None and "level" in resolved.raw_data:
        return creature.level > resolved.base.model.level and "hp" not in resolved.raw_data
    return (
        creature.level > 1
        and resolved.key[0] == "party"
        and resolved.get_location(("level",)) == OVERRIDE_LOCATION
    )


def _is_level_used(scope: LintScope, resolved: ResolvedDefinition) -> bool:
    """Return whether anything reachable may depend on the level of the entry `resolved`."""
    in_party = resolved.key[0] == "party"
    if in_party and scope.rules.ladder != NO_LADDER:
        return True
    if not in_party and scope.is_campaign and resolved.model.points is None:
        return True  # the level is the default of the foe's `points`
    if any(effect.summon == "learnt" for effect in scope.iter_models(Summon)) and (
        not in_party or any(monster.summon_level for monster in scope.iter_models(Monster))
    ):
        return True
    dependencies = list(
        find_reachable(
            scope.builder, [resolved.key, *scope.list_dependencies(resolved)], DiagnosticCollector()
        ).values()
    )
    copy_effects = (
        part for member in dependencies for _, part in walk_model(member.model) if isinstance(part, Copy)
    )
    if any(copy.technique != "known" for copy in copy_effects):
        dependencies = list(scope.members)
    # `self` in an aura, a terrain or an event, and in a compelled technique, may be any creature.
    dependencies += [member for member in scope.members if member.key[0] in ("auras", "terrain", "events")]
    dependencies += [
        scope.builder.get(("techniques", name))
        for member in scope.members
        for name in member.compelled_techniques
    ]
    if in_party and len(scope.final_party) > 1:  # an ally can give it an item
        dependencies += [member for member in scope.members if member.key[0] == "items"]
    parts = (part for member in dependencies for _, part in walk_model(member.model))
    return (
        any(isinstance(part, ConditionalBonus) and part.per_level for part in parts)
        or _has_level_reference(dependencies, "self")
        or _has_level_reference(_list_possible_targeters(scope, resolved), "target")
        or any(_has_level_reference(scope.members, subject) for subject in ("giver", "attacker"))
    )


def _list_possible_targeters(scope: LintScope, resolved: ResolvedDefinition) -> list[ResolvedDefinition]:
    """Return the members that may read `resolved` as `target`. Party-only weapons never target the party."""
    if resolved.key[0] != "party":
        return list(scope.members)
    foe_keys = [member.key for member in scope.members if member.key[0] in ("foes", "encounters")]
    foe_dependencies = find_reachable(scope.builder, foe_keys, DiagnosticCollector())
    return [
        member for member in scope.members if member.key[0] != "weapons" or member.key in foe_dependencies
    ]


def _has_level_reference(members: Iterable[ResolvedDefinition], subject: str) -> bool:
    return any(has_variable_reference(member.model, Figure(subject, "level")) for member in members)
