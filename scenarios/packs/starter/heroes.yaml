# Figures are those before the weapon's bonus. PD and PDd are written as in monsters-1.yaml.
heroes:
  fray:
    aliases: [Фрай]
    source: monsterslayer
    note: His sheet shows no technique. Fire Trick and Night Targets are ours, so that Emission has something to send.
    note_ru: В его листе нет приёмов. Огненный Фокус и Цели Ночи добавили мы, чтобы Излучению было что посылать.
    archetype: mage
    hp: 10
    sp: 12
    mp: 15
    body: -2
    mind: 2
    unarmed: {damage: 1/2/Т/Л, pay: ca}
    techniques: [fire_trick, night_targets]
    mysteries: {emission: 3, transformation: 1}
  ilizshan:
    aliases: [Илизшан, mage]
    source: twisted-terra
    note: PD 1. Emission is ours.
    note_ru: Физическая защита 1. Излучение добавили мы.
    archetype: mage
    hp: 10
    mp: 6
    body: -2
    mind: 3
    defence: {physical: 1, life: 2}
    bonuses: [{if: blow.rolled, defence: {physical: -1}}]
    weapon: staff
    mysteries: {theft: 1, emission: 1}
  farmael:
    aliases: [Фармаэль, fighter]
    source: twisted-terra
    note: >-
      His defences are his robe's. He carries the psi-blades, and no bundled script changes weapons, so set `weapon` to
      have him fight with them. Disassembly, Stolen Moment and Counter-Shadow are ours.
    note_ru: >-
      Защиту ему даёт мантия. Пси-клинки он носит с собой, но встроенные тактики не меняют оружие, поэтому, чтобы он
      сражался ими, задайте `weapon`. Разбор, Украденный Миг и Контр-Тень добавили мы.
    archetype: fighter
    hp: 10
    mp: 4
    agility: -1
    body: 2
    defence: {mana: 1, time: 1}
    weapon: sword
    inventory: {psi_blades: 1}
    techniques: [stolen_moment, counter_shadow]
    mysteries: {enchantment: 1, disassembly: 1}
  sarmik:
    aliases: [Сармик]
    source: twisted-terra
    note: PDd 1. Summoning, the Serpent learnt for it and Falling Star are ours.
    note_ru: Защита от бросков 1. Призыв, изученного для него Змея и Падающую Звезду добавили мы.
    archetype: medium
    hp: 14
    mp: 4
    agility: -1
    body: -1
    mind: 1
    intuition: 2
    tags: [pdd]
    defence: {physical: 1}
    bonuses: &pdd_1 [{if: not blow.rolled, defence: {physical: -1}}]
    weapon: air_rod
    techniques: [falling_star]
    mysteries: {performance: 1, summoning: 1}
    summons: [serpent]
  truann:
    aliases: [Труанн]
    source: twisted-terra
    note: PDd 1. Mimicry and the Tricks are ours.
    note_ru: Защита от бросков 1. Мимикрию и Трюки добавили мы.
    archetype: trickster
    hp: 10
    sp: 20
    mp: 4
    agility: 2
    mind: -2
    intuition: 1
    tags: [pdd]
    defence: {physical: 1, mana: 1, life: 1, time: 1}
    bonuses: *pdd_1
    weapon: mages_wraps
    tricks: [throw_stone, pounce]
    mysteries: {transformation: 1, mimicry: 1}
  zario:
    aliases: [Зарио]
    source: twisted-terra
    note: PDd 1. Transfusion, Night Targets and Blessing of Day are ours.
    note_ru: Защита от бросков 1. Переливание, Цели Ночи и Благословение Дня добавили мы.
    archetype: medium
    hp: 10
    mp: 4
    agility: -1
    body: -1
    mind: 1
    intuition: 2
    tags: [pdd]
    defence: {physical: 1, life: 1}
    bonuses: *pdd_1
    weapon: pistol
    techniques: [night_targets, blessing_of_day]
    mysteries: {healing: 1, transfusion: 1}
