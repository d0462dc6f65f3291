# The common auras. One that serves a single technique, item or monster is defined beside it.
auras:
  poison:
    aliases: [Отравление]
    source: twisted-terra
    each_turn: [{drain: 1}]
  acid:
    aliases: [Кислота]
    source: twisted-terra
    each_turn: [{damage: d3}]
    turns: 3
  ignite:
    aliases: [Горение]
    source: twisted-terra
    each_turn: [{damage: 3, element: fire}]
    turns: 3
  blind:
    aliases: [Слепота]
    source: twisted-terra
    miss: 50
    charges: 3
  silence:
    aliases: [Молчание]
    source: twisted-terra
    note: Magic is read as anything paid in MP, and an attempt as a turn in which it was forbidden.
    note_ru: Магией мы считаем всё, за что платят ОМ, а попыткой — ход, в который она была под запретом.
    forbids: [magic]
    charges: 3
  stop:
    aliases: [Стоп]
    source: twisted-terra
    forbids: [move]
    turns: 3
  slow:
    aliases: [Торможение]
    source: twisted-terra
    bonus: {speed: -2}
    upkeep: 1
  tempo:
    aliases: [Темп]
    source: twisted-terra
    bonus: {speed: 1}
    upkeep: 1
    stacks: true
  fright:
    aliases: [Испуг]
    source: twisted-terra
    note: The book lowers PD first and PDd once PD is 0. Here a creature that has both loses 1 of each.
    note_ru: >-
      В книге сначала снижается физическая защита, а когда она дойдёт до 0 — защита от бросков. Здесь существо, у
      которого есть обе, теряет по 1 от каждой.
    bonus: {defence: {physical: -1}}
    stacks: true
  plague:
    aliases: [Чума]
    source: twisted-terra
    note: It takes PDd as well as PD.
    note_ru: Снимает и физическую защиту, и защиту от бросков.
    bonus: {defence: {physical: -99, mana: -99}}
  fire_aura:
    aliases: [Огненная аура]
    source: twisted-terra
    note: A melee weapon is read as any attack on an adjacent enemy.
    note_ru: Оружием ближнего боя мы считаем любую атаку по соседнему врагу.
    upkeep: 1
    stacks: true
    reactions:
      flame: {aliases: [Пламя], when: attack, only: distance <= 1, damage: "2 * stacks('fire_aura')", element: fire}
