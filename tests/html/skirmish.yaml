# A little of everything that the log and the viewer show, resting on no bundled content.
name: Skirmish
map: |
  H..#...M
  H.......
  ........
auras:
  poison: {aliases: [Яд], turns: 2, each_turn: [{drain: 1}]}
weapons:
  sword: {aliases: [Меч], damage: d4+1}
  sling: {aliases: [Праща], damage: d3, range: 4}
techniques:
  nova: {aliases: [Нова], aspect: time, cost: 6, damage: 2d4, element: dark, range: 3}
mysteries:
  healing: {aliases: [Исцеление], heal: 4, range: 2}
monsters:
  rat: {aliases: [Крыса], hp: 2, attack: {damage: 1}}
  adder:
    aliases: [Гадюка]
    source: invented
    note: Made up for these tests.
    hp: 5
    attack: {damage: d3}
    actions:
      bite: {aliases: [Укус], roll: 11-20, damage: 1, aura: poison}
  ogre:
    aliases: [Огр]
    source: twisted-terra
    hp: 22
    size: 2
    speed: 2
    defence: {physical: 1}
    attack: {damage: d4+2}
    actions:
      whistle: {aliases: [Свист], roll: 15-20, effects: [{summon: rat, turns: 2}]}
party:
  knight:
    aliases: [Рыцарь]
    hp: 11
    archetype: fighter
    defence: {physical: 1}
    weapon: sword
    policy: [{do: attack, target: weakest}, unarmed, approach, {do: retreat, if: phase > 99}]
  witch:
    aliases: [Ведьма]
    hp: 8
    weapon: sling
    techniques: [nova]
    mysteries: {healing: 1}
    policy: [{do: healing, target: weakest, if: target.hp <= 5}, nova, attack]
foes:
  adder: {}
  ogre: {at: [5, 1]}
