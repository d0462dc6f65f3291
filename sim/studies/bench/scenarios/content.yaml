# The definitions that the benchmark scenarios use: a fixed copy of part of the starter pack, with the
# `casual` script as `balanced`. Any edit changes the signatures in docs/speed.md.
auras:
  poison:
    source: twisted-terra
    each_turn:
    - {drain: 1}
  blind: {source: twisted-terra, miss: 50, charges: 3}
  silence:
    source: twisted-terra
    forbids: [magic]
    charges: 3
  stop:
    source: twisted-terra
    forbids: [move]
    turns: 3
  fright:
    source: twisted-terra
    bonus:
      defence: {physical: -1}
    stacks: true
  sniping:
    source: twisted-terra
    bonus: {pierce: 1}
    charges: 3
    spent_on: reaction
    reactions:
      pin: {when: attack, chance: 50, aura: stop}
  headless:
    source: twisted-terra
    bonus: {hp: -2}
    turns: 2
  bleary:
    source: twisted-terra
    bonus:
      defence: {mana: -1, life: -1, time: -1}
  royal_favour:
    source: twisted-terra
    bonus:
      defence: {physical: 1}
    shared: {only: target.tagged('magical') and not target.tagged('queen')}
  cracked:
    source: twisted-terra
    bonus:
      defence: {physical: -1}
    stacks: true
  forest_mana:
    source: twisted-terra
    bonus: {mp: 3}
    stacks: true
  fire_ward:
    source: twisted-terra
    immune: [fire]
    shared: {within: 1, only: target.tagged('goblin')}
  enchanted:
    source: invented
    stacks: 3
    reactions:
      charm: {when: attack, damage: stacks('enchanted'), element: fire}
  dismantled:
    source: invented
    bonus:
      damage: -1
      defence: {physical: -1}
    turns: 3
  mana_title:
    source: twisted-terra
    each_turn:
    - {restore: 1}
  hardened:
    source: twisted-terra
    bonus:
      defence: {physical: 1}
