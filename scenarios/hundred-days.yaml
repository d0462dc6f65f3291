name: A hundred days
name_ru: Сто дней
note: >-
  Ten rounds of ten days. A Mystery opens after every eighth win until each hero has eleven, their uses grow to the caps,
  and the weapons teach their techniques. A defeat ends only that day. The pace, the fights and the events are ours.
note_ru: >-
  Десять кругов по десять дней. После каждой восьмой победы открывается Таинство, пока у каждого героя их не станет
  одиннадцать; использования растут до предела, а оружие обучает своим приёмам. Поражение обрывает только текущий
  день. Темп, бои и события — наши.
use: [starter]
rules: {unlock_every: 8}
party:
  sarmik:
    unlocks: [healing, emission, synthesis, theft, mimicry, assembly, transformation, disassembly, transfusion]
  zario:
    growth: focus
    unlocks: [summoning, enchantment, emission, assembly, synthesis, mimicry, theft, transformation, performance]
  farmael:
    growth: most_used
    unlocks: [healing, theft, synthesis, assembly, emission, mimicry, transfusion, performance, summoning]
  ilizshan:
    unlocks: [healing, transformation, summoning, mimicry, synthesis, disassembly, assembly, transfusion, performance]
events:
  cache: {name_ru: Тайник, source: invented, who: random, chance: 50, loot: {life_vial: 1}}
  rockfall: {name_ru: Камнепад, source: invented, who: random, wound: d4}
  campfire: {name_ru: Привал у костра, source: invented, rest: d6+2}
encounters:
  raiders:
    name_ru: Налётчики
    map: &road |
      .....#...M.
      H.........M
      HH.......M.
      H...#.....M
      ....#....MM
    foes: {goblin: {count: 10}, goblin_lord: {}}
  swarm:
    name_ru: Стая
    map: *road
    foes: {bat: {count: 6}, serpent: {count: 4}}
  graveyard:
    name_ru: Кладбище
    map: *road
    foes: {skeleton: {count: 3}, zombie: {count: 2}, ghoul: {}}
  court:
    name_ru: Двор королевы
    map: *road
    foes: {pixie: {count: 4}, pixie_queen: {}}
  ruin:
    name_ru: Руины
    map: *road
    foes: {ruin_demon: {count: 4}, golem: {}}
campaign:
  days:
    - [raiders]
    - [swarm, cache]
    - [graveyard, campfire, swarm]
    - [rockfall, ruin]
    - [raiders, cache]
    - [court]
    - [swarm, campfire, graveyard]
    - [ruin, cache]
    - [rockfall, raiders]
    - [graveyard, campfire, raiders]
  repeat: 10
  on_defeat: continue
