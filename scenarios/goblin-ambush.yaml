name: Goblin ambush
name_ru: Засада гоблинов
note: >-
  Four published heroes are caught in a ruined yard by goblin raiders and their Serpent. The map and the line-up are ours,
  and so are the raiders' attack, Speed and choice of the weakest: with the book's Goblins the party all but always wins.
note_ru: >-
  Четверых опубликованных героев застают в разрушенном дворе гоблины-налётчики и их Змей. Карта и состав — наши, как и
  атака налётчиков, их Скорость и привычка бить слабейшего: Гоблинов из книги отряд побеждает почти всегда.
use: [starter]
map: |
  ....#..M....
  ....#.......
  .......##M..
  ..H.....M...
  .H.H......M.
  ..H.....M...
  .......##...
  ....#.......
  ....#..M....
party:
  sarmik: {}
  zario: {}
  farmael: {}
  ilizshan: {}
foes:
  goblin: {count: 5, speed: 4, attack: {damage: d6+4}, targeting: weakest}
  serpent: {at: [10, 4]}
