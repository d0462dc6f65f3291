# yaml-language-server: $schema=monstroboy.schema.json
format: 1
name: Мой первый бой
use: [starter, bestiary.yaml]

# . — пол, # — стена, H — начальная клетка героя, M — монстра
map: |
  H...#...M.
  H.......M.
  H...#...M.

party:
  farmael: {}
  zario: {}
  Mira: {base: ilizshan, hp: 12, name_ru: Мира}

foes:
  wolf: {count: 3}
  goblin: {count: 2}
