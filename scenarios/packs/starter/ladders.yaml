# A scenario opts into a ladder with `rules: {ladder: twisted_terra}`.
ladders:
  twisted_terra:
    aliases: [Шкала Twisted Terra]
    source: twisted-terra
    note: >-
      In the book HP and SP are bought step by step, apart from the level; tying them to it is ours. Whether
      Monsterslayer kept these figures is unknown.
    note_ru: >-
      В книге ОЗ и ДЗ покупаются ступень за ступенью, отдельно от уровня; к уровню их привязали мы. Сохранил ли эти
      числа «Монстробой», неизвестно.
    hp: [10, 12, 15, 18, 22, 26, 30, 35, 42, 50]
    sp: [10, 12, 14, 16, 18, 20, 22, 24, 27, 30]
