# Consumables, at their published AP. A potion may go to an ally, whom we take to be adjacent. We read
# pills, oils and essences as used on oneself.
items:
  life_vial: {aliases: [Флакон жизни], source: twisted-terra, cost: 2, target: ally, heal: 3}
  mana_vial: {aliases: [Флакон маны], source: twisted-terra, cost: 2, target: ally, effects: [{restore: 3}]}
  elixir: {aliases: [Эликсир], source: twisted-terra, cost: 2, target: ally, heal: 10}
  ether: {aliases: [Эфир], source: twisted-terra, cost: 2, target: ally, effects: [{restore: 10}]}
  ink_lotus:
    aliases: [Чернильный лотос]
    source: twisted-terra
    cost: 2
    target: ally
    effects: [{restore: 5, resource: sp}]
  phoenix_pollen:
    aliases: [Пыльца феникса]
    source: twisted-terra
    note: The 1 HP and the range of 1 are ours.
    note_ru: 1 ОЗ и дальность 1 — наши.
    cost: 3
    effects: [{revive: 1}]
  acoustic_grenade:
    aliases: [Акустическая граната]
    source: twisted-terra
    note: We read the soul level as the thrower's level.
    note_ru: Уровень души мы понимаем как уровень бросающего.
    cost: 2
    range: 4
    effects:
      - {damage: 3 * level, element: sound}
      - {damage: level, element: sound, area: {around: target, radius: 1, spares_target: true}}
  fire_pill: {aliases: [Пилюля от огня], source: twisted-terra, cost: 3, target: self, aura: fireproof}
  dark_pill: {aliases: [Пилюля от тьмы], source: twisted-terra, cost: 3, target: self, aura: darkproof}

  # The book's oils and ointments (+1) and its essences and salts (+3), under names of ours. It has none for
  # the soul defence, so those two are invented.
  physical_oil: {aliases: [Масло тела], source: twisted-terra, cost: 2, target: self, aura: physical_oil}
  mana_oil: {aliases: [Масло маны], source: twisted-terra, cost: 2, target: self, aura: mana_oil}
  life_oil: {aliases: [Масло жизни], source: twisted-terra, cost: 2, target: self, aura: life_oil}
  time_oil: {aliases: [Масло времени], source: twisted-terra, cost: 2, target: self, aura: time_oil}
  soul_oil: {aliases: [Масло души], source: invented, cost: 2, target: self, aura: soul_oil}
  physical_essence: {aliases: [Эссенция тела], source: twisted-terra, cost: 2, target: self, aura: physical_essence}
  mana_essence: {aliases: [Эссенция маны], source: twisted-terra, cost: 2, target: self, aura: mana_essence}
  life_essence: {aliases: [Эссенция жизни], source: twisted-terra, cost: 2, target: self, aura: life_essence}
  time_essence: {aliases: [Эссенция времени], source: twisted-terra, cost: 2, target: self, aura: time_essence}
  soul_essence: {aliases: [Эссенция души], source: invented, cost: 2, target: self, aura: soul_essence}

auras:
  fireproof: {aliases: [Защита от огня], source: twisted-terra, bonus: {resist: {fire: 2}}}
  darkproof: {aliases: [Защита от тьмы], source: twisted-terra, bonus: {resist: {dark: 2}}}
  physical_oil: {aliases: [Масло тела], source: twisted-terra, turns: 4, bonus: {defence: {physical: 1}}}
  mana_oil: {aliases: [Масло маны], source: twisted-terra, turns: 4, bonus: {defence: {mana: 1}}}
  life_oil: {aliases: [Масло жизни], source: twisted-terra, turns: 4, bonus: {defence: {life: 1}}}
  time_oil: {aliases: [Масло времени], source: twisted-terra, turns: 4, bonus: {defence: {time: 1}}}
  soul_oil: {aliases: [Масло души], source: invented, turns: 4, bonus: {defence: {soul: 1}}}
  physical_essence: {aliases: [Эссенция тела], source: twisted-terra, turns: 4, bonus: {defence: {physical: 3}}}
  mana_essence: {aliases: [Эссенция маны], source: twisted-terra, turns: 4, bonus: {defence: {mana: 3}}}
  life_essence: {aliases: [Эссенция жизни], source: twisted-terra, turns: 4, bonus: {defence: {life: 3}}}
  time_essence: {aliases: [Эссенция времени], source: twisted-terra, turns: 4, bonus: {defence: {time: 3}}}
  soul_essence: {aliases: [Эссенция души], source: invented, turns: 4, bonus: {defence: {soul: 3}}}
