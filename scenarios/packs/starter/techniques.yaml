# The prices are the published ones. In Twisted Terra a hero had 6 AP a turn beside the Combat Action, so a
# price of 6 or less needed no reserve there. `learn` is the points that teach a technique for good.
tags:
  bow: {name_ru: лук}
  spear: {name_ru: копьё}
  rank_2_spear: {name_ru: копьё 2-го ранга}
  pdd: {name_ru: защита от бросков}

techniques:
  # Taught by weapons
  dew:
    aliases: [Роса]
    source: twisted-terra
    aspect: life
    cost: 1
    learn: 18
    target: other
    heal: 3
  power_channel:
    aliases: [Канал Силы]
    source: twisted-terra
    note: Published for the dirk; here it works with any weapon.
    note_ru: Опубликован для кортика; здесь работает с любым оружием.
    aspect: mana
    cost: 4
    learn: 24
    target: self
    aura: channelled
  shining_sword:
    aliases: [Сияющий Меч]
    source: twisted-terra
    aspect: life
    cost: 3
    learn: 20
    effects: [{strike: weapon}, {aura: blind}]
  quake:
    aliases: [Тряска]
    source: twisted-terra
    adapted: true
    note: "Simplified: the three shocks of 1 Earth all fall on one cell, as one blow."
    note_ru: "Упрощено: все три толчка по 1 урона Землёй приходятся в одну клетку, как один удар."
    aspect: life
    cost: 2
    learn: 16
    range: 2
    damage: 3
    element: earth
  rainbow_ray:
    aliases: [Радужный Луч]
    source: twisted-terra
    aspect: mana
    cost: 1
    learn: 16
    range: 3
    damage: 2
    element: air
  fire_jab:
    aliases: [Огненный Укол]
    source: twisted-terra
    aspect: mana
    cost: 2
    learn: 22
    damage: d4+1
    element: fire
  ring_of_steel:
    aliases: [Звон Стали]
    source: twisted-terra
    aspect: life
    cost: 3
    learn: 20
    effects: [{strike: weapon}, {aura: silence}]

  # Time
  counter_shadow:
    aliases: [Контр-Тень]
    source: twisted-terra
    adapted: true
    note: The book has it strike just before the damage is taken. Here it is just after, even if that knocks the hero out.
    note_ru: В книге срабатывает перед самым получением урона. Здесь — сразу после, даже если герой от него выбыл.
    aspect: time
    cost: 2
    learn: 20
    when: damage
    range: 2
    damage: 1
    element: dark
  counter_light:
    aliases: [Контр-Свет]
    source: twisted-terra
    adapted: true
    note: Just after the damage is taken, as with Counter-Shadow.
    note_ru: Сразу после получения урона, как и Контр-Тень.
    aspect: time
    cost: 2
    learn: 18
    when: damage
    target: other
    range: 2
    heal: 1
  temporal_radius:
    aliases: [Темпоральный Радиус]
    source: twisted-terra
    aspect: time
    cost: 4
    learn: 35
    target: self
    only: self.wears('bow')
    aura: far_shot
  blessing_of_day:
    aliases: [Благословение Дня]
    source: twisted-terra
    aspect: time
    cost: 4
    learn: 33
    range: 2
    heal: 3
  shaft_spin:
    aliases: [Вращение Древка]
    source: twisted-terra
    aspect: time
    cost: 5
    learn: 25
    only: self.wears('spear')
    area: {around: self, radius: 1}
    damage: 2 + self.wears('rank_2_spear')
  night_targets:
    aliases: [Цели Ночи]
    source: twisted-terra
    adapted: true
    note: >-
      The book divides the roll at will. Here it goes evenly to two enemies, or all but 1 to the first; with no second
      enemy in range, the caster takes that 1.
    note_ru: >-
      В книге бросок делится как угодно. Здесь он идёт поровну двум врагам или весь, кроме 1, первому; если второго
      врага в пределах дальности нет, эту единицу получает сам заклинатель.
    aspect: time
    cost: 5
    learn: 35
    range: 2
    choose:
      focused:
        aliases: [сосредоточенно]
        only: enemies_within(2) >= 2
        effects:
          - roll: d4+2
          - {damage: rolled - 1, element: dark}
          - {damage: 1, element: dark, area: &second {around: self, radius: 2, most: 1, spares_target: true}}
      even:
        aliases: [поровну]
        only: enemies_within(2) >= 2
        effects:
          - roll: d4+2
          - {damage: (rolled + 1) // 2, element: dark}
          - {damage: rolled // 2, element: dark, area: *second}
      alone:
        aliases: [с собой]
        only: enemies_within(2) < 2 and hp > 1
        effects: [{roll: d4+2}, {damage: rolled - 1, element: dark}, {damage: 1, element: dark, to: self}]
  unseen_strike:
    aliases: [Невидимый Удар]
    source: twisted-terra
    aspect: time
    cost: 6
    learn: 32
    range: 3
    targets: 2
    only: self.wears('spear') and target.defence('physical') > 0 and not target.tagged('pdd')
    effects: [{drain: target.defence('physical')}]
  angelic_chime:
    aliases: [Ангельский Звон]
    source: twisted-terra
    aspect: time
    cost: 6
    learn: 40
    target: other
    area: {around: self, radius: 1}
    heal: 2
  sniper:
    aliases: [Снайпер]
    source: twisted-terra
    aspect: time
    cost: 7
    learn: 23
    target: self
    only: self.wears('bow')
    aura: sniping
  embrace_of_darkness:
    aliases: [Объятия Тьмы]
    source: twisted-terra
    aspect: time
    cost: 8
    learn: 35
    area: {around: self, radius: 2}
    damage: d4 if distance == 2 else 1
    element: dark
  time_of_life:
    aliases: [Время Жизни]
    source: twisted-terra
    adapted: true
    note: The book sells any amount up to the hero's level. Here it is always the most.
    note_ru: В книге можно купить любое количество, не больше уровня героя. Здесь всегда берётся наибольшее.
    aspect: time
    cost: level
    learn: 40
    range: 2
    effects: [{temp_hp: level}]
  time_of_vengeance:
    aliases: [Время Мести]
    source: twisted-terra
    adapted: true
    note: The book sells any amount up to the hero's level. Here it is always the most, and it includes the attack.
    note_ru: >-
      В книге можно купить любое количество, не больше уровня героя. Здесь всегда берётся наибольшее, и атака входит в
      приём.
    aspect: time
    cost: level
    learn: 40
    range: 2-2
    only: reach - speed >= 2
    effects: [{strike: weapon, extra: level}]
  fear:
    aliases: [Страх]
    source: twisted-terra
    adapted: true
    note: From the Atlas. We read an enemy's weakest attack as its basic one, and its running as a push of 2 cells.
    note_ru: Из Атласа. Слабейшей атакой врага мы считаем базовую, а его бегство — толчком на 2 клетки.
    aspect: time
    cost: 9
    learn: 33
    range: 1
    effects:
      - strike: weapon
      - {strike: itself, area: {around: target, radius: 2}}
      - {push: 2, area: {around: target, radius: 2}}
  stolen_moment:
    aliases: [Украденный Миг]
    source: invented
    note: The published Time techniques are cheap and mild. This one and the next show what a reserve of 12 can buy.
    note_ru: Опубликованные приёмы Времени дёшевы и слабы. Этот и следующий показывают, что можно купить на резерв в 12.
    aspect: time
    cost: 6
    effects: [{strike: weapon, times: 2}]
  falling_star:
    aliases: [Падающая Звезда]
    source: invented
    aspect: time
    cost: 9
    range: 4
    area: {around: target, radius: 1}
    damage: d4+2
    element: light

  # The other samples
  steel_echo:
    aliases: [Стальное Эхо]
    source: twisted-terra
    note: Published for the sword; here it works with any weapon.
    note_ru: Опубликовано для меча; здесь работает с любым оружием.
    aspect: mana
    cost: 3
    effects: [{strike: weapon, times: 2}]
  bloodthirst:
    aliases: [Жажда Крови]
    source: twisted-terra
    note: Published for the sword; here it works with any weapon.
    note_ru: Опубликована для меча; здесь работает с любым оружием.
    aspect: mana
    cost: 2
    effects: [{strike: weapon, pierce: true}]
  fire_trick:
    aliases: [Огненный Фокус]
    source: twisted-terra
    aspect: mana
    cost: 2
    range: 2
    damage: 2
    element: fire
  refresh:
    aliases: [Освежение]
    source: twisted-terra
    aspect: mana
    cost: 1
    target: self
    heal: 2
  stoneskin:
    aliases: [Каменная Кожа]
    source: twisted-terra
    note: We read it as on oneself, for the fight.
    note_ru: Мы считаем, что она накладывается на себя и до конца боя.
    aspect: life
    cost: 2
    target: self
    aura: stony
  counterattack:
    aliases: [Контратака]
    source: twisted-terra
    note: Published for the sword; here it works with any weapon.
    note_ru: Опубликована для меча; здесь работает с любым оружием.
    aspect: life
    cost: 2
    when: hit
    effects: [{strike: weapon}]
  surge_of_madness:
    aliases: [Всплеск Безумия]
    source: twisted-terra
    aspect: life
    cost: 5
    damage: d6+3
    element: water
    effects: [{strike: itself, chance: 50}]
  anathema:
    aliases: [Анафема]
    source: twisted-terra
    adapted: true
    note: "Simplified: the next blow is followed by 3 Force, our figure, in place of its own amount."
    note_ru: "Упрощено: за следующим ударом идёт 3 урона Силой (число наше), а не столько же, сколько нанёс удар."
    aspect: soul
    cost: 4
    range: 5
    aura: accursed
  shared_sorrow:
    aliases: [Общая Печаль]
    source: twisted-terra
    note: The pistol teaches it; here it works with any weapon. We do not know how many points teach it for good.
    note_ru: >-
      Ей обучает пистолет; здесь она работает с любым оружием. Сколько очков нужно, чтобы выучить её навсегда, мы не
      знаем.
    aspect: soul
    cost: 3
    effects: [{strike: weapon}, {damage: 3}]

auras:
  time_mastery:
    aliases: [Мастерство Времени]
    source: twisted-terra
    note: >-
      A passive skill, which Farmael's robe teaches for 70 points. Here nothing is learnt but techniques, so give it as
      a trait: under a hero's `auras`, or a Milestone's.
    note_ru: >-
      Пассивный навык, которому мантия Фармаэля обучает за 70 очков. Здесь изучаются только приёмы, поэтому давайте
      его как врождённую Ауру: в `auras` героя или Вехи.
    bonuses: [{if: blow.time and blow.technique, all_damage: 1, healing: 1, per_level: true}]
  channelled:
    aliases: [Канал Силы]
    source: twisted-terra
    maximise: true
    charges: 3
  far_shot:
    aliases: [Темпоральный Радиус]
    source: twisted-terra
    bonus: {range: 2}
  sniping:
    aliases: [Снайпер]
    source: twisted-terra
    bonus: {pierce: 1}
    charges: 3
    spent_on: reaction
    reactions:
      pin: {aliases: [Пригвождение], when: attack, chance: 50, aura: stop}
  stony:
    aliases: [Каменная Кожа]
    source: twisted-terra
    bonus: {defence: {physical: 1}}
  accursed:
    aliases: [Анафема]
    source: twisted-terra
    adapted: true
    note: "Simplified: 3 Force, our figure, in place of the blow's own amount."
    note_ru: "Упрощено: 3 урона Силой (число наше), а не столько же, сколько нанёс удар."
    harmful: true
    charges: 1
    reactions:
      echo: {aliases: [Отзвук], when: hit, target: self, damage: 3, element: force}
