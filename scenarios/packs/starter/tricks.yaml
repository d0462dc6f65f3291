# The GM prices every Trick (R17), so all these figures are ours.
tricks:
  throw_stone:
    aliases: [Кинуть камень]
    source: invented
    note: The author names this Trick but gives no figures.
    note_ru: Автор называет этот Трюк, но чисел не приводит.
    cost: 3
    range: 3
    check: {stat: agility, difficulty: 4}
    damage: 1
  pounce:
    aliases: [Запрыгнуть на врага]
    source: invented
    note: The author names this Trick but gives no figures.
    note_ru: Автор называет этот Трюк, но чисел не приводит.
    cost: 2
    combat_action: true
    range: 2-3
    check: {stat: agility, difficulty: 4}
    effects: [{teleport: beside}, {damage: d4}]
  shove:
    aliases: [Толчок]
    source: invented
    cost: 2
    check: {stat: body, difficulty: 5}
    effects: [{push: 2}]
  sand_in_the_eyes:
    aliases: [Песок в глаза]
    source: invented
    cost: 3
    once: battle
    check: {stat: agility, difficulty: 5, by: target}
    aura: blind
