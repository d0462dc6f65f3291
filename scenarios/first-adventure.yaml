name: The book's first adventure
name_ru: Первое приключение из книги
note: >-
  The three fights that open the Twisted Terra rulebook, for its five heroes: four Bats and a big one; the next morning
  six Goblins, set around the party, who leave Gloves; then a Mermaid. It is a first lesson, and is all but always won.
  The first map is the book's, though here heroes may step onto its top three rows, which lie beyond the deck. The other
  maps, who stands where, who takes the Gloves, and Farmael's choice of the psi-blades are ours. The wreck is left out,
  since the night heals it.
note_ru: >-
  Три боя, которыми открывается книга правил Twisted Terra, для её пяти героев: четыре Летучие мыши и одна большая;
  наутро шесть Гоблинов, которые окружают отряд и оставляют Перчатки; затем Русалка. Это первый урок, и отряд почти
  всегда побеждает. Первая карта взята из книги, хотя здесь герои могут заходить на три её верхних ряда, лежащих за
  палубой. Остальные карты, расстановка, то, кому достаются Перчатки, и пси-клинки в руках Фармаэля — наши. Крушение
  опущено: за ночь раны от него заживают.
use: [starter]
party:
  sarmik: {}
  farmael: {weapon: psi_blades, inventory: {psi_blades: null, sword: 1}}
  ilizshan: {}
  truann: {}
  zario: {}
events:
  goblins_gloves: {aliases: [Перчатки гоблинов], source: twisted-terra, who: truann, loot: {gloves: 1}}
encounters:
  bats:
    name_ru: Летучие мыши
    map: |
      .........
      ...M...M.
      .........
      ..M...M..
      .........
      ....H.H..
      H..H.....
      ........H
    foes: {bat: {count: 4}, big_bat: {at: [5, 2]}}
  goblins:
    name_ru: Гоблины
    map: |
      ..M.....M..
      .....#.....
      ....H.H....
      M....H....M
      ....H.H....
      .#.........
      ..M.....M..
    foes: {goblin: {count: 6}}
  mermaid:
    name_ru: Русалка
    map: |
      .........
      H...#....
      HH.....M.
      HH.......
      .....#...
    foes: {mermaid: {}}
campaign:
  days: [[bats], [goblins, goblins_gloves, mermaid]]
