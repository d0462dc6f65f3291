title: "{name}: balance report"
findings: Findings
more: More tables
answer:
  run: Who wins
  reserve: What the Time reserve is worth
  campaign: What the growth of Mysteries is worth
evidence: "{answer}: the evidence"
advice:
  title: What to consider changing
  none: Nothing stands out clearly in these figures.
  where: " in {names}"
  easy: "The scripts win at least {sure} of battles{where}. If these are meant to be in doubt, strengthen the foes."
  hard: "Even the best play measured loses most battles{where}. Unless that is meant, weaken the foes."
  skill: "Trained heroes win over {gap} points more often than the scripts{where}. Decide which kind of player you are balancing for."
  invented: "The reserve is worth clearly less without the invented techniques ({names}). Put your own in their place before you change its rules."
  punch: A punch does more for the scripts than banking does. Make the Time techniques cheaper or stronger, if heroes are meant to bank.
  lower_cap: "The reserve's cap could come down from {cap} to {enough}, at which the scripts keep most of its worth."
  higher_cap: "The reserve's cap of {cap} holds the scripts back: they need {enough} to get nearly all of its worth. Keep it only if that limit is meant."
  weak: "More uses of these Mysteries are worth clearly less than those of the best one, so players have little reason to grow them: {names}."
  idle: "From day {day} the uses that wins bring mostly lie idle. Consider another reward from then on, or more fights in a day."
  trivial: "At {cap} a day of every Mystery these fights are trivial. A long campaign needs stronger foes or a lower cap."
daily: "To show growth, the battle is fought once a day for {days} {days:day|days}."
fresh: Each encounter is played here by a fresh party, with none of the campaign's growth or reserve.
fresh_after_milestones: Each encounter is played here by a fresh party that has reached the Milestones before it, with no uses or techniques gained by wins and no reserve saved.
intervals: Brackets hold 95% intervals. They cover the luck of the dice, not our rulings or the bots' skill.
creatures: Who does what
never_fired:
  none: Every policy line that somebody could use fired at least once.
  why: A line that never fires may be a mistake, or a technique that the bots cannot use here. A line of a bundled policy is listed only if somebody could use it and nobody did.
  count: "Policy lines that never fired: {n}"
examples:
  title: Battles to watch
  missing: "There was no {what} to show."
  typical-win: win
  typical-loss: loss
  closest: decided battle
assumptions:
  title: Assumptions
  lead: The rulebook of Monsterslayer was not available. The figures rest on the author's note on combat, on Twisted Terra, his earlier game, and on this simulator's own choices.
  rulings: Rulings
  ruling: ruling
  value: value
  key: key
  basis: basis
  changed: "set by this scenario; the default is {default}"
  fixed: "Not switchable. From Twisted Terra: the grid and sight, hitting without a roll, costs by Aspect, checks, a wild monster's turn and resting. Our own: how a battle ends, how effects and auras combine, and all that the bots decide."
  content: Content
  unsourced: with no source given
  altered: altered by this scenario
  differs: "Differs from {base} in: {fields}."
  group: "{source}: {n}"
provenance:
  title: Where the figures come from
  scenario: Scenario
  digest: Its digest
  seed: Seed
  encounter: Encounter
  milestones: Milestones reached
  settings: Values set
  policies: Policies
  trained: Trained
  version: Version of monstroboy-sim
  engine: Engine's digest
  battles: "{n} {n:battle|battles} behind each main figure by script"
  campaigns: "{n} {n:campaign|campaigns} behind each main figure by script"
