name: The long road
name_ru: Долгая дорога
note: >-
  Two weeks on the road, in which three Milestones take three heroes from level 1 to 4, arm them and open their Mysteries.
  Every Time technique, weapon and monster has its published figures. The Milestones, the maps, the line-ups and who
  knows what are ours.
note_ru: >-
  Две недели в пути, за которые три Вехи поднимают трёх героев с 1-го уровня до 4-го, вооружают их и открывают им
  Таинства. У всех приёмов Времени, оружия и монстров — опубликованные значения. Вехи, карты, составы и то, кто что
  знает, — наши.
use: [starter]
rules: {ladder: twisted_terra}
party:
  farmael: {techniques: [counter_shadow], unlocks: [healing, theft]}
  ilizshan: {techniques: [night_targets], unlocks: [healing, performance]}
  zario: {techniques: [blessing_of_day], unlocks: [theft, emission]}
milestones:
  ford_held:
    aliases: [Брод удержан]
    source: invented
    raises: {level: 1}
    opens: [next]
    party:
      farmael: {weapon: runic_spear, techniques: [shaft_spin]}
  barrow_sealed:
    aliases: [Курган запечатан]
    source: invented
    raises: {level: 1}
    opens: [next]
    party:
      farmael: {auras: [time_mastery]}
      ilizshan: {techniques: [embrace_of_darkness]}
  pass_taken:
    aliases: [Перевал взят]
    source: invented
    raises: {level: 1}
    loot: {life_vial: 1}
    party:
      farmael: {weapon: reaper}
encounters:
  scouts:
    name_ru: Разведчики
    map: &road |
      ....#..M.M
      .H......M.
      H......M.M
      .H..#...M.
      ....#..M.M
    foes: {goblin: {count: 7}}
  swarm:
    name_ru: Стая
    map: &glade |
      M.M.#.M.M
      .........
      M..HH...M
      M...H...M
      .........
      M.M.#.M.M
    foes: {salamander: {count: 9}, bat: {count: 2}}
  ford:
    name_ru: Брод
    map: &ford |
      ...##..M.M
      .H......M.
      H......M.M
      .H......M.
      ...##..M.M
    foes: {serpent: {count: 7}, bear: {count: 2}}
  raiders:
    name_ru: Налётчики
    map: *glade
    foes: {goblin: {count: 10}, goblin_lord: {}}
  court:
    name_ru: Двор королевы
    map: *road
    foes: {pixie: {count: 5}, pixie_queen: {}}
  barrow:
    name_ru: Курган
    map: *ford
    foes: {zombie: {count: 3}, skeleton: {count: 2}, lich_snail: {at: [8, 1]}}
  ruin:
    name_ru: Руины
    map: *glade
    foes: {ruin_demon: {count: 5}}
  pass:
    name_ru: Перевал
    map: *road
    foes: {eyeball: {count: 3}, serpent: {count: 4}}
  grove:
    name_ru: Роща
    map: *ford
    foes: {forest_spirit: {count: 4}, bear: {count: 2}}
  war_camp:
    name_ru: Военный лагерь
    map: *glade
    foes: {goblin: {count: 9}, goblin_lord: {count: 3}}
campaign:
  days:
    - [scouts]
    - [swarm]
    - []
    - [ford, ford_held]
    - [raiders]
    - []
    - [court]
    - [barrow, barrow_sealed]
    - []
    - [ruin]
    - [pass, pass_taken]
    - []
    - [grove]
    - [war_camp]
