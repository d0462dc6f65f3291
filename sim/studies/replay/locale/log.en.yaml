# A battle told line by line.
title:
  battle: "{name}: battle {battle:d}"
  campaign: "{name}: campaign {campaign:d}, battle {battle:d}"
  dice: "{name}: a battle on your dice"
about:
  seed: "seed {seed:d}"
  day: "day {day}"
  encounter: "encounter {encounter}"
  battles: "{pick} among {n} {n:battle|battles}"
  campaigns: "{pick} among {n} {n:campaign|campaigns}"
  within: "{pick} of this campaign"
pick:
  typical-win: a typical win
  typical-loss: a typical loss
  worst-loss: the worst loss
  closest: the closest fight
dice:
  left: "{n} of your dice {n:was|were} left over: {faces}. The battle here ended sooner than yours, or rolled fewer dice."
  out: "Your dice ran out before the battle ended. Next comes a d{sides}, rolled by {actor} for {purpose}."
  purpose:
    initiative: initiative
    hp: HP
    intelligence: its choice of action
    amount: an amount of damage, healing or the like
    check: a check
    chance: a chance
    tick: the effect of an aura or of terrain
    event: an event between battles
die: "d{sides:d}: {face}"
rolled: "{actor} rolls"
cell: "({column}, {row})"
figure: "{name} {now}"
figure_of: "{name} {now}/{most}"
stacks: "{aura} x{stacks}"
changed: "{stat} {by:+}"
cooling: "{ability}: from Phase {ready}"
stats:
  max_hp: most HP
  max_mp: most MP
  max_sp: most SP
  speed: Speed
  agility: Agility
  body: Body
  mind: Mind
  intuition: Intuition
  damage: damage bonus
  range: range bonus
  pierce: defence ignored
  physical_defence: physical defence
  mana_defence: Mana defence
  life_defence: Life defence
  time_defence: Time defence
  soul_defence: Soul defence
is_out: out
is_absent: yet to arrive
part_of: "part of {whole}"
legend: "{mark}  {terrain}"
shared: "{aura} (from {bearer})"
sum:
  line: "{source}: {sum}"
  valued: "{what} [{value}]"
  maximised: "{what} [{value}, maximised]"
  bonus: "a conditional bonus [{n}]"
  extra: "the attack's bonus [{n}]"
  times: "{n}"
  stacks: "{n} {n:stack|stacks}"
  aura: "the aura {name}"
  terrain: "the terrain {name}"
  struck: "{name}, by {by}"
  room: "of which {n} can count"
  archetype: what the blow means for its archetype
  part: its share of a part's wound
price:
  ca: the CA
  ap: "{n} AP"
  reserve: "{n} AP from the reserve"
  hp: "{n} HP"
  mp: "{n} MP"
  sp: "{n} SP"
  use: "{n} {n:use|uses}"

start: Initiative
initiative: "{actor}: {value}"
phase: "Phase {phase}"
turn: {hero: "{actor}, {ap} AP", monster: "{actor}"}
intelligence: {picks: "intelligence roll: {ability}", nothing: "intelligence roll: nothing to do"}
failed: "{ability} comes to nothing: {reason}"
reason:
  lacks: it has no such ability
  forbidden: an aura forbids it
  no_ca: the CA is spent
  cannot_pay: it cannot pay
  cooling: it is not ready again yet
  no_target: there is no target
  no_change: it would change nothing
  condition: its condition does not hold
  out_of_reach: nobody is within reach
move: "{actor} walks {steps} {steps:cell|cells} to {to}"
act:
  attack: "{actor} attacks {target}"
  weapon: "{actor} attacks {target} with {ability}"
  unarmed: "{actor} strikes {target} unarmed"
  other: "{actor} uses {what} on {target}"
  self: "{actor} uses {what}"
  equip: "{actor} puts on {item}"
  unequip: "{actor} takes off {item}"
  give: "{actor} gives {item} to {target}"
  take: "{actor} takes {item} from {target}"
  reaction: "reaction: {act}"
  copied: "{act}, copying {copied}"
  option: "{act} ({option})"
  paid: "{act} for {prices}"
what:
  technique: "the technique {ability}"
  mystery: "the Mystery {ability}"
  item: "{ability}"
  trick: "the Trick {ability}"
  action: "{ability}"
  aura: "{ability}"
