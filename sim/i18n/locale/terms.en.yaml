# The game's own terms, for every area.
and: "{first} and {last}"
resource: {hp: HP, mp: MP, sp: SP, ap: AP, ca: CA, reserve: reserve, temp_hp: temporary HP, use: use}
side: {party: Party, foes: Foes}
outcome: {win: win, loss: loss, timeout: timeout}
aspect: {mana: Mana, life: Life, time: Time, soul: Soul}
element:
  physical: physical
  fire: fire
  air: air
  earth: earth
  water: water
  light: light
  dark: dark
  sound: sound
  force: force
  pure: pure
origin:
  attack: attack
  unarmed: unarmed attack
  technique: technique
  mystery: Mystery
  item: item
  trick: Trick
  action: action
  aura: aura
  terrain: terrain
kind:
  heroes: heroes
  monsters: monsters
  weapons: weapons
  gear: gear
  techniques: techniques
  mysteries: Mysteries
  items: items
  tricks: Tricks
  auras: auras
  policies: policies
  elements: elements
  tags: tags
  events: events
  milestones: Milestones
  ladders: ladders of HP and SP
  terrain: terrain
source:
  monsterslayer: published for Monsterslayer
  twisted-terra: from Twisted Terra, the earlier game
  invented: invented, not published
  ours: this simulator's own choice
owner:
  party: "{name}"
  foes: "{name}"
  summoned: "{name} (summoned)"
  form: "{name} (form)"
  aura: "{name} (aura)"
  terrain: "{name} (terrain)"
skip_reason:
  lacks: none in hand
  no_ca: no CA
  forbidden: forbidden
  cannot_pay: cannot pay
  no_target: no target
  no_change: would change nothing
  condition: condition false
  out_of_reach: out of reach
  never_true: its condition can never hold
  never_read: never reached
