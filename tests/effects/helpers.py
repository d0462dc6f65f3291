"""Helpers for battles in which one ability is used once."""

from tests.scenario_builder import run_board

# A foe that acts before the heroes, in the first Phase only, and deals 5 damage to each.
AREA_ATTACKER = (
    "initiative: 200, actions: {quake: {damage: 5, area: {around: self, radius: 20}}},"
    " policy: [{do: quake, if: phase == 1}, end]"
)


def cast_ability(board, ability, *, A="", line_fields="", **options):
    """Play a battle in which A uses `ability` as a Trick that takes the CA, in Phase 1 and without walking.

    `A` and `line_fields` are YAML fields added to the hero and to its policy line.
    """
    return run_board(
        board,
        A=f"tricks: [it], policy: [{{do: it, move: false, if: phase == 1, {line_fields}}}], {A}",
        tricks=f"it: {{combat_action: true, {ability}}}",
        **options,
    )
