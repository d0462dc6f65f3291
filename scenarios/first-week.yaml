name: The first week
name_ru: Первая неделя
note: >-
  Seven days on the road with the party of goblin-ambush. The fights get harder as the Mysteries grow. The maps and
  the line-ups are ours.
note_ru: >-
  Семь дней в пути с отрядом из «Засады гоблинов». Таинства растут, а бои становятся труднее. Карты и составы — наши.
use: [starter]
party:
  sarmik: {}
  zario: {}
  farmael: {}
  ilizshan: {}
encounters:
  cave:
    name_ru: Пещера
    map: |
      ...#....M.
      H..#.....M
      HH......M.
      H.....#..M
      ......#.M.
    foes: {bat: {count: 6}, ruin_demon: {count: 3}}
  ford:
    name_ru: Брод
    map: |
      ....##...M
      H.......M.
      HH.......M
      H.......M.
      ....##....
    foes: {serpent: {count: 8}, mermaid: {}}
  scouts:
    name_ru: Разведчики
    map: |
      .....#...M
      H....#....
      HH......M.
      H........M
      ...#....M.
    foes: {goblin: {count: 12}}
  glade:
    name_ru: Поляна
    map: |
      ........M.
      H...#....M
      HH......M.
      H....#...M
      ........M.
    foes: {pixie: {count: 5}, salamander: {count: 3}, pixie_queen: {}}
  den:
    name_ru: Берлога
    map: |
      ...##.....
      H.......M.
      HH.......M
      H.......M.
      ...##.....
    foes: {bear: {count: 4}, forest_spirit: {count: 2}}
  camp:
    name_ru: Лагерь
    map: |
      ....#....M..
      ....#.......
      .H.....##.M.
      H.H.......M.
      .H.....##.M.
      ....#.....M.
      ....#....M..
    foes: {goblin: {count: 8}, goblin_lord: {}, golem: {count: 3}}
campaign:
  days: [[cave], [ford], [scouts], [scouts, cave], [glade], [den], [camp]]
