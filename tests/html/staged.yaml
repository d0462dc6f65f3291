name: The hydra's den
map: |
  H..~~......
  H..~~..M...
  ...^.......
  ....#.....M
rules: {max_phases: 12}
terrain:
  flames: {aliases: [Пламя], mark: "~", on_enter: [{damage: 2, element: fire}], each_turn: [{damage: 2, element: fire}]}
  spikes: {aliases: [Шипы], mark: "^", hidden: true, single_use: true, on_enter: [{damage: d4}]}
  meteor: {aliases: [Метеор], phases: 1, on_end: [{damage: 2d6, element: fire}]}
weapons:
  axe: {aliases: [Топор], damage: d4+2}
techniques:
  starfall: {aliases: [Звездопад], aspect: mana, cost: 3, range: 9, effects: [{terrain: meteor, radius: 1}]}
monsters:
  hydra: {aliases: [Гидра], hp: 24, size: 2, speed: 1, attack: {damage: 1}, parts: {head: 2, tail: 1}}
  head:
    aliases: [Голова]
    hp: 4
    vital: true
    attack: {damage: d3}
    actions:
      regrow: {aliases: [Отрастание], when: out, chance: 50, effects: [{summon: head, part: true}]}
  tail: {aliases: [Хвост], hp: 5, speed: 1, detached: true, shares_wounds: 100, attack: {damage: 1}}
  wolf:
    aliases: [Волк]
    hp: 5
    attack: {damage: 2}
    actions:
      nip: {aliases: [Укус вслед], when: leave, damage: 1}
party:
  Мира: {hp: 20, mp: 6, weapon: axe, techniques: [starfall], policy: [starfall, attack, approach]}
  Олаф: {hp: 30, missing_hp: 4, surprised: true, weapon: axe}
foes:
  hydra: {}
  wolf: {arrives: 3, at: [10, 3]}
