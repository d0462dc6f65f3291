name: Rivals
name_ru: Соперники
note: >-
  The three kinds of foe in one fight (R22): wild Salamanders, a Pixie Queen played by a policy, and a rival built like
  a hero. The map, the line-up and the rival are ours.
note_ru: >-
  Три вида противников в одном бою (R22): дикие Саламандры, Королева пикси, которая следует тактике, и соперник,
  устроенный как герой. Карта, состав и соперник — наши.
use: [starter]
map: |
  ......#...M.
  H.....#.....
  .H........M.
  H...#......M
  .H..#.....M.
  .........MMM
party:
  fray: {}
  farmael: {}
  zario: {weapon: bow}
  truann: {}
foes:
  salamander: {count: 4}
  pixie_queen: {policy: cunning}
  rival:
    name_ru: Соперник
    kind: hero
    archetype: fighter
    hp: 12
    level: 2
    weapon: axe
    techniques: [counter_shadow]
    mysteries: {healing: 1, enchantment: 1}
    inventory: {life_vial: 1}
