# The names are Monsterslayer's; the effects there are unpublished. Eight follow Twisted Terra. The other four
# worked only out of combat in that game, so their effects are ours.
tags:
  leo: {name_ru: Лев}

mysteries:
  enchantment:
    aliases: [Зачарование]
    source: invented
    note: Aries. Puts a charm of +1 Fire on the hero's attacks for the fight, up to three charms.
    note_ru: Овен. До конца боя накладывает на атаки героя чары, дающие +1 урона Огнём; чар может быть до трёх.
    target: self
    only: stacks('enchanted') < 3
    aura: enchanted
  assembly:
    aliases: [Сборка]
    source: invented
    note: Taurus. Makes a Life Vial, if the hero carries fewer than two.
    note_ru: Телец. Создаёт Флакон жизни, если у героя их меньше двух.
    target: self
    only: items('life_vial') < 2
    effects: [{gain: life_vial}]
  healing:
    aliases: [Целительство]
    source: twisted-terra
    note: Gemini. The healer walks up if he can, and else heals from afar. We read its harm to the undead as pure damage.
    note_ru: Близнецы. Целитель подходит, если может, а иначе лечит издали. Вред для нежити мы считаем чистым уроном.
    heal: 3 + level
    otherwise:
      range: 3 + level
      heal: 3 + level - max(0, distance - 1)
      otherwise:
        range: 3 + level
        only: target.tagged('undead')
        damage: 3 + level - max(0, distance - 1)
        element: pure
  mimicry:
    aliases: [Мимикрия]
    source: twisted-terra
    adapted: true
    note: "Simplified: only on the hero's own turn, and only the Phase's last technique. Cancer."
    note_ru: "Упрощено: только в свой ход и только последний приём этой Фазы. Рак."
    effects: [{copy: phase}]
  transfusion:
    aliases: [Переливание]
    source: twisted-terra
    adapted: true
    note: >-
      Simplified: it never harms, and gives MP only when no HP can be given. Leo. A hero tagged `leo` has it at any
      range, as published; the range of 2 for the others is ours.
    note_ru: >-
      Упрощено: никогда не вредит и даёт ОМ, только когда нельзя дать ОЗ. Лев. У героя с меткой `leo` действует на
      любом расстоянии, как и опубликовано; дальность 2 для остальных — наша.
    <<: &give_hp {aspect: life, cost: level, target: other, range: 2, heal: 2 * level}
    only: &no_leo not self.tagged('leo')
    otherwise:
      <<: &give_mp {aspect: mana, cost: level, target: other, range: 2, effects: [{restore: 2 * level}]}
      only: *no_leo
      otherwise:
        <<: *give_hp
        range: 60
        only: &leo self.tagged('leo')
        otherwise: {<<: *give_mp, range: 60, only: *leo}
  disassembly:
    aliases: [Разбор]
    source: invented
    note: Virgo. Takes apart an enemy's arms and armour for three turns.
    note_ru: Дева. На три хода разбирает оружие и броню врага.
    only: not target.has('dismantled')
    aura: dismantled
  theft:
    aliases: [Воровство]
    source: twisted-terra
    adapted: true
    note: >-
      Libra. The 2+L Spheres and the one chance in five of an item are published. The meaning in battle is ours:
      each Sphere gives the thief 1 temporary HP, and the item is a Life Vial.
    note_ru: >-
      Весы. Сферы (2 + уровень) и один шанс из пяти на предмет опубликованы. Их смысл в бою — наш: каждая Сфера даёт
      вору 1 временное ОЗ, а предмет — Флакон жизни.
    target: enemy
    roles: [debuff]
    effects:
      - roll: d5
      - {temp_hp: 2 + level, to: self, if: rolled > 1}
      - {gain: life_vial, to: self, if: rolled == 1}
  transformation:
    aliases: [Преображение]
    source: twisted-terra
    adapted: true
    note: "Simplified: two forms only. Our rule picks Earth with an enemy within 3 cells, else Water. Scorpio."
    note_ru: >-
      Упрощено: только два облика. По нашему правилу выбирается Земля, если враг не дальше 3 клеток, а иначе Вода.
      Скорпион.
    target: self
    only: not tagged('eidolon')
    roles: [transform]
    effects:
      - {transform: earth_eidolon, turns: 4 + level, bonus: {defence: {physical: 1}}, if: enemy_distance <= 3}
      - {temp_hp: 5, if: enemy_distance <= 3}
      - {transform: water_eidolon, turns: 4 + level, if: enemy_distance > 3}
  emission:
    aliases: [Излучение]
    source: twisted-terra
    note: Sagittarius.
    note_ru: Стрелец.
    combat_action: true
    range: 2 + level
    effects: [{copy: known}]
  synthesis:
    aliases: [Синтез]
    source: invented
    note: Capricorn. Brews a remedy that ends one bane and gives 1+L temporary HP.
    note_ru: "Козерог. Создаёт снадобье, которое снимает одну вредную Ауру и даёт временные ОЗ: 1 + уровень."
    only: target.banes or not target.temp_hp
    effects: [{dispel: bane}, {temp_hp: 1 + level}]
  performance:
    aliases: [Выступление]
    source: twisted-terra
    adapted: true
    note: "Simplified: one Title, +1 MP a Phase, for the allies in sight. Aquarius."
    note_ru: "Упрощено: один Титул, +1 ОМ за Фазу, для союзников в поле зрения. Водолей."
    aspect: soul
    cost: 2
    only: not self.has('mana_title')
    area: {around: self, radius: 60}
    aura: mana_title
  summoning:
    aliases: [Призыв]
    source: twisted-terra
    note: Pisces. Calls the strongest monster that the hero has learnt by an unarmed attack (R9).
    note_ru: Рыбы. Призывает сильнейшего монстра из тех, кого герой изучил безоружной атакой (R9).
    combat_action: true
    effects: [{summon: learnt, turns: 3 + level}]

