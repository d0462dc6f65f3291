name: The first week
note: >-
  Seven days on the road with the party of goblin-ambush. The fights get harder as the Mysteries grow. The maps and
  the line-ups are ours.
use: [content.yaml]
rules: {max_phases: 50}
party:
  sarmik: {}
  zario: {}
  farmael: {}
  ilizshan: {}
encounters:
  cave:
    map: |
      ...#....M.
      H..#.....M
      HH......M.
      H.....#..M
      ......#.M.
    foes: {bat: {count: 6}, ruin_demon: {count: 3}}
  ford:
    map: |
      ....##...M
      H.......M.
      HH.......M
      H.......M.
      ....##....
    foes: {serpent: {count: 8}, mermaid: {}}
  scouts:
    map: |
      .....#...M
      H....#....
      HH......M.
      H........M
      ...#....M.
    foes: {goblin: {count: 12}}
  glade:
    map: |
      ........M.
      H...#....M
      HH......M.
      H....#...M
      ........M.
    foes: {pixie: {count: 5}, salamander: {count: 3}, pixie_queen: {}}
  den:
    map: |
      ...##.....
      H.......M.
      HH.......M
      H.......M.
      ...##.....
    foes: {bear: {count: 4}, forest_spirit: {count: 2}}
  camp:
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