pay:
  action: "{actor} pays {price}"
  upkeep: "{actor} pays {price} to keep up an aura"
  shake_off: "{actor} pays {price} to shake off an aura"
check:
  passed: "{actor} passes a check: {total} against {difficulty}"
  failed: "{actor} fails a check: {total} against {difficulty}"
miss: no effect on {target}
cooldown: "{ability} is ready again in Phase {ready}"
one_of: "outcome {outcome} of {outcomes}"
compelled:
  other: "{actor} is made to use {ability} on {target}"
  self: "{actor} is made to use {ability}, and is its target"
stat: "{target}: {stat} {by:+} for the battle, now {now}"
damage:
  line: "{target} loses {lost} HP, {hp} left"
  none: "{target} loses no HP"
  amount: "{amount} {element} damage"
  blocked: "{blocked} blocked"
  absorbed: "{absorbed} off temporary HP"
  resisted: "{n} resisted"
  weakness: "{n} more for a weakness"
  immune: immune
  cover: "under the aura {aura} of {bearer}"
  capped: "one blow takes at most {n}"
  last: "it had only {n}"
change: "{target}: {resource} {by:+}, now {now}"
figures: "{actor} now has Speed {speed} and at most {max_hp} HP, {max_mp} MP, {max_sp} SP"
aura: {given: "{target} gets the aura {aura}", form: "{target} turns into {aura}"}
aura_end: "{target}: {aura} ends"
rolled_hp: "{actor} rolls {hp} HP"
stacks_end: "{target}: the stacks of {aura} that {actor} gave end, leaving {stacks}"
item: "{actor} now carries {item} x{carried}"
identify: {seen: "{actor} identifies {species}", learnt: "{actor} identifies {species} and learns to summon it"}
place: "{target} lands on {to}"
summon:
  called: "{target} appears on {at}"
  joined: "{target} joins the battle on {at}"
  part: "{target} grows as a part of {whole}"
arrive: "{actor} arrives on {at}"
surprised: "{actor} is caught by surprise and loses the turn"
halt: "after what befell on the way, {actor} cannot do what was meant"
collapse: {part: "{target} falls with {actor}", whole: "{target} has lost its last vital part"}
lay:
  lasting: "{terrain} covers {n} {n:cell|cells}: {cells}"
  timed: "{terrain} covers {n} {n:cell|cells} until Phase {until}: {cells}"
more_cells: "{cells} and {n} more"
tread:
  on_enter: "{target} steps into {terrain}"
  each_turn: "{target} begins the turn in {terrain}"
  on_end: "{terrain} runs out and catches {target}"
clear: "{terrain} is gone from {n} {n:cell|cells}: {cells}"
no_room: there is no free cell
out: "{target} is out"
revive: "{target} stands up on {at} with {hp} HP"
leave: "{actor} vanishes: the summoning has run out"
bank:
  kept: "{actor} banks {banked} AP, reserve {reserve}"
  capped: "{actor} banks {banked} AP, reserve {reserve}; {lost} lost to the cap"
  full: "{actor} has a full reserve of {reserve}; {lost} AP lost to the cap"
end:
  win: "The party wins in Phase {phase}"
  loss: "The party loses in Phase {phase}"
  timeout: "Timeout: nobody has won after {phase} {phase:Phase|Phases}"
day: "Day {day}"
happening: "{name}: {target}"
milestone: "{actor} reaches the Milestone {milestone}: level {level}, {max_hp} HP, {max_mp} MP, {max_sp} SP, Speed {speed}"
gain:
  agility: "agility +{n}"
  body: "body +{n}"
  mind: "mind +{n}"
  intuition: "intuition +{n}"
  defence:
    physical: "physical defence +{n}"
    mana: "mana defence +{n}"
    life: "life defence +{n}"
    time: "time defence +{n}"
    soul: "soul defence +{n}"
  resist: "resistance to {element} +{n}"
  trick: "the Trick {trick}"
  trait: "the trait {aura}"
unlock: "{actor} opens the Mystery {mystery}"
grow:
  placed: "{actor} gains a use of {mystery}: {allowance} a day"
  wasted: "{actor} has no Mystery with room for a new use"
learn: "{actor} learns {technique} for good"
