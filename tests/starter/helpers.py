"""Run short battles with scripted dice between starter content and dummy creatures.

On the board, an uppercase letter is a hero and a lowercase letter a foe. The keyword argument of that name
defines it: a definition name, the body of a YAML flow mapping, or both, as in "goblin, hp: 3". Without a
definition name it is a 20 HP dummy that does nothing unless given a policy. Creatures act in alphabetical
order, party first.
"""

from sim.content import load
from sim.runner.recording import record_battle
from tests.oracle import extract_scenario_data, validate_log
from tests.scenario_builder import BattleLog
from tests.yaml_data import parse_yaml

SWORDSMAN = "weapon: sword, policy: [attack]"
CASTER = "mp: 2, techniques: [fire_trick], policy: [fire_trick]"


def _build_entry(letter, text, position):
    first, _, rest = text.partition(",")
    if text and ":" not in first:
        defaults = {"base": first}
    else:
        defaults, rest = {"hp": 20, "policy": ["end"]}, text
    overrides = parse_yaml("{" + rest + "}")
    return defaults | {"at": position, "initiative": 200 - ord(letter)} | overrides


def run_battle(board, dice=(), phases=1, rules=None, **creatures):
    """Run and validate a battle. The test fails unless exactly the given `dice` are consumed."""
    rows = board.split()
    entries = {
        symbol: _build_entry(symbol, creatures.get(symbol, ""), [x, y])
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol.isalpha()
    }
    scenario = load(
        {
            "use": ["starter"],
            "rules": {"max_phases": phases, "target_ties": "first", **(rules or {})},
            "map": "\n".join("".join("#" if symbol == "#" else "." for symbol in row) for row in rows),
            "party": {symbol: entries[symbol] for symbol in sorted(entries) if symbol.isupper()},
            "foes": {symbol: entries[symbol] for symbol in sorted(entries) if symbol.islower()},
        }
    )
    recording = record_battle(scenario, dice=list(dice))
    assert recording.next_die is None, f"the dice ran out before {recording.next_die}"
    assert not recording.dice_left, f"dice left over: {recording.dice_left}"
    validate_log(recording.events, extract_scenario_data(scenario))
    return BattleLog(scenario, recording.events, recording.row)


def list_hits(log, actor=None):
    """Return (target, element, HP lost) for each damage event, optionally only those of `actor`."""
    filters = {} if actor is None else {"actor": actor}
    return [(hit["target"], hit["element"], hit["lost"]) for hit in log.find_events("damage", **filters)]
