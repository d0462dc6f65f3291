# Level 2. PD and PDd are written as in monsters-1.yaml.
monsters:
  eyeball:
    aliases: [Глазастик]
    source: twisted-terra
    note: The ray bends toward the nearest enemies. We have the stare always force the final move, at our range of 3.
    note_ru: >-
      Луч изгибается к ближайшим врагам. У нас взгляд всегда вынуждает сделать последний ход, и дальность 3 тоже наша.
    level: 2
    hp: 30
    speed: 2
    points: 4
    tags: [eidolon_proof]
    defence: {mana: 1, life: 1, time: 1}
    attack: {aspect: life, cost: 1, range: 3, area: {around: ray, radius: 3, hits: all}, damage: 2, element: light}
    actions:
      evil_eye: {aliases: [Сглаз], roll: 11-14, range: 3, damage: enemies + 1, element: dark}
      blink: {aliases: [Моргание], roll: 16-17, target: self, effects: [{dispel: bleary}]}
      stare:
        aliases: [Взгляд]
        roll: 19-20
        target: enemy
        range: 3
        only: target.tagged('eidolon')
        copyable: false
        effects:
          - {compel: earth_final_move, if: target.has('earth_eidolon')}
          - {compel: water_final_move, if: target.has('water_eidolon')}
          - revert: true
          - {aura: bleary, to: self}
        otherwise: {target: self, copyable: false, aura: bleary}
  ruin_demon:
    aliases: [Демон руин]
    source: twisted-terra
    note: PD 1 and PDd 1.
    note_ru: Физическая защита 1 и защита от бросков 1.
    level: 2
    hp: 12
    mp: 6
    speed: 2
    points: 3
    tags: [demon]
    defence: {physical: 1}
    resist: {light: -2}
    immune: [dark]
    attack: {damage: 3}
    actions:
      call_bat:
        aliases: [Зов мыши]
        roll: 11-15
        aspect: mana
        cost: 1
        copyable: false
        only: not self.summoned
        effects: [{summon: bat, within: 2, waits: true}]
      rubble:
        aliases: [Обломки]
        roll: 16-20
        targets: 2
        effects: [{push: 1}, {damage: 1, element: earth}]
  zombie:
    aliases: [Зомби]
    source: twisted-terra
    level: 2
    hp: 15
    speed: 2
    points: 2
    tags: [undead]
    summon_level: 4
    attack: {damage: 2}
    actions:
      moan:
        aliases: [Стон]
        roll: 1-5
        area: {around: self, radius: 4}
        check: {stat: mind, difficulty: 4, by: target}
        aura: defenceless
  pixie_queen:
    aliases: [Королева пикси]
    source: twisted-terra
    note: Her immunity to critical hits needs no entry, as the simulated rules have none. Her orders reach whom she sees.
    note_ru: >-
      Иммунитет к критическим ударам записывать не нужно: в правилах симулятора их нет. Её приказы доходят до тех,
      кого она видит.
    level: 2
    hp: 18
    speed: 3
    points: 4
    tags: [magical, queen]
    summonable: false
    defence: {mana: 2, life: 2, time: 2}
    auras: [royal_favour]
    attack: {damage: 1 + target.level, element: air}
    actions:
      command:
        aliases: [Приказ]
        roll: 1-5
        target: other
        area: {around: self, radius: 60}
        only: target.tagged('magical')
        effects: [{strike: command}]
        otherwise:
          range: 2
          effects:
            - strike: weapon
            - {strike: weapon, area: {around: self, radius: 1, spares_target: true, most: 1}}
      bless:
        aliases: [Благословение]
        roll: 11-15
        target: other
        area: {around: self, radius: 60}
        only: target.tagged('magical')
        effects: [{temp_hp: 1}]
        otherwise: {target: self, effects: [{temp_hp: 3}]}
      tithe:
        aliases: [Дань]
        roll: 18-20
        target: other
        area: {around: self, radius: 60}
        only: target.tagged('magical') and target.temp_hp > 0
        effects: [{heal: 5}, {drain: target.temp_hp, resource: temp_hp}]
        otherwise: {target: self, heal: 5}
  mermaid:
    aliases: [Русалка]
    source: twisted-terra
    note: PDd 2. A convert's HP are doubled with temporary HP, and it keeps its own defences.
    note_ru: Защита от бросков 2. ОЗ обращённого удваиваются за счёт временных ОЗ, а защиты он сохраняет свои.
    level: 2
    hp: 20
    speed: 3
    points: 3
    tags: [mermaid, pdd]
    defence: {physical: 2, mana: 1, time: 1}
    bonuses: &pdd_2 [{if: not blow.rolled, defence: {physical: -2}}]
    resist: {fire: -1}
    attack: {damage: d2}
    actions:
      bathe: {aliases: [Омовение], roll: 1-5, target: self, heal: 2}
      reflect: {aliases: [Отражение], roll: 9-15, copyable: false, effects: [{copy: suffered}]}
      song:
        aliases: [Песня]
        roll: 16-19
        copyable: false
        effects: [{strike: itself}]
        otherwise:
          copyable: false
          target: other
          only: 1 <= target.level <= 2 and not target.tagged('mermaid') and not self.summoned
          effects: [{temp_hp: target.hp}, {transform: undead_mermaid}]
  undead_mermaid:
    base: mermaid
    aliases: [Русалка-нежить]
    source: twisted-terra
    note: The form that a Mermaid's convert takes.
    note_ru: Облик, который принимает обращённый Русалкой.
    tags: [form, mermaid, undead]
    summonable: false
  shaker:
    aliases: [Сотрясатель]
    source: twisted-terra
    note: PDd 2.
    note_ru: Защита от бросков 2.
    level: 2
    hp: 30
    speed: 1
    points: 3
    tags: [pdd]
    defence: {physical: 2, mana: 2}
    bonuses: *pdd_2
    resist: {water: -1}
    attack: {damage: d6}
    actions:
      shatter:
        aliases: [Разрушение ауры]
        roll: 8-11
        target: enemy
        range: 2
        only: target.boons + target.banes > 0
        effects: [{dispel: any}]
      tremor: {aliases: [Толчки], roll: 15-18, range: 2, targets: 3, damage: 2, element: earth}
  abyss_guardian:
    aliases: [Страж бездны]
    source: twisted-terra
    note: >-
      Closed, PD 3 and PDd 3. Its checks are of a kind that Monsterslayer dropped, so Agility, Body and Mind 4 are ours.
      We read its "magic" damage as Force, and have it turn a hero's strongest technique on him.
    note_ru: >-
      В закрытом облике физическая защита 3 и защита от бросков 3. От проверок такого вида «Монстробой» отказался,
      поэтому Ловкость, Тело и Разум со сложностью 4 — наши. «Магический» урон мы считаем уроном Силой, а против героя
      Страж у нас обращает его сильнейший приём.
    level: 2
    hp: 30
    speed: 0
    size: 3
    points: 10
    summonable: false
    defence: {physical: 3}
    attack:
      target: self
      effects:
        - {transform: open_guardian, bonus: {defence: {physical: -3, mana: 3, life: 3, time: 3}}}
        - &chill {drain: 1, resource: sp, area: {around: self, radius: 5, hits: enemies}}
    actions:
      knock_down:
        <<: &knock_down
          aliases: [Сбивание с ног]
          area: {around: self, radius: 2}
          check: {stat: agility, difficulty: 4, by: target}
          aura: knocked_down
        roll: 2-8
        copyable: false
      call_pixie:
        <<: &call_pixie {aliases: [Зов пикси], effects: [{summon: pixie, within: 4, waits: true}]}
        roll: 11-14
        copyable: false
      crush:
        <<: &crush {aliases: [Сокрушение], range: 2, damage: 4, element: earth}
        roll: 16-19
      fury:
        aliases: [Ярость]
        roll: 20
        copyable: false
        choose: {knock_down: *knock_down, call_pixie: *call_pixie, crush: *crush}
        effects: [{again: true}]
  open_guardian:
    aliases: [Раскрытый страж бездны]
    source: twisted-terra
    note: The Abyss Guardian's other form; see its note.
    note_ru: Второй облик Стража бездны; см. заметку о нём.
    level: 2
    hp: 30
    speed: 0
    tags: [form]
    summonable: false
    attack: {target: self, effects: [{revert: true}, *chill]}
    actions:
      miasma:
        aliases: [Миазмы]
        roll: 2-8
        copyable: false
        area: {around: self, radius: 1}
        check: {stat: body, difficulty: 4, by: target}
        aura: abyssal_poison
      dark_ray:
        aliases: [Луч тьмы]
        roll: 11-14
        range: 3
        effects:
          - {damage: 4, element: dark}
          - {damage: d4, element: dark, area: {around: line, hits: all, spares_target: true}}
      turn_blade:
        aliases: [Обращение]
        roll: 16-19
        copyable: false
        range: 4
        check: {stat: mind, difficulty: 4, by: target}
        effects: [{compel: own}]
      volley:
        aliases: [Залп]
        roll: 20
        copyable: false
        range: 4
        targets: 3
        effects: [{damage: 2, element: force}, {again: true}]
  lich_snail:
    aliases: [Улитка лич]
    source: twisted-terra
    note: PD 1. We have it curse the cells under its enemies, and its own side walk there unharmed.
    note_ru: Физическая защита 1. У нас она проклинает клетки под врагами, а её союзники ходят по ним без вреда.
    level: 2
    hp: 40
    mp: 30
    speed: 2
    size: 2
    points: 5
    tags: [undead]
    summonable: false
    defence: {physical: 1}
    bonuses: [{if: blow.rolled, defence: {physical: -1}}]
    attack: {damage: 1, range: 3}
    actions:
      call_zombie:
        aliases: [Зов зомби]
        roll: 8
        aspect: mana
        cost: 3
        copyable: false
        effects: [{summon: zombie, within: 2, waits: true}]
      curse: {aliases: [Проклятие], roll: 9-10, targets: 2, effects: [{terrain: cursed_ground}]}
      dark_bolt: {aliases: [Стрела тьмы], roll: 18-20, aspect: mana, cost: 2, range: 3, damage: d6, element: dark}
      feast: {aliases: [Пир], when: death, range: 3, target: self, aura: gorged}
  ghoul:
    aliases: [Упырь]
    source: twisted-terra
    note: The book words its attack loosely; we read the d6 as 3, 2, 1 Dark, then 1, 2, 3 physical. PDd 1.
    note_ru: >-
      В книге его атака описана нечётко; мы читаем к6 как 3, 2, 1 урона Тьмой, затем 1, 2, 3 физического. Защита от
      бросков 1.
    level: 2
    hp: 13
    speed: 1
    points: 2
    tags: [undead, pdd]
    defence: {physical: 1}
    bonuses: [{if: not blow.rolled, defence: {physical: -1}}]
    resist: {water: -1}
    immune: [fire, auras]
    attack:
      effects:
        - roll: d6
        - {damage: 4 - rolled, element: dark, if: rolled <= 3}
        - {damage: rolled - 3, if: rolled > 3}
    actions:
      gnaw:
        aliases: [Трапеза]
        roll: 1-5
        target: other
        range: 4
        only: target.tagged('undead')
        effects: [{heal: 2, to: self}, {heal: 1}]
        otherwise: {target: self, heal: 2}
      eat_aura:
        aliases: [Пожирание ауры]
        roll: 6-9
        target: enemy
        only: target.boons + target.banes > 0
        effects:
          - dispel: any
          - {aura: sated, to: self}
          - {damage: 2, check: {stat: mind, difficulty: 6, by: target}}

