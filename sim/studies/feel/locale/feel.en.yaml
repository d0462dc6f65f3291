page: how the fights feel
stands_out: "In how it plays, this stands out: {flags}."
nothing: "In {played} nothing clearly stands out in initiative, comebacks, lost turns or the choice of actions."
lost_most: "The hero who lost the most turns, {hero}, is idle in {idle} of them and out in {out}."
lost_none: "No hero lost a turn: the share spent idle is {idle}."
more: "and {n} more, listed below"
in_fight: "in {name}, {flag}"
flag:
  initiative: "the party wins {value} more often when it has the initiative"
  second_is_better: "the party wins {value} less often when it has the initiative"
  comebacks: "only {value} of the battles are won by the side that is behind at half-time"
  idle: "{hero} takes no action in {value} of the turns"
  out: "{hero} is out for {value} of the turns"
  action: "one action, {action}, is {value} of all that {hero} does"
flags: What stands out
fights: "Initiative and comebacks, in {played}"
fights_note: A side has the initiative when it acts first in most pairs of a hero and a foe. It is behind at half-time when, after half of the battle's turns, it has the smaller share of its HP left; a comeback is a battle that it then wins. A dash marks a case that never came up.
heroes: The heroes' turns
heroes_note: A hero is due one turn in each Phase, and is idle in one with no action, though it may have walked or banked AP. Reactions do not count as actions.
actions: The party's commonest actions
bars: "A figure stands out when it is clearly past a threshold of this simulator's own: initiative worth over {initiative} points, or under 0; comebacks under {comebacks}% in a fight that is in doubt; a hero idle in over {idle}% of the turns, or out for over {out}%; one action over {action}% of a hero's. That allows for the number of figures tested, so an interval just past a threshold may not be enough."
column:
  flag: finding
  win_first: wins with the initiative
  win_second: wins without it
  initiative: "its worth, points"
  comebacks: comebacks by either side
  rallies: party wins from behind
  idle: idle
  walked: idle but walking
  out: out
  commonest: commonest action
  share: share of actions
plot:
  initiative: Initiative and comebacks
  turns: Turns lost
  of_turns: share of the hero's turns
  actions: Actions
