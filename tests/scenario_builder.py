"""Build a scenario from an ASCII board, run it with scripted dice and query its event log.

    log = run_board("A..x", A="weapon: club, policy: [attack]", x="hp: 3", dice=[])
    assert log.board == "..Ax"

On the board, `#` is a wall, an uppercase letter a hero and a lowercase letter a foe. A large creature is
drawn on all its cells, and any other symbol is a terrain mark. Every other keyword argument is the body of
a YAML flow mapping: a letter's entry, or a section such as `weapons` or `rules`.

By default a creature has 10 HP and does nothing, the party acts first, each side acts one at a time in
alphabetical order, and the battle lasts one Phase. A foe with an `attack` or `actions` is wild.
`initiative: null` rolls the d6. The test fails on unused or missing dice, and on any rule violation.
"""

from dataclasses import dataclass

from sim.content import load
from sim.runner.recording import record_battle
from tests.oracle import extract_scenario_data, validate_log
from tests.yaml_data import parse_yaml

DEFAULT_SECTIONS = {
    "rules": "max_phases: 1, target_ties: first",
    "weapons": "club: {damage: 2}, bow: {damage: 2, range: 5}",
    "techniques": "nova: {aspect: time, cost: 15, damage: 9}",
    "items": "potion: {cost: 2, target: self, heal: 3}",
}

EVENT_TEMPLATES = {
    "rolled_hp": "{actor} rolls {hp} HP",
    "initiative": "{actor} has initiative {value}",
    "phase": "phase {phase}",
    "turn": "{actor} begins with {ap}",
    "intelligence": "{actor} rolls {face}: {ability}",
    "failed": "{actor} cannot {ability}",
    "move": "{actor} walks {steps} to {to[0]},{to[1]}",
    "act": "{actor} {deed} {target}",
    "pay": "{actor} pays {amount} {resource}",
    "check": "{actor} checks {total} against {difficulty}",
    "miss": "{actor} misses {target}",
    "cooldown": "{actor} has {ability} back in {ready}",
    "one_of": "{actor} gets outcome {outcome}",
    "compelled": "{actor} must use {ability} on {target}",
    "stat": "{target} {stat} {by:+} to {now}",
    "damage": "{target} loses {lost}",
    "change": "{target} {resource} {by:+}",
    "aura": "{target} gets {aura}",
    "aura_end": "{target} sheds {aura}",
    "stacks_end": "{target} sheds the {aura} of {actor}",
    "item": "{actor} carries {carried} and wears {worn} {item}",
    "identify": "{actor} identifies {target}",
    "place": "{target} lands on {to[0]},{to[1]}",
    "summon": "{target} appears on {at[0]},{at[1]}",
    "no_room": "{actor} finds no room",
    "out": "{target} is out",
    "revive": "{target} stands up with {hp}",
    "leave": "{actor} leaves",
    "arrive": "{actor} arrives on {at[0]},{at[1]}",
    "surprised": "{actor} is surprised",
    "halt": "{actor} is halted",
    "collapse": "{target} collapses",
    "lay": "{terrain} covers {cells}",
    "tread": "{terrain} works on {target} {moment}",
    "clear": "{terrain} leaves {cells}",
    "bank": "{actor} banks {banked}, loses {lost}, holds {reserve}",
    "turn_end": "{actor} is done",
    "end": "{outcome}",
    "day": "day {day}",
    "happening": "{name} befalls {target}",
    "milestone": "{actor} reaches {milestone} with level {level} and {max_hp} HP",
    "unlock": "{actor} opens {mystery}",
    "grow": "{actor} grows {mystery}",
    "learn": "{actor} learns {technique}",
}
VERB_BY_ORIGIN = {"attack": "attacks", "unarmed": "punches", "give": "gives to", "take": "takes from"}


