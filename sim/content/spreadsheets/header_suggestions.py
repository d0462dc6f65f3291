"""Other games' terms for our keys. They are only suggested, never applied, since their scales may differ.

There is no fuzzy matching: «Броня» must not match «урон». Armor class, which makes attacks miss, and
scores such as STR, which range from 3 to 18, have no equivalent key.
"""

import re

from sim.content.parsing.key_aliases import parse_alias_table, tokenize_text
from sim.content.spreadsheets.cells import SHORTHAND_FIELDS
from sim.content.spreadsheets.columns import Column, ColumnOwner, find_column

_SYNONYMS = parse_alias_table("""
    name: creature, enemy, mob, npc, unit, title, существо, враг, противник, чудовище, тварь, кличка
    hp: хиты, хитов, хит поинты, пункты здоровья, жизни, жизнь, очки жизни, ОЖ, ПЗ, живучесть
    hp: hits, life, life points, vitality, hit dice, кости хитов
    mp: magic points, mana points, магия, очки магии; sp: рассудок, san
    armour: броня, брони, доспех, доспехи, поглощение, защ, armour, armor, def, soak, damage reduction, dr
    blow: atk, attack power, attack dice, damage dice, melee damage, dam, атк, сила атаки, повреждения, удар
    speed: move, movement, mov, mv, pace, движение, перемещение, передвижение, шаг, скор
    level: tier, rank, ранг; points: xp, exp, experience; initiative: init, иниц
    range: reach, rng, дист, досягаемость; count: qty, quantity, number appearing, численность
    tags: type, creature type, monster type, category, keywords, тип, тип существа, вид, категория
    element: damage type, тип урона, вид урона; immune: immunities, иммунитеты; heal: healing, исцеление
    note: desc, lore, flavour, flavor, info, details, особенности, сведения
""")
_CANDIDATE_KEYS = {
    "armour": ("defence.physical", "bonus.defence.physical"),
    "blow": ("attack.damage", "damage"),
}
_MODIFIER_PATTERN = (
    "(?:всего|общ(?:ее|ие|ий)|макс(?:имум)?|базов(?:ая|ый|ые)|total|max(?:imum)?|base|value|avg|average)"
)
_KEY_BY_WORD = {"".join(tokenize_text(word)): key for key, words in _SYNONYMS.items() for word in words}


def suggest_key(section: str, header: str, used_paths: set[tuple[str, ...]]) -> str | None:
    """Return the likely key of an unknown `header`, or None.

    A key whose field is in `used_paths` is skipped, and the suggested field is added to `used_paths`.
    """
    normalized = "".join(tokenize_text(re.sub(r"\(.*\)$", "", header[:100])))
    has_qualifier = header.endswith(")")  # «Урон (огонь)» is only part of the damage.
    for word in (normalized, re.sub(f"^{_MODIFIER_PATTERN}|{_MODIFIER_PATTERN}$", "", normalized)):
        synonym_key = _KEY_BY_WORD.get(word) or ("" if has_qualifier else word)
        for column in filter(
            None, (find_column(section, key) for key in _CANDIDATE_KEYS.get(synonym_key, (synonym_key,)))
        ):
            if column.keys == ("note",) or get_field_path(column) not in used_paths:
                used_paths.add(get_field_path(column))
                return ".".join(column.keys)
    return None


def get_field_path(column: Column) -> tuple[str, ...]:
    """Return the key path of the field that `column` sets.

    It is the same for `attack`, `damage` and `attack.damage`.
    """
    keys = ("attack", *column.keys) if column.owner is ColumnOwner.PART_OR_ATTACK else column.keys
    return (*keys, SHORTHAND_FIELDS[keys[-1]]) if keys[-1] in SHORTHAND_FIELDS else keys
