# Level 3. PD and PDd are written as in monsters-1.yaml.
monsters:
  arachnid:
    aliases: [Арахнид]
    source: twisted-terra
    note: Of its two basic attacks, we have it throw the web when it cannot reach to bite.
    note_ru: Из двух базовых атак он у нас бросает паутину, когда не достаёт до цели укусом.
    level: 3
    hp: 40
    speed: 2
    points: 6
    attack:
      damage: d4
      otherwise: {range: 2, damage: 2, aura: web}
    actions:
      spit_acid:
        aliases: [Кислотный плевок]
        roll: 1-3
        range: 3
        check: {stat: body, difficulty: 8, by: target}
        aura: acid
      scuttle: {aliases: [Рывок], roll: 5-9, aspect: life, cost: 4, target: self, aura: scuttling}
      tighten:
        aliases: [Удавка]
        roll: 20
        range: 2
        damage: 2
        aura: web
        effects: [{damage: 3, if: target.has('web'), area: {around: self, radius: 60}}]
  golem:
    aliases: [Голем]
    source: twisted-terra
    note: PD 3 and PDd 3. We have it give up a point of each in turn, PD first.
    note_ru: Физическая защита 3 и защита от бросков 3. У нас он отдаёт по очку каждой поочерёдно, начиная с физической.
    level: 3
    hp: 15
    speed: 1
    points: 4
    defence: {physical: 3}
    attack: {damage: d6}
    actions:
      smash:
        aliases: [Сокрушительный удар]
        roll: 18-20
        damage: d6+3
        effects:
          - {drain: 5, to: self, if: self.defence('physical') == 0}
          - {aura: cracked, to: self, if: self.has('chipped')}
          - {dispel: chipped, to: self}
          - {aura: chipped, to: self, if: last == 0 and self.defence('physical') > 0}
  decay_demon:
    aliases: [Демон тлена]
    source: twisted-terra
    note: We read its 9 as readying it to rise once, when it next falls.
    note_ru: Его 9 мы понимаем как готовность один раз восстать, когда он падёт.
    level: 3
    hp: 10
    speed: 3
    points: 3
    tags: [demon]
    summon_level: 4
    defence: {mana: 4, life: 2, time: 6}
    attack: {damage: 2}
    actions:
      devour:
        aliases: [Пожирание]
        roll: 1-2
        range: 5
        only: target.summoned
        effects: [{drain: target.hp}, {aura: decay, to: self}, {drain: 2, to: self}]
      defy_death:
        aliases: [Попрание смерти]
        roll: 9
        copyable: false
        target: self
        effects: [{aura: undying}, {aura: decay}]
      swap:
        aliases: [Обмен]
        roll: 16-18
        target: other
        range: 5
        effects: [{teleport: swap}, {aura: decay, to: self}]
      crumble:
        aliases: [Осыпание]
        when: hit
        target: self
        effects: [{drain: 1, if: technique_range == 2}]
      last_breath: {aliases: [Последний вздох], when: out, damage: "stacks('decay')", element: dark}
  forest_spirit:
    aliases: [Дух леса]
    source: twisted-terra
    note: PD 2 and PDd 2. We read its 16-18 as done to an enemy.
    note_ru: Физическая защита 2 и защита от бросков 2. Мы считаем, что его 16–18 направлено на врага.
    level: 3
    hp: 30
    speed: 3
    points: 6
    defence: {physical: 2}
    attack: {damage: 3, element: earth, range: 2}
    actions:
      lash: {aliases: [Хлыст], roll: 5-9, range: 2, damage: d6}
      sap:
        aliases: [Сок жизни]
        roll: 16-18
        target: enemy
        effects: [{drain: 3}, {aura: forest_mana}, {restore: 3}]
      splash: {aliases: [Брызги], when: physical_hit, once: phase, damage: 2, element: water}
  goblin_lord:
    aliases: [Повелитель гоблинов]
    source: twisted-terra
    note: His healing reaches himself and the goblins he sees.
    note_ru: Он лечит себя и гоблинов, которых видит.
    level: 3
    hp: 18
    mp: 10
    speed: 2
    points: 6
    tags: [goblin]
    summonable: false
    auras: [fire_ward]
    attack: {damage: "d2 + count('goblin', 1)"}
    actions:
      call_goblin:
        aliases: [Зов гоблина]
        roll: 1-3
        aspect: mana
        cost: 2
        copyable: false
        effects: [{summon: goblin_runt, within: 3}]
      scheme: {aliases: [Замысел], roll: 4, copyable: false, target: self, effects: [{restore: 1}, {again: true}]}
      war_fire:
        aliases: [Огонь войны]
        roll: 5-9
        aspect: mana
        cost: 1
        range: 2
        damage: 1 + count('goblin')
        element: fire
      rally:
        aliases: [Клич]
        roll: 19-20
        area: {around: self, radius: 60}
        only: target.tagged('goblin')
        heal: 2
  goblin_runt:
    base: goblin
    aliases: [Гоблин-недоросль]
    source: twisted-terra
    note: The 4-HP Goblin that the Goblin Lord summons; the name is ours.
    note_ru: Гоблин с 4 ОЗ, которого призывает Повелитель гоблинов; название — наше.
    hp: 4
    tags: [variant, goblin]

auras:
  web:
    aliases: [Паутина]
    source: twisted-terra
    forbids: [move]
    shake_off: 3
  scuttling:
    aliases: [Рывок]
    source: twisted-terra
    bonus: {speed: 3}
    turns: 1
  chipped:
    aliases: [Сколы]
    source: twisted-terra
    note: A point of PD that the Golem has given up. With one of PDd it makes a stack of `cracked`.
    note_ru: Очко физической защиты, которое отдал Голем. Вместе с очком защиты от бросков даёт слой Трещин.
    harmful: true
    bonuses: [{if: not blow.rolled, defence: {physical: -1}}]
  cracked:
    aliases: [Трещины]
    source: twisted-terra
    bonus: {defence: {physical: -1}}
    stacks: true
  decay:
    aliases: [Тлен]
    source: twisted-terra
    harmful: false
    stacks: true
  undying:
    aliases: [Неумирание]
    source: twisted-terra
    charges: 1
    reactions:
      rise:
        aliases: [Восстание]
        when: out
        target: self
        only: count('demon') == 0
        effects: [{revive: 2}]
  forest_mana:
    aliases: [Мана леса]
    source: twisted-terra
    bonus: {mp: 3}
    stacks: true
  fire_ward:
    aliases: [Оберег от огня]
    source: twisted-terra
    immune: [fire]
    shared: {within: 1, only: "target.tagged('goblin')"}