@dataclass
class BattleLog:
    """Query interface to a recorded battle or campaign."""

    scenario: object
    events: list
    row: dict

    def find_events(self, *kinds, **filters):
        """Return the events of the given `kinds` whose keys match `filters`."""
        return [
            event for event in self.events if event["event"] in kinds and filters.items() <= event.items()
        ]

    def get_values(self, kind, key, **filters):
        """Return `key` of each `kind` event that matches `filters`."""
        return [event[key] for event in self.find_events(kind, **filters)]

    def format_events(self, *kinds, **filters):
        """Like `find_events`, but format each event with `EVENT_TEMPLATES`."""
        return [_format_event(event) for event in self.find_events(*kinds, **filters)]

    def __getitem__(self, name):
        """Return the state of the creature `name` at the end of the last battle."""
        return next(state for state in self.find_events("end")[-1]["creatures"] if state["name"] == name)

    def get_final_values(self, key, names):
        """Return `key` of the final state of each creature in `names`."""
        return [self[name][key] for name in names]

    def get_start_values(self, name, key):
        """Return `key` of the state of the creature `name` at the start of each battle."""
        return [
            state[key]
            for start in self.find_events("start")
            for state in start["creatures"]
            if state["name"] == name
        ]

    @property
    def outcome(self):
        return self.find_events("end")[-1]["outcome"]

    @property
    def board(self):
        """The final board, with each creature drawn as its initial and rows separated by spaces."""
        rows = [list(row) for row in self.find_events("start")[-1]["map"]]
        for state in self.find_events("end")[-1]["creatures"]:
            if state["standing"] and not state["rides"]:
                (left, top), (width, height) = state["at"], state["size"]
                for row in rows[top : top + height]:
                    row[left : left + width] = state["name"][0] * width
        return " ".join("".join(row) for row in rows)


def _format_event(event):
    if event["event"] == "act":
        event = {**event, "deed": VERB_BY_ORIGIN.get(event["origin"], f"uses {event['ability']} on")}
    return EVENT_TEMPLATES[event["event"]].format(**event)


def _parse_mapping(text):
    return parse_yaml("{" + text + "}")


def _build_entry(letter, cells, text):
    (left, top), (right, bottom) = cells[0], cells[-1]
    overrides = _parse_mapping(text)
    entry = {"hp": 10, "at": [left, top], "initiative": 200 - ord(letter)}
    if len(cells) > 1:
        entry["size"] = [right - left + 1, bottom - top + 1]
    if letter.isupper() or not overrides.keys() & {"attack", "actions"}:
        entry["policy"] = ["end"]
    return {key: value for key, value in (entry | overrides).items() if value is not None}


def build_scenario(board, **sections):
    """Return the scenario for `board`. With a `campaign` section, the board is the encounter `fight`."""
    rows = board.split()
    cells = {}
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol.isalpha():
                cells.setdefault(symbol, []).append((x, y))
    entries = {
        symbol: _build_entry(symbol, cells[symbol], sections.pop(symbol, "")) for symbol in sorted(cells)
    }
    document = {
        key: _parse_mapping(DEFAULT_SECTIONS.get(key, "")) | _parse_mapping(sections.get(key, ""))
        for key in DEFAULT_SECTIONS | sections
    }
    document["party"] = {symbol: entry for symbol, entry in entries.items() if symbol.isupper()}
    encounter = {
        "map": "\n".join("".join("." if symbol.isalpha() else symbol for symbol in row) for row in rows),
        "foes": {symbol: entry for symbol, entry in entries.items() if symbol.islower()}
        | document.pop("foes", {}),
    }
    if "campaign" in document:
        return load(document | {"encounters": {"fight": encounter} | document.get("encounters", {})})
    return load(document | encounter)


def run_board(board, *, dice=(), seed=1, phases=None, **sections):
    """Run and validate `board` with exactly `dice`, or with random dice from `seed` if `dice` is None."""
    scenario = build_scenario(board, **sections)
    if phases is not None:
        scenario = scenario.set({"rules.max_phases": phases})
    recording = record_battle(scenario, seed=seed, dice=None if dice is None else list(dice), frames=False)
    assert recording.next_die is None, f"the dice ran out before {recording.next_die}"
    assert not recording.dice_left, f"dice left over: {recording.dice_left}"
    validate_log(recording.events, extract_scenario_data(scenario))
    return BattleLog(scenario, recording.events, recording.row)