auras:
  enchanted:
    aliases: [Чары]
    source: invented
    stacks: 3
    reactions:
      charm: {aliases: [Чары], when: attack, damage: "stacks('enchanted')", element: fire}
  dismantled:
    aliases: [Разобран]
    source: invented
    bonus: {damage: -1, defence: {physical: -1}}
    turns: 3
  mana_title:
    aliases: [Титул маны]
    source: twisted-terra
    note: The name is ours.
    note_ru: Название — наше.
    each_turn: [{restore: 1}]
  hardened:
    aliases: [Твердь]
    source: twisted-terra
    note: We read the Earth Eidolon's +1 as not stacking, and as lasting the fight.
    note_ru: Мы считаем, что +1 Эйдолона Земли не складывается и держится до конца боя.
    bonus: {defence: {physical: 1}}

# The forms of Transformation. A hero in one keeps their own figures, so `hp` here is never read.
monsters:
  earth_eidolon:
    aliases: [Эйдолон Земли]
    source: twisted-terra
    note: "Simplified: a shortened table."
    note_ru: "Упрощено: таблица сокращена."
    hp: 10
    tags: [form, eidolon]
    summonable: false
    attack: {damage: d6 + level, element: earth}
    actions:
      harden: {aliases: [Твердь], roll: 1-6, target: self, aura: hardened}
      boulder:
        aliases: [Валун]
        roll: 10-15
        range: 3
        only: not target.tagged('eidolon_proof')
        effects:
          - {damage: 2 * level, element: earth}
          - damage: level
            element: earth
            area: {around: target, radius: 1, spares_target: true}
            if: not target.tagged('eidolon_proof')
      landslide:
        aliases: [Обвал]
        roll: 19-20
        <<: &landslide
          area: {around: self, radius: 2}
          only: not target.tagged('eidolon_proof')
          effects: [{damage: 2 + level, element: earth}, {revert: true, to: self}]
  water_eidolon:
    aliases: [Эйдолон Воды]
    source: twisted-terra
    note: "Simplified: a shortened table."
    note_ru: "Упрощено: таблица сокращена."
    hp: 10
    tags: [form, eidolon]
    summonable: false
    attack: {damage: 2 + level, element: water, range: 3-7}
    actions:
      torrent:
        aliases: [Поток]
        roll: 1-6
        range: 3-7
        only: not target.tagged('eidolon_proof')
        damage: 3 + 2 * level
        element: water
      flood:
        aliases: [Потоп]
        roll: 19-20
        <<: &flood
          copyable: false
          area: {around: self, radius: 5}
          only: not target.tagged('eidolon_proof')
          effects: [{damage: level, element: pure}, {revert: true, to: self}]

# The Eidolons' final moves once more, as techniques, so that an Eyeball can force them.
techniques:
  earth_final_move:
    <<: *landslide
    aliases: [Последний ход Земли]
    source: twisted-terra
    note: The Earth Eidolon's 19-20, when it is forced. No hero learns it.
    note_ru: 19–20 Эйдолона Земли, когда его к этому вынуждают. Герои этого не изучают.
    aspect: soul
  water_final_move:
    <<: *flood
    aliases: [Последний ход Воды]
    source: twisted-terra
    note: The Water Eidolon's 19-20, when it is forced. No hero learns it.
    note_ru: 19–20 Эйдолона Воды, когда его к этому вынуждают. Герои этого не изучают.
    aspect: soul
