# What abilities, auras and terrain do. `effect` has a sentence for each kind of effect, under its key.
effect:
  damage: "deals {element} damage: {damage}"
  heal: "heals {heal} HP"
  temp_hp: "gives {temp_hp} temporary HP"
  restore: "restores {restore} {resource}"
  drain: "takes {drain} {resource}, past any defence"
  aura: "gives the aura {aura}"
  dispel:
    any: ends the oldest aura
    boon: ends the oldest helpful aura
    bane: ends the oldest harmful aura
    named: "ends the aura {dispel}"
  push: {away: "pushes away by {push}", toward: "pulls closer by {push}"}
  teleport:
    swap: swaps places with the target
    beside: "jumps to within {within} of the target"
    away: "jumps up to {within} away from enemies"
  summon:
    learnt: summons the strongest monster learnt
    named: "summons {summon}"
  terrain: "lays {terrain}"
  revive: "revives with {revive} HP"
  transform: "turns into {transform}"
  revert: ends a form
  copy:
    known: sends a known technique, at that one's price
    phase: repeats the last technique that another used in this Phase
    suffered: repeats the last technique that an enemy used on it
  strike:
    weapon: makes the basic attack
    itself: makes the target attack itself
    command: has the target attack its nearest enemy in range
  gain: "gives the item {gain}"
  roll: "rolls {roll}"
  again: rolls the d20 for another action
  change: "changes {change} by {by} for the battle"
  set: "sets {stat} to {value} for the battle"
  compel:
    own: makes the target turn its strongest technique on itself
    named: "makes the target use {compel} at once"
  one_of: "a d{sides:d} picks one of ({outcomes})"
with:
  stacks: "stacks: {value}"
  count: "how many: {value}"
  turns: "turns: {value}"
  phases: "Phases: {value}"
  radius: "radius {value}"
  within: "up to {value} away"
  beside: on the cell beside
  waits: it acts from the next Phase
  joins: it must be beaten too
  part: as a part of the summoner
  extra: "damage +{value}"
  times: "damage ×{value}"
  pierce: past defences
  bonus: "with {value}"
to: {user: to the user, giver: to the giver, maker: to the maker}
then: "; then "
outcome: "on {faces}, {effects}"
nothing: nothing
inert: it does nothing by itself
named: "{name}: {text}"
band: "{name} (d20 {faces})"
option: "option {text}"
otherwise: "otherwise: {ability}"
if: "if {test}"
only: "only if {test}"
chance: "works {n}% of the time"
check:
  user: "needs d6 + {stat} ≥ {difficulty}"
  target: "the target escapes on d6 + {stat} ≥ {difficulty}"
area:
  target: "{whom} within {radius} of the target"
  self: "{whom} within {radius} of the user"
  line: "{whom} on the line to the target"
  ray: "{whom} along a ray that bends toward the target, of length {radius} or as far as the target"
  past: "{whom} on the line to the target and {radius} beyond"
  hits: {usual: all of that side, enemies: enemies, allies: allies, all: everyone}
  most: "at most {n}"
  spares_target: but not the target
  ignores_sight: spreading through walls
ignores_sight: even out of sight
cost: "costs {n} {resource}"
combat_action: spends the CA
target:
  enemy: on an enemy
  ally: on an ally or oneself
  other: on another ally
  self: on oneself
  fallen: on a fallen ally
  giver: on the aura's giver
range: "range {range}"
targets: "up to {n} {n:target|targets}"
once: {phase: once a Phase, battle: once a battle}
cooldown: "then rests for {n} {n:Phase|Phases}"
uncopyable: cannot be copied
reaction: "a reaction, {when}"
when:
  hit: when a blow hurts it
  physical_hit: when a physical blow hurts it
  damage: when another's damage hurts it
  attack: when its basic attack lands
  out: when it is knocked out
  death: when another falls nearby
  leave: when an enemy walks out of range
resist: "{element} resistance"
all_damage: all damage
healing: healing
per_level: for each level
immune: "immune to {what}"
immunity:
  damage: all damage
  auras: others' auras
  push: pushes
  compel: being compelled
  targeting: being targeted by enemies
ban:
  move: walking
  attack: attacks
  magic: magic
  technique: techniques
  mystery: Mysteries
  item: items
  turn: the whole turn
  intelligence: any action but the basic attack
spent_on:
  attack: one spent on each attack
  miss: one spent on each miss
  hit: one spent on each blow taken
  refusal: one spent on each turn in which it forbids something
  reaction: one spent on each reaction
aura:
  each_turn: "as the bearer's turn begins, for each stack: {effects}"
  forbids: "forbids {what}"
  shared: its protection covers allies at any distance
  shared_within: "its protection covers allies within {n}"
  charges: "{n} {n:charge|charges}"
  stacks: it stacks, and each stack counts
  most: "it stacks up to {n}, and each stack counts"
  miss: "{n}% of the bearer's basic attacks miss"
  maximise: the basic attack's dice show their highest face
  turns: "lasts {n} {n:turn|turns}"
  upkeep: "a hero who gave it pays {n} AP a turn for each stack"
  shake_off: "is shaken off for {n} AP, or a monster's turn"
terrain:
  on_enter: "on stepping in: {effects}"
  each_turn: "on beginning a turn there: {effects}"
  on_end: "on those there when it runs out: {effects}"
  hits:
    enemies: works only on its maker's enemies
    allies: works only on its maker's side
    maker: works only on its maker
  phases: "lasts {n} {n:Phase|Phases}"
  single_use: a cell works once
  hidden: only its maker's side knows of it
  lures: monsters walk toward it
form: form
altered: "altered here; the original is {source}"
creature: "level {level}, Speed {speed}"
max_loss: "one blow takes at most {n} HP"
kit:
  attack: "weapon: {what}"
  technique: "techniques: {what}"
  mystery: "Mysteries: {what}"
  trick: "Tricks: {what}"
