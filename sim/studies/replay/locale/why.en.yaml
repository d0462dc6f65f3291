# Why a step of a battle happened.
policy: "the policy {name}"
own_policy: the policy written in the scenario
line: "{actor} follows {policy}, line {n}: {order}."
no_line:
  hero: "{actor} ends the turn: no line of {policy} can be carried out."
  monster: "No line of {policy} can be carried out, so {actor} walks toward the nearest enemy."
hazard: The turn would have ended on harmful terrain, so it first walks off.
untrained: Training found no better play than these lines, so they play.
do:
  attack: attack
  unarmed: strike unarmed
  approach: walk toward an enemy
  retreat: walk away from the enemy
  equip: "put on {item}"
  unequip: "take off {item}"
  give: "give {item} to an ally"
  take: "take {item} from an ally"
  end: end the turn
  ability: "use {ability}"
role:
  damage: use the strongest ability that deals damage
  area: use the strongest ability that hits several
  heal: heal
  restore: restore MP, SP or AP
  buff: strengthen an ally
  debuff: weaken an enemy
  summon: summon
  transform: take a form
  revive: revive a fallen ally
  copy: repeat another's technique
  reaction: react
from: "among {origins}"
origin:
  technique: techniques
  mana: Mana techniques
  life: Life techniques
  time: Time techniques
  soul: Soul techniques
  mystery: Mysteries
  item: items
  trick: Tricks
  action: its actions
namely: "namely {name}"
pay: {ap: paying AP, ca: paying the CA}
keep_shot: staying in range to shoot
no_move: without walking
target:
  nearest: "Target: the nearest."
  weakest: "Target: the one with the fewest HP."
  strongest: "Target: the one with the most HP."
  random: "Target: one at random."
prefer: "Target: the one that scores highest by {value}."
held: "The line's condition holds: {tests}."
d20:
  band: "{actor} rolls {face} on the d20, and {faces} means {ability}."
  instead: "{actor} rolls {face} on the d20, but makes the basic attack: an aura dulls it, or that action has already come up."
  nothing: "{actor} rolls {face} on the d20, which means the basic attack, and it has none."
failed:
  attacks: An action that cannot be done gives way to the basic attack.
  walks: A monster that cannot act walks toward the nearest enemy, if it can.
reaction: "{actor} has the reaction {ability}, set off {when}."
always: The reactions of monsters and auras always fire.
python: "{actor} is played by the Python function {function}, which chose this among {n} legal {n:action|actions}."
forced: "{actor} is trained, but had only one legal action."
trained: "{actor} is trained, and weighed {n} legal {n:action|actions}."
expert: "{actor} is an expert: it weighed {n} legal {n:action|actions}, then played the best few some turns ahead."
estimates: The chances are its own estimates for the party. It also values HP and time, so it may pass over the highest.
judged: "The figures are a trained player's estimates of the party's chance after each action."
kept: "Its script agrees. {line}"
overruled: "Its script would have done otherwise. {line}"
mark: {taken: chosen, scripted: the script's choice, better: a trained player's choice}
walk_to: "{act} to {cell}"
walk_first: "{act}, from {cell}"
lookahead:
  kept: "{actor} looks ahead by {policy}, and no other action did better in imagined battles than its lines' choice."
  contested: "{actor} looks ahead by {policy}. The best challenger ({rival}) did not clearly beat its lines' choice in {tries} imagined {tries:battle|battles}."
  overruled: "{actor} looks ahead by {policy}. In {tries} imagined {tries:battle|battles} this did better than its lines' choice ({scripted})."
tick: "The aura {aura} works as its bearer's turn begins."
upkeep: An aura with upkeep is paid for as its giver's turn begins.
shake_off: An aura that can be shaken off is, as soon as a turn has the AP.
tread:
  on_enter: "{terrain} works on whoever steps in."
  each_turn: "{terrain} works on whoever begins a turn there."
  on_end: "{terrain} works on those who are there when it runs out."
lure: Terrain lures the monster as its turn begins.
leave: A summon stays only for so many turns.
arrive: The scenario has it arrive in this Phase.
surprised: One who is caught by surprise loses the first turn.
start: Everyone stands where the scenario puts them. Initiative sets the order of turns, the highest first.
end:
  win: No foe who must be beaten is left standing.
  loss: No hero is left standing.
  timeout: The battle has reached the most Phases that the rules allow.
rule:
  bank: The turn is over, and a hero who knows a Time technique banks the AP that are left.
  aura_end: "An aura ends between turns: its time or its charges ran out, nobody keeps it up, or it was shaken off."
  stacks_end: Stacks end when their giver does not keep them up.
  summon: A creature of parts gets them as it enters the battle.
  clear: Terrain goes when its time runs out.
  roll: Your dice end here.
