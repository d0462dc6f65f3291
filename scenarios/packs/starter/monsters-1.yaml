# Level 1. The actions' names, in both languages, are ours. "Fire +1" in the book is `resist: {fire: -1}`.
#
# The book has two physical defences: PD stops fixed damage, and PDd rolled. `defence` holds the larger, and
# `bonuses` takes it off against the other kind. One with PDd alone is tagged `pdd`.
monsters:
  goblin:
    aliases: [Гоблин]
    source: twisted-terra
    hp: 6
    speed: 2
    points: 1
    tags: [goblin]
    attack: {damage: d4}
    actions:
      envenom: {aliases: [Яд], roll: 15-20, aura: poison}
  serpent:
    aliases: [Змей]
    source: twisted-terra
    note: We let the bite reach as far as it hurts, 3 cells.
    note_ru: "У нас укус достаёт на всё расстояние, на котором он ранит: 3 клетки."
    hp: 4
    speed: 2
    points: 1
    attack: {damage: d3, range: 2}
    actions:
      bite: {aliases: [Укус], roll: 1-6, range: 3, damage: 4 - distance}
      spit: {aliases: [Плевок], roll: 18-20, aspect: life, cost: 1, range: 3, damage: 3, element: earth}
  bat:
    aliases: [Летучая мышь]
    source: twisted-terra
    hp: 3
    speed: 4
    points: 1
    attack: {damage: 1}
    actions:
      leech: {aliases: [Кровопийство], roll: 16-20, range: 2, effects: [{drain: 1}, {temp_hp: last, to: self}]}
  big_bat:
    base: bat
    aliases: [Большая летучая мышь]
    source: twisted-terra
    note: From the book's first adventure, which gives its HP, its attack and its worth. The rest is a Bat's.
    note_ru: Из первого приключения книги, где даны её ОЗ, атака и награда за неё. Остальное — как у Летучей мыши.
    hp: 15
    points: 4
    tags: [variant]
    attack: {damage: 2}
  bear:
    aliases: [Медведь]
    source: twisted-terra
    note: PD 1.
    note_ru: Физическая защита 1.
    hp: 10
    speed: 1
    points: 2
    defence: {physical: 1}
    bonuses: [{if: blow.rolled, defence: {physical: -1}}]
    attack: {damage: d2+2}
    actions:
      roar: {aliases: [Рёв], roll: 10-13, aura: fright}
  pixie:
    aliases: [Пикси]
    source: twisted-terra
    hp: 5
    mp: 10
    speed: 3
    points: 1
    tags: [magical]
    defence: {mana: 1, life: 1, time: 1}
    attack: {damage: 2}
    actions:
      gust: {aliases: [Порыв], roll: 1-10, aspect: mana, cost: 3, range: 3, damage: d4, element: air}
      gather: {aliases: [Сбор маны], roll: 12-15, target: self, effects: [{restore: 2}]}
      mend: {aliases: [Лечение], roll: 18-20, aspect: mana, cost: 2, target: self, heal: 2}
  salamander:
    aliases: [Саламандра]
    source: twisted-terra
    hp: 5
    mp: 6
    speed: 4
    points: 1
    tags: [magical, salamander]
    attack: {damage: 1}
    actions:
      scorch: {aliases: [Ожог], roll: 1-10, aspect: mana, cost: 2, range: 2, damage: d2+1, element: fire}
      kindle:
        aliases: [Искра]
        roll: 20
        range: 60
        only: target.tagged('salamander')
        effects: [{restore: 1}]
  skeleton:
    aliases: [Скелет]
    source: twisted-terra
    note: PDd 1. We have the skull fall beside its target, and the Skeleton go for it before anything else.
    note_ru: Защита от бросков 1. У нас череп падает рядом с целью, и Скелет первым делом идёт за ним.
    hp: 6
    speed: 2
    points: 1
    tags: [undead, pdd]
    defence: {physical: 1, mana: 1, life: 1}
    bonuses: [{if: not blow.rolled, defence: {physical: -1}}]
    resist: {light: -1}
    attack: {damage: 1}
    actions:
      throw_skull:
        aliases: [Бросок черепа]
        roll: 9-11
        range: 4
        only: not self.has('headless')
        damage: d3+1
        effects: [{aura: headless, to: self}, {terrain: skull, beside: true}]
  fairy_of_the_dead:
    aliases: [Фея мертвых, Фея мёртвых]
    source: twisted-terra
    note: >-
      Her stored points are kept as her intuition. We have her spend them only to turn a face with no action into a 15,
      when there is someone to revive; that is her `attack`.
    note_ru: >-
      Накопленные очки хранятся в её Интуиции. У нас она тратит их только на то, чтобы превратить грань без действия в
      15, когда есть кого воскресить; это и есть её `attack`.
    hp: 10
    speed: 1
    points: 1
    summonable: false
    resist: {dark: -1}
    max_loss: 4
    attack:
      target: fallen
      range: 2
      only: 15 - face <= intuition
      effects: [{revive: 1}, {aura: half_alive}, {change: intuition, by: face - 15, to: self}]
    actions:
      bend_fate:
        aliases: [Изгиб судьбы]
        roll: 9-13
        aspect: life
        cost: 1
        copyable: false
        target: self
        effects: [{change: intuition, by: 1}]
      raise_dead:
        aliases: [Воскрешение]
        roll: 15-20
        copyable: false
        target: fallen
        range: 2
        effects: [{revive: 1}, {aura: half_alive}]

auras:
  headless:
    aliases: [Без черепа]
    source: twisted-terra
    bonus: {hp: -2}
  half_alive:
    aliases: [Поднят из мёртвых]
    source: twisted-terra
    note: Whom the Fairy revives has only its basic attack.
    note_ru: У того, кого воскресила Фея, остаётся только базовая атака.
    forbids: [intelligence]

terrain:
  skull:
    aliases: [Череп]
    source: twisted-terra
    hits: maker
    lures: true
    single_use: true
    on_enter: [{dispel: headless}]
