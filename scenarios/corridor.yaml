name: The crypt corridor
name_ru: Коридор склепа
note: A passage two cells wide, where reach and the order of march decide who can fight. The map and the line-up are ours.
note_ru: >-
  Проход шириной в две клетки, где дальность атак и походный порядок решают, кто может сражаться. Карта и состав —
  наши.
use: [starter]
map: |
  ...########...
  .HH.......MMMM
  .H........MMMM
  ...########...
party:
  sarmik: {}
  farmael: {}
  truann: {weapon: spear}
foes:
  skeleton: {count: 4}
  zombie: {count: 3}
  ghoul: {count: 2}
  fairy_of_the_dead: {}
