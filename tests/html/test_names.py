"""Russian output displays content by its Cyrillic alias."""

from sim.content import loads
from sim.i18n import use_language
from sim.rendering.display_names import DisplayNames

SCENARIO = loads("""
monsters:
  goblin: {aliases: [gob, Гоблин], hp: 3, actions: {roar: {aliases: [Рёв], roll: 20, damage: 1}}}
  wolf: {aliases: [Волк], hp: 1}
  bat: {aliases: [Мышь], hp: 1}
techniques: {nova: {aliases: [Нова], aspect: time, damage: 1}}
party: {hero: {hp: 5, techniques: [nova]}}
foes: {goblin: {count: 2}, chief: {base: goblin}, bat: {}, Мышь: {base: null, hp: 2}}
""")
NAMES = DisplayNames.from_scenario(SCENARIO)


def test_aliases_are_used_only_in_russian():
    def get_display_names():
        return [
            NAMES.get_creature_name("goblin#2"),
            NAMES.get_creature_name("goblin+1"),
            *map(NAMES.get_ability_name, ("roar", "nova")),
        ]

    assert get_display_names() == ["goblin#2", "goblin+1", "roar", "nova"]
    with use_language("ru"):
        assert get_display_names() == ["Гоблин#2", "Гоблин+1", "Рёв", "Нова"]


def test_bestiary_names_include_unused_monsters():
    with use_language("ru"):
        assert DisplayNames.from_scenario(SCENARIO, include_library=True).get_creature_name("wolf") == "Волк"


def test_aliases_do_not_create_duplicate_names():
    with use_language("ru"):
        assert [NAMES.get_creature_name(name) for name in ("chief", "bat", "Мышь")] == [
            "chief",
            "bat",
            "Мышь",
        ]