auras:
  bleary:
    aliases: [Мутный взор]
    source: twisted-terra
    bonus: {defence: {mana: -1, life: -1, time: -1}}
  defenceless:
    aliases: [Беззащитность]
    source: twisted-terra
    note: It takes PDd as well as PD.
    note_ru: Снимает и физическую защиту, и защиту от бросков.
    bonus: {defence: {physical: -99}}
    turns: 2
  royal_favour:
    aliases: [Милость королевы]
    source: twisted-terra
    bonus: {defence: {physical: 1}}
    shared: {only: "target.tagged('magical') and not target.tagged('queen')"}
  knocked_down:
    aliases: [Сбит с ног]
    source: twisted-terra
    forbids: [move]
    shake_off: 2
  abyssal_poison:
    aliases: [Яд бездны]
    source: twisted-terra
    each_turn: [{drain: 1}]
    stacks: true
  gorged:
    aliases: [Насыщение]
    source: twisted-terra
    bonus: {damage: 1}
    stacks: true
  sated:
    aliases: [Сытость]
    source: twisted-terra
    bonus: {defence: {physical: 1}}
    stacks: true
    charges: 1

terrain:
  cursed_ground:
    aliases: [Проклятая земля]
    source: twisted-terra
    hits: enemies
    on_enter: [{drain: 1}]
    each_turn: [{drain: 1}]
