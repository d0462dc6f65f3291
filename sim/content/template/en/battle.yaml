# yaml-language-server: $schema=monstroboy.schema.json
format: 1
name: My first battle
use: [starter, bestiary.yaml]

# . floor, # wall, H a hero's starting cell, M a monster's
map: |
  H...#...M.
  H.......M.
  H...#...M.

party:
  farmael: {}
  zario: {}
  Mira: {base: ilizshan, hp: 12}

foes:
  wolf: {count: 3}
  goblin: {count: 2}
