"""Aliases of keys and values, accepted in spreadsheets and override paths. Russian ones come first."""

import re
from collections.abc import Iterable
from functools import cache


def parse_alias_table(text: str) -> dict[str, list[str]]:
    """Parse text such as `hp: ОЗ, health; mp: ОМ` into a list of aliases for each key."""
    table: dict[str, list[str]] = {}
    for key, aliases in re.findall(r"(\w+): ([^;\n]+)", text):
        table.setdefault(key, []).extend(aliases.split(", "))
    return table


SECTION_ALIASES = parse_alias_table("""
    monsters: монстры, монстр, бестиарий, чудовища, враги, противники, monster, bestiary, enemies
    heroes: герои, герой, персонажи, hero; weapons: оружие, weapon; gear: снаряжение, броня, armour, armor
    techniques: приёмы, приём, technique; mysteries: таинства, таинство, mystery
    items: предметы, предмет, расходники, item; tricks: трюки, трюк, trick; auras: ауры, аура, aura
    policies: тактики, тактика, policy; events: события, событие, event; about: о наборе
    milestones: вехи, веха, milestone; ladders: шкалы, шкала, ladder
    elements: стихии; tags: метки, теги
    terrain: местность, terrains
""")

KEY_ALIASES = parse_alias_table("""
    name: имя, название, наименование, монстр, герой, monster, hero, monster name, имя монстра
    section: раздел; value: значение; action: действие, action name, название действия
    format: формат; use: использует; rules: правила; party: отряд
    foes: враги, противники; encounters: стычки; campaign: кампания; map: карта; days: дни; repeat: повторы
    lines: строки
    base: основа; aliases: другие имена, псевдонимы, alias; source: источник; adapted: переработано
    note: заметка, заметки, примечание, примечания, описание, комментарий, комментарии
    note: notes, description, comment, comments, remark, remarks
    name_ru: имя по-русски, русское имя, Russian name; name_en: имя по-английски, английское имя, English name
    note_ru: заметка по-русски, Russian note; note_en: заметка по-английски, English note
    hp: ОЗ, здоровье, очки здоровья, хп, health, hit points; mp: ОМ, мана, очки маны, mana
    sp: ДЗ, душевное здоровье, sanity; speed: скорость, spd; level: уровень, ур, lv, lvl
    agility: ловкость; body: тело; mind: разум; intuition: интуиция
    defence: защита, защиты, defense; resist: сопротивление, resistance; immune: иммунитет, immunity
    max_loss: предел потерь; tags: метки, теги, tag; auras: ауры; size: размер; points: очки, опыт
    initiative: инициатива; count: количество, число, кол-во; at: клетка; archetype: архетип
    weapon: оружие; gear: снаряжение; inventory: инвентарь; techniques: приёмы; tricks: трюки
    mysteries: таинства; summons: призывы; reserve: резерв; unarmed: без оружия, безоружная атака
    give_range: дальность передачи; policy: тактика; growth: рост; unlocks: открывает
    attack: атака, атаки, базовая атака, basic attack; actions: действия; targeting: выбор цели
    summonable: призываемый; summon_level: уровень призыва; roll: бросок, d20, к20, д20, грани
    aspect: аспект; cost: цена, стоимость; combat_action: боевое действие; target: цель
    range: дальность, дистанция; only: только; targets: число целей; area: область; check: проверка
    chance: шанс, вероятность; when: когда; once: один раз; roles: роли; otherwise: иначе
    damage: урон, dmg; element: стихия, элемент; heal: лечение; aura: аура; effects: эффекты; pay: оплата
    learn: изучение; slot: слот; bonus: бонус; pierce: пробивание; each_turn: каждый ход; turns: ходы
    charges: заряды; spent_on: тратится на; stacks: складывается; upkeep: поддержание; shake_off: стряхнуть
    forbids: запрещает; miss: промах; maximise: максимум; shared: общая; reactions: реакции; harmful: вредная
    cooldown: перезарядка; copyable: копируется; choose: на выбор; option: вариант; bonuses: условные бонусы
    giver: наложивший
    around: вокруг; radius: радиус; hits: задевает; most: не больше; spares_target: кроме цели
    ignores_sight: сквозь стены
    stat: характеристика; difficulty: сложность; by: кто бросает; within: в пределах
    params: параметры; lookahead: предвидение; training: обучение; do: делать; role: роль; from: из
    prefer: предпочесть; if: если, условие; move: двигаться; item: предмет; technique: приём
    keep_shot: держать выстрел; who: кто; loot: добыча; wound: рана; rest: отдых
    raises: прибавка; opens: открывает; reached: пройдено; ladder: шкала
    arrives: прибывает; missing_hp: недостаёт ОЗ; surprised: врасплох; ambush: засада
    parts: части; detached: отдельно; vital: жизненно важная; shares_wounds: делит раны
    mark: знак; on_enter: при входе; on_end: в конце; phases: фазы; single_use: одноразовая
    hidden: скрытая; lures: манит; maker: создатель
    physical: физическая, физический, физ; mana: мана, маны; life: жизнь, жизни; time: время, времени
    soul: душа, души; fire: огонь, огню; air: воздух, воздуху; earth: земля, земле; water: вода, воде
    light: свет, свету; dark: тьма, тьме; sound: звук, звуку; force: сила, силе; pure: чистый
    enemy: враг, противник; ally: союзник; other: другой; self: себя, на себя, сам; fallen: павший
    nearest: ближайший; weakest: слабейший; strongest: сильнейший; random: случайный
    none: нет; mage: маг; trickster: трикстер, ловкач; fighter: боец, воин; medium: медиум
    phase: фаза; battle: бой; enemies: враги; allies: союзники; all: все; line: линия
    push: толчок, толчки; invented: придумано; monsterslayer: монстробой; ap: ОД; ca: БД
    compel: принуждение
""")

