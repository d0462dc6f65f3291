name: The Goblin Lord's hall
note: >-
  All six heroes against a boss who summons goblins and shields them from fire, with demons who call bats. The map,
  the line-up and the Lord's extra HP are ours.
use: [content.yaml]
map: |
  ..........M...
  .H..#....#.M..
  H.......M...M.
  .HH.....MM....
  H.......M...M.
  .H..#....#.M..
  ..........M.M.
party:
  sarmik: {}
  fray: {}
  zario: {inventory: {life_vial: 1}}
  farmael: {gear: [leather_armour]}
  ilizshan: {inventory: {acoustic_grenade: 1}}
  truann: {}
foes:
  goblin_lord: {base: goblin_lord, hp: 40, at: [11, 3]}
  goblin: {count: 11}
  ruin_demon: {count: 3}
