weapons:
  wand:
    aliases: [Волшебная Палочка]
    source: twisted-terra
    damage: 1
    bonus: {hp: 2}
    techniques: [dew]
  dirk:
    aliases: [Кортик]
    source: twisted-terra
    damage: d4
    bonus: {mp: 2}
    techniques: [power_channel]
  sword:
    aliases: [Меч]
    source: twisted-terra
    damage: d4+1
    techniques: [shining_sword]
  gloves:
    aliases: [Перчатки]
    source: twisted-terra
    damage: 2
    techniques: [counter_shadow]
  mages_wraps:
    aliases: [Повязки Мага]
    source: twisted-terra
    damage: 1
    bonus: {hp: 1, mp: 1}
    techniques: [quake]
  air_rod:
    aliases: [Воздушный Прут]
    source: twisted-terra
    damage: 1
    bonus: {mp: 6}
    techniques: [rainbow_ray]
  staff:
    aliases: [Посох]
    source: twisted-terra
    damage: 1
    bonus: {mp: 8}
    techniques: [fire_jab]
  axe:
    aliases: [Топор]
    source: twisted-terra
    damage: d4+2
    techniques: [ring_of_steel]
  bow:
    aliases: [Лук]
    source: twisted-terra
    damage: 2
    range: 4-7
    tags: [bow]
    techniques: [sniper]
  spear:
    aliases: [Копье, Копьё]
    source: twisted-terra
    note: "Simplified: the second target may touch the first at a corner, where the book asks for an edge."
    note_ru: "Упрощено: вторая цель может касаться первой углом, а книга требует общей стороны."
    damage: 3 - distance
    range: 2
    area: {around: target, radius: 1, most: 2}
    tags: [spear]
    techniques: [shaft_spin]
  pistol:
    aliases: [Пистолет]
    source: twisted-terra
    note: The shares of the d6 are rounded down. In the sum of a target's defences, only the larger of PD and PDd counts.
    note_ru: >-
      Доли к6 округляются вниз. В сумме защит цели из физической защиты и защиты от бросков учитывается только
      большая.
    bonus: {mp: 8}
    techniques: [shared_sorrow]
    range: 3-60
    area: {around: line}
    effects:
      - roll: d6
      - damage: max(1, rolled // hits) - target.defences if target.defences else target.level
        element: pure
  psi_blades:
    aliases: [Пси-клинки]
    source: twisted-terra
    note: Farmael's own, d4 Light each and two at once. We read them as a weapon, and the two as one blow.
    note_ru: "Личное оружие Фармаэля: по к4 Светом каждый, оба сразу. Мы считаем их оружием, а два удара — одним."
    damage: 2d4
    element: light

  # Ranks 2 and 3: those that teach Time techniques. The Russian names are ours.
  angelic_bow:
    aliases: [Ангельский лук]
    source: twisted-terra
    damage: 3
    range: 5-8
    tags: [bow]
    techniques: [time_of_life]
  night_bow:
    aliases: [Ночной лук]
    source: twisted-terra
    damage: 2
    range: 2-7
    tags: [bow]
    techniques: [temporal_radius]
  ornate_wand:
    aliases: [Узорная палочка]
    source: twisted-terra
    note: "Simplified: its 1 temporary SP in the day's first fight is left out."
    note_ru: "Упрощено: 1 временное ДЗ в первом бою дня не учитывается."
    damage: 2
    techniques: [counter_light]
  spirit_spear:
    base: spear
    aliases: [Копьё духов]
    source: twisted-terra
    damage: 5 - 2 * distance
    tags: [spear, rank_2_spear]
    techniques: [unseen_strike]
  runic_spear:
    base: spear
    aliases: [Руническое копьё]
    source: twisted-terra
    damage: 4 - distance
    tags: [spear, rank_2_spear]
    techniques: [time_of_vengeance]
  sorcerers_gloves:
    aliases: [Перчатки чародея]
    source: twisted-terra
    damage: 2
    techniques: [night_targets]
  demonic_bracers:
    aliases: [Демонические наручи]
    source: twisted-terra
    damage: 3
    element: dark
    techniques: [embrace_of_darkness]
  moon_prism:
    aliases: [Лунная призма]
    source: twisted-terra
    damage: 2
    bonus: {speed: 1}
    techniques: [blessing_of_day]
  holy_rod:
    aliases: [Святой жезл]
    source: twisted-terra
    note: "Simplified: its 2 temporary SP in the day's first fight are left out."
    note_ru: "Упрощено: 2 временных ДЗ в первом бою дня не учитываются."
    damage: 2
    techniques: [angelic_chime]
  reaper:
    aliases: [Жнец]
    source: twisted-terra
    note: A scythe from the Atlas. Its +1 AP a turn is +1 Speed here, since Speed is what gives AP.
    note_ru: Коса из Атласа. Её +1 ОД за ход здесь записано как +1 к Скорости, ведь ОД даёт именно Скорость.
    damage: 6
    range: 2-2
    bonus: {speed: 1}
    techniques: [fear]
