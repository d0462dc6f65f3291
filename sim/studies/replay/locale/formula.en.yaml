# Amounts and conditions in words.
dice: "{count}d{sides:d}"
highest: "{dice} (the highest {n})"
lowest: "{dice} (the lowest {n})"
exploding: "exploding {dice}"
pick: "{values} by a d4"
if: "{then} if {test}, else {otherwise}"
min: "the least of ({values})"
max: "the greatest of ({values})"
and: and
or: or
not: "not ({test})"
who:
  user: the user
  target: the target
  bearer: the bearer
  ally: the ally
  giver: the giver
  attacker: the attacker
  maker: the maker
  occupant: the one on it
  ability: the ability
  weapon: the weapon
of:
  user: "own {what}"
  target: "the target's {what}"
  bearer: "the bearer's {what}"
  ally: "the ally's {what}"
  giver: "the giver's {what}"
  attacker: "the attacker's {what}"
  maker: "the maker's {what}"
  occupant: "the occupant's {what}"
  ability: "the ability's {what}"
  weapon: "the weapon's {what}"
creature:
  level: level
  agility: Agility
  body: Body
  mind: Mind
  intuition: Intuition
  hp: HP
  max_hp: most HP
  wounds: missing HP
  temp_hp: temporary HP
  mp: MP
  max_mp: most MP
  sp: SP
  max_sp: most SP
  speed: Speed
  ap: AP
  reserve: reserve
  distance: the distance
  enemy_distance: distance to the nearest enemy
  threat: mean attack damage
  reach: Speed plus range
  defence: "{named}"
  defences: defences in all
  boons: number of boons
  banes: number of banes
  time_cost: dearest Time technique's price
  stacks: "stacks of {named}"
  uses: "uses of {named}"
  items: "stock of {named}"
  enemies_within: "enemies within {radius}"
  allies_within: "allies within {radius}"
  count: "count of others tagged {named}"
  count_within: "count of others tagged {named} within {radius}"
battle:
  phase: the Phase
  day: the day
  battles_left: battles left today
  enemies: enemies standing
  allies: allies standing
  enemies_hp: the enemies' HP in all
  reserve_cap: the reserve's cap
  face: the d20's face
effect:
  last: what the effect before did
  rolled: the number rolled
  hits: the number of targets
  technique_range: the technique's range
blow:
  range: the blow's range
ability:
  cost: price
  hp_cost: price in HP
  power: power
  range: range
  min_range: least range
  uses: uses left
  damage: damage to the target
  hits: number of targets
  worth: worth
  alternative: best alternative's worth
test:
  creature:
    ca: {yes: "{who} still has the CA", no: "{who} has spent the CA"}
    time_cost: {yes: "{who} has a Time technique to save for", no: "{who} has no Time technique to save for"}
    defences: {yes: "{who} has some defence", no: "{who} has no defence"}
    summoned: {yes: "{who} is a summon", no: "{who} is no summon"}
    identified: {yes: "{who} is identified", no: "{who} is not identified"}
    learnable: {yes: "a punch would teach how to summon {who}", no: "a punch would not teach how to summon {who}"}
    has: {yes: "{who} has {named}", no: "{who} lacks {named}"}
    gave: {yes: "{who} gave {reader} {named}", no: "{who} did not give {reader} {named}"}
    has_mine: {yes: "{who} has {named} from {reader}", no: "{who} has no {named} from {reader}"}
    wears: {yes: "{who} wears {named}", no: "{who} does not wear {named}"}
    tagged: {yes: "{who} is tagged {named}", no: "{who} is not tagged {named}"}
  ability:
    ca: {yes: "{who} spends the CA", no: "{who} needs no CA"}
    hp_cost: {yes: "{who} costs HP", no: "{who} costs no HP"}
    kills: {yes: "{who} is sure to fell the target", no: "{who} may not fell the target"}
    futile: {yes: "{who} cannot hurt the target", no: "{who} can have an effect"}
    failed: {yes: "{who} has failed on such a foe", no: "{who} has not failed on such a foe"}
  battle:
    reserve_cap: {yes: the rules allow a reserve, no: the rules allow no reserve}
  blow:
    rolled: {yes: the blow has dice, no: the blow has no dice}
    basic: {yes: it is a basic attack, no: it is no basic attack}
    technique: {yes: it is a technique, no: it is no technique}
    pure: {yes: the damage is pure, no: the damage is not pure}
    mana: {yes: its Aspect is Mana, no: its Aspect is not Mana}
    life: {yes: its Aspect is Life, no: its Aspect is not Life}
    time: {yes: its Aspect is Time, no: its Aspect is not Time}
    soul: {yes: its Aspect is Soul, no: its Aspect is not Soul}