techniques:
  shining_sword:
    source: twisted-terra
    aspect: life
    cost: 3
    learn: 20
    effects:
    - {strike: weapon}
    - {aura: blind}
  quake: {source: twisted-terra, aspect: life, cost: 2, learn: 16, range: 2, damage: 3, element: earth}
  rainbow_ray: {source: twisted-terra, aspect: mana, cost: 1, learn: 16, range: 3, damage: 2, element: air}
  fire_jab: {source: twisted-terra, aspect: mana, cost: 2, learn: 22, damage: d4+1, element: fire}
  ring_of_steel:
    source: twisted-terra
    aspect: life
    cost: 3
    learn: 20
    effects:
    - {strike: weapon}
    - {aura: silence}
  counter_shadow: {source: twisted-terra, aspect: time, cost: 2, learn: 20, when: hit, range: 2, damage: 1, element: dark}
  blessing_of_day: {source: twisted-terra, aspect: time, cost: 4, range: 2, heal: 3}
  night_targets:
    source: twisted-terra
    aspect: time
    cost: 5
    range: 2
    targets: 2
    only: enemies_within(2) >= 2
    effects:
    - {roll: d4+2}
    - {damage: (rolled + 1) // 2, element: dark}
  sniper: {source: twisted-terra, aspect: time, cost: 7, learn: 23, target: self, aura: sniping}
  stolen_moment:
    source: invented
    aspect: time
    cost: 6
    effects:
    - {strike: weapon, times: 2}
  falling_star:
    source: invented
    aspect: time
    cost: 9
    range: 4
    area: {around: target, radius: 1}
    damage: d4+2
    element: light
  fire_trick: {source: twisted-terra, aspect: mana, cost: 2, range: 2, damage: 2, element: fire}
weapons:
  sword:
    source: twisted-terra
    damage: d4+1
    techniques: [shining_sword]
  mages_wraps:
    source: twisted-terra
    damage: 1
    bonus: {hp: 1, mp: 1}
    techniques: [quake]
  air_rod:
    source: twisted-terra
    damage: 1
    bonus: {mp: 6}
    techniques: [rainbow_ray]
  staff:
    source: twisted-terra
    damage: 1
    bonus: {mp: 8}
    techniques: [fire_jab]
  axe:
    source: twisted-terra
    damage: d4+2
    techniques: [ring_of_steel]
  bow:
    source: twisted-terra
    damage: 2
    range: 4-7
    techniques: [sniper]
  pistol:
    source: twisted-terra
    range: 3-60
    area: {around: line}
    effects:
    - {roll: d6}
    - {damage: 'max(1, rolled // hits) - target.defences if target.defences else target.level', element: pure}
gear:
  leather_armour:
    source: twisted-terra
    slot: chest
    bonus:
      defence: {physical: 1}
items:
  life_vial: {source: twisted-terra, cost: 2, target: self, heal: 3}
  acoustic_grenade:
    source: twisted-terra
    cost: 2
    range: 4
    effects:
    - {damage: 3 * level, element: sound}
    - damage: level
      element: sound
      area: {around: target, radius: 1, spares_target: true}
tricks:
  throw_stone:
    source: invented
    cost: 3
    range: 3
    check: {stat: agility, difficulty: 4}
    damage: 1
  pounce:
    source: invented
    cost: 2
    combat_action: true
    range: 2-3
    check: {stat: agility, difficulty: 4}
    effects:
    - {teleport: beside}
    - {damage: d4}
monsters:
  goblin:
    source: twisted-terra
    hp: 6
    speed: 2
    points: 1
    tags: [goblin]
    attack: {damage: d4}
    actions:
      envenom: {roll: 15-20, aura: poison}
  serpent:
    source: twisted-terra
    hp: 4
    speed: 2
    points: 1
    attack: {damage: d3, range: 2}
    actions:
      bite: {roll: 1-6, range: 3, damage: 4 - distance}
      spit: {roll: 18-20, aspect: life, cost: 1, range: 3, damage: 3, element: earth}
  bat:
    source: twisted-terra
    hp: 3
    speed: 4
    points: 1
    attack: {damage: 1}
    actions:
      leech:
        roll: 16-20
        range: 2
        effects:
        - {drain: 1}
        - {temp_hp: last, to: self}
  bear:
    source: twisted-terra
    hp: 10
    speed: 1
    points: 2
    defence: {physical: 1}
    attack: {damage: d2+2}
    actions:
      roar: {roll: 10-13, aura: fright}
  pixie:
    source: twisted-terra
    hp: 5
    mp: 10
    speed: 3
    points: 1
    tags: [magical]
    defence: {mana: 1, life: 1, time: 1}
    attack: {damage: 2}
    actions:
      gust: {roll: 1-10, aspect: mana, cost: 3, range: 3, damage: d4, element: air}
      gather:
        roll: 12-15
        target: self
        effects:
        - {restore: 2}
      mend: {roll: 18-20, aspect: mana, cost: 2, target: self, heal: 2}
  salamander:
    source: twisted-terra
    hp: 5
    mp: 6
    speed: 4
    points: 1
    tags: [magical, salamander]
    attack: {damage: 1}
    actions:
      scorch: {roll: 1-10, aspect: mana, cost: 2, range: 2, damage: d2+1, element: fire}
      kindle:
        roll: 20
        range: 60
        only: target.tagged('salamander')
        effects:
        - {restore: 1}
  skeleton:
    source: twisted-terra
    hp: 6
    speed: 2
    points: 1
    tags: [undead]
    defence: {physical: 1, mana: 1, life: 1}
    resist: {light: -1}
    attack: {damage: 1}
    actions:
      throw_skull:
        roll: 9-11
        range: 4
        only: not self.has('headless')
        damage: d3+1
        effects:
        - {aura: headless, to: self}
  eyeball:
    source: twisted-terra
    level: 2
    hp: 30
    speed: 2
    points: 4
    tags: [eidolon_proof]
    defence: {mana: 1, life: 1, time: 1}
    attack:
      aspect: life
      cost: 1
      range: 3
      area: {around: line, hits: all}
      damage: 2
      element: light
    actions:
      evil_eye: {roll: 11-14, range: 3, damage: enemies + 1, element: dark}
      blink:
        roll: 16-17
        target: self
        effects:
        - {dispel: bleary}
      stare:
        roll: 19-20
        target: enemy
        range: 3
        only: target.tagged('eidolon')
        effects:
        - {revert: true}
        - {aura: bleary, to: self}
        otherwise: {target: self, aura: bleary}
  ruin_demon:
    source: twisted-terra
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
        roll: 11-15
        aspect: mana
        cost: 1
        only: not self.summoned
        effects:
        - {summon: bat, within: 2, waits: true}
      rubble:
        roll: 16-20
        targets: 2
        effects:
        - {push: 1}
        - {damage: 1, element: earth}
  pixie_queen:
    source: twisted-terra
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
        roll: 1-5
        target: other
        area: {around: self, radius: 60}
        only: target.tagged('magical')
        effects:
        - {strike: command}
        otherwise:
          range: 2
          effects:
          - {strike: weapon}
          - strike: weapon
            area: {around: self, radius: 1, spares_target: true, most: 1}
      bless:
        roll: 11-15
        target: other
        area: {around: self, radius: 60}
        only: target.tagged('magical')
        effects:
        - {temp_hp: 1}
        otherwise:
          target: self
          effects:
          - {temp_hp: 3}
      tithe:
        roll: 18-20
        target: other
        area: {around: self, radius: 60}
        only: target.tagged('magical') and target.temp_hp > 0
        effects:
        - {heal: 5}
        - {drain: target.temp_hp, resource: temp_hp}
        otherwise: {target: self, heal: 5}
  mermaid:
    source: twisted-terra
    level: 2
    hp: 20
    speed: 3
    points: 3
    tags: [mermaid]
    defence: {physical: 2, mana: 1, time: 1}
    resist: {fire: -1}
    attack: {damage: d2}
    actions:
      bathe: {roll: 1-5, target: self, heal: 2}
      reflect:
        roll: 9-15
        effects:
        - {copy: suffered}
      song:
        roll: 16-19
        effects:
        - {strike: itself}
        otherwise:
          target: other
          only: 1 <= target.level <= 2 and not target.tagged('mermaid') and not self.summoned
          effects:
          - {temp_hp: target.hp}
          - {transform: undead_mermaid}
  undead_mermaid:
    base: mermaid
    source: twisted-terra
    tags: [form, mermaid, undead]
    summonable: false
  golem:
    source: twisted-terra
    level: 3
    hp: 15
    speed: 1
    points: 4
    defence: {physical: 3}
    attack: {damage: d6}
    actions:
      smash:
        roll: 18-20
        damage: d6+3
        effects:
        - {drain: 5, to: self, if: self.defence('physical') == 0}
        - {aura: cracked, to: self, if: self.defence('physical') > 0}
  forest_spirit:
    source: twisted-terra
    level: 3
    hp: 30
    speed: 3
    points: 6
    defence: {physical: 2}
    attack: {damage: 3, element: earth, range: 2}
    actions:
      lash: {roll: 5-9, range: 2, damage: d6}
      sap:
        roll: 16-18
        target: enemy
        effects:
        - {drain: 3}
        - {aura: forest_mana}
        - {restore: 3}
      splash: {when: physical_hit, once: phase, damage: 2, element: water}
  goblin_lord:
    source: twisted-terra
    level: 3
    hp: 18
    mp: 10
    speed: 2
    points: 6
    tags: [goblin]
    summonable: false
    auras: [fire_ward]
    attack: {damage: 'd2 + count(''goblin'', 1)'}
    actions:
      call_goblin:
        roll: 1-3
        aspect: mana
        cost: 2
        effects:
        - {summon: goblin_runt, within: 3}
      scheme:
        roll: 4
        target: self
        effects:
        - {restore: 1}
        - {again: true}
      war_fire: {roll: 5-9, aspect: mana, cost: 1, range: 2, damage: 1 + count('goblin'), element: fire}
      rally:
        roll: 19-20
        area: {around: self, radius: 60}
        only: target.tagged('goblin')
        heal: 2
  goblin_runt:
    base: goblin
    source: twisted-terra
    hp: 4
    tags: [variant, goblin]
  earth_eidolon:
    source: twisted-terra
    hp: 10
    tags: [form, eidolon]
    summonable: false
    attack: {damage: d6 + level, element: earth}
    actions:
      harden: {roll: 1-6, target: self, aura: hardened}
      boulder:
        roll: 10-15
        range: 3
        only: not target.tagged('eidolon_proof')
        effects:
        - {damage: 2 * level, element: earth}
        - damage: level
          element: earth
          area: {around: target, radius: 1, spares_target: true}
      landslide:
        roll: 19-20
        area: {around: self, radius: 2}
        only: not target.tagged('eidolon_proof')
        effects:
        - {damage: 2 + level, element: earth}
        - {revert: true, to: self}
  water_eidolon:
    source: twisted-terra
    hp: 10
    tags: [form, eidolon]
    summonable: false
    attack: {damage: 2 + level, element: water, range: 3-7}
    actions:
      torrent: {roll: 1-6, range: 3-7, only: not target.tagged('eidolon_proof'), damage: 3 + 2 * level, element: water}
      flood:
        roll: 19-20
        area: {around: self, radius: 5}
        only: not target.tagged('eidolon_proof')
        effects:
        - {damage: level, element: pure}
        - {revert: true, to: self}
mysteries:
  enchantment: {source: invented, target: self, only: stacks('enchanted') < 3, aura: enchanted}
  healing:
    source: twisted-terra
    heal: 3 + level
    otherwise:
      range: 3 + level
      heal: 3 + level - max(0, distance - 1)
      otherwise: {range: 3 + level, only: target.tagged('undead'), damage: '3 + level - max(0, distance - 1)', element: pure}
  mimicry:
    source: twisted-terra
    effects:
    - {copy: phase}
  transfusion:
    source: twisted-terra
    aspect: life
    cost: level
    target: other
    range: 2
    heal: 2 * level
    otherwise:
      aspect: mana
      cost: level
      target: other
      range: 2
      effects:
      - {restore: 2 * level}
  disassembly: {source: invented, only: not target.has('dismantled'), aura: dismantled}
  theft:
    source: twisted-terra
    target: enemy
    roles: [debuff]
    effects:
    - {roll: d5}
    - {temp_hp: 2 + level, to: self, if: rolled > 1}
    - {gain: life_vial, to: self, if: rolled == 1}
  transformation:
    source: twisted-terra
    target: self
    only: not tagged('eidolon')
    roles: [transform]
    effects:
    - transform: earth_eidolon
      turns: 4 + level
      bonus:
        defence: {physical: 1}
      if: enemy_distance <= 3
    - {temp_hp: 5, if: enemy_distance <= 3}
    - {transform: water_eidolon, turns: 4 + level, if: enemy_distance > 3}
  emission:
    source: twisted-terra
    combat_action: true
    range: 2 + level
    effects:
    - {copy: known}
  performance:
    source: twisted-terra
    aspect: soul
    cost: 2
    only: not self.has('mana_title')
    area: {around: self, radius: 60}
    aura: mana_title
  summoning:
    source: twisted-terra
    combat_action: true
    effects:
    - {summon: learnt, turns: 3 + level}
heroes:
  fray:
    source: monsterslayer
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
    source: twisted-terra
    archetype: mage
    hp: 10
    mp: 6
    body: -2
    mind: 3
    defence: {physical: 1, life: 2}
    weapon: staff
    mysteries: {theft: 1, emission: 1}
  farmael:
    source: twisted-terra
    archetype: fighter
    hp: 10
    mp: 4
    agility: -1
    body: 2
    defence: {mana: 1, time: 1}
    weapon: sword
    techniques: [stolen_moment, counter_shadow]
    mysteries: {enchantment: 1, disassembly: 1}
  sarmik:
    source: twisted-terra
    archetype: medium
    hp: 14
    mp: 4
    agility: -1
    body: -1
    mind: 1
    intuition: 2
    weapon: air_rod
    techniques: [falling_star]
    mysteries: {performance: 1, summoning: 1}
    summons: [serpent]
  truann:
    source: twisted-terra
    archetype: trickster
    hp: 10
    sp: 20
    mp: 4
    agility: 2
    mind: -2
    intuition: 1
    defence: {mana: 1, life: 1, time: 1}
    weapon: mages_wraps
    tricks: [throw_stone, pounce]
    mysteries: {transformation: 1, mimicry: 1}
  zario:
    source: twisted-terra
    archetype: medium
    hp: 10
    mp: 4
    agility: -1
    body: -1
    mind: 1
    intuition: 2
    defence: {life: 1}
    weapon: pistol
    techniques: [night_targets, blessing_of_day]
    mysteries: {healing: 1, transfusion: 1}
policies:
  balanced:
    source: invented
    params: {low: 7, dire: 3, spare: 6, finish: 10}
    lines:
    - role: reaction
      from: [time, mana, soul, mystery, item, trick]
    - role: reaction
      from: [life]
      if: hp - ability.cost >= spare
    - {role: revive}
    - {role: heal, target: weakest, if: not ability.ca and target.hp <= low and target.wounds >= 3 and distance
        <= 4 and not target.summoned}
    - {role: restore, move: false, if: not ability.ca and target.mp < 2 and target.max_mp >= 4}
    - {role: transform, if: enemy_distance <= 6}
    - {role: buff, move: false, if: not ability.ca and target.enemy_distance <= 5}
    - {role: debuff, move: false, prefer: target.threat, if: not ability.ca}
    - {role: copy, move: false}
    - role: damage
      from: [item, mystery]
      move: false
      if: not ability.ca and ability.damage >= 2
    - {role: summon, if: enemy_distance <= 7}
    - {role: area, prefer: ability.hits, if: ability.hits >= 2 and ability.hits * ability.power > weapon.power}
    - {role: heal, target: weakest, if: ability.ca and target.hp <= dire and target.wounds >= 2 and not target.summoned}
    - role: damage
      from: [time, mana, soul, trick]
      if: ability.ca and not ability.damage == 0 and (ability.power > weapon.power or (ability.power == weapon.power
        and ability.range > weapon.range))
    - role: damage
      from: [life]
      if: ability.ca and ability.power > weapon.power and hp - ability.cost >= spare
    - role: damage
      from: [mystery]
      if: ability.ca and ability.power > weapon.power
    - attack
    - {do: unarmed, if: ca or not time_cost or not reserve_cap or reserve >= reserve_cap or (enemies == 1 and enemies_hp
        <= finish) or ability.kills or target.learnable}
    - role: damage
      from: [trick]
      move: false
      if: not ca and not time_cost
    - {role: buff, move: false, if: ability.ca and enemy_distance > 3}
    - approach