Tokens = tuple[str, ...]
UNIT_TOKENS = {
    (),
    ("клеток",),
    ("клетки",),
    ("клетка",),
    ("кл",),
    ("cells",),
    ("шт",),
    ("ходов",),
    ("turns",),
}
# Labels of a spreadsheet's totals row.
TOTAL_LABELS = {("total",), ("totals",), ("sum",), ("итого",), ("всего",), ("сумма",)}
# Damage types of other games, and the inflected forms that Russian element names take after an amount.
_ELEMENT_ALIASES = parse_alias_table("""
    physical: phys, slashing, piercing, bludgeoning, колющий, рубящий, дробящий, физического
    physical: колющего, рубящего, дробящего; fire: огнём, огня, огненный, огненного
    air: воздухом, воздуха; earth: землёй, земли; water: водой, воды; light: светом, света
    dark: тьмой, тьмы; sound: звуком, звука; force: силой, силовой; pure: чистого
""")


def tokenize_text(text: str) -> Tokens:
    """Split `text` into case-folded words, dropping punctuation and splitting camelCase."""
    spaced_text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)
    return tuple(re.findall(r"[^\W_]+", spaced_text.casefold().replace("ё", "е")))


@cache
def get_key_spellings(key: str) -> list[Tokens]:
    """Return every accepted spelling of `key`, tokenized."""
    return [tokenize_text(word) for word in (key, key.replace("_", ""), *KEY_ALIASES.get(key, ()))]


def matches_key(text: str, key: str) -> bool:
    """Return whether `text` is an accepted spelling of `key`."""
    return tokenize_text(text) in get_key_spellings(key)


def find_canonical_word(text: str, candidates: Iterable[str]) -> str | None:
    """Return the candidate that `text` is a spelling of, or None: "fire" for «Огонь» or «огнём»."""
    text_tokens = tokenize_text(text)
    spellings_by_word = (
        (word, (*get_key_spellings(word), *map(tokenize_text, _ELEMENT_ALIASES.get(word, ()))))
        for word in candidates
    )
    return next((word for word, word_spellings in spellings_by_word if text_tokens in word_spellings), None)


def find_section(text: str) -> str | None:
    """Return the section mentioned in a sheet or file name such as «Бестиарий (2)»; None unless unique."""
    padded = f" {' '.join(tokenize_text(text))} "
    matches = [
        section
        for section, aliases in SECTION_ALIASES.items()
        if any(f" {' '.join(tokenize_text(word))} " in padded for word in (section, *aliases))
    ]
    return matches[0] if len(matches) == 1 else None
