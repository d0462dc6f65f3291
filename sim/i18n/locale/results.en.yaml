points: "{value} points"
span: "{low} to {high}"
as_written: the heroes' own
each_hero: each hero
default_rules: default
left_out: "{shown} of {n} rows are shown. All are in the saved file (-o) and in .{table}."
footer: "Brackets hold 95% intervals; an estimate with none never varied. {scenario} ({digest}); seed {seed:d}; {made}; rulings: {rules}; version {version}, engine {engine}."
more: "{n} more"
other: "Beside it: {scenario} ({digest}); {made}."
never_used: never used
edits: What was changed
absent: none
trainings: "{n} {n:time|times}, on {played}"
fresh_party: A fresh party has reached the Milestones that come before the fight's first day, but has gained no uses or techniques by wins and saved no reserve.
training: "on {played}"
budget_spent: ", {n} {n:time|times} to the end of the budget"
all_budget_spent: ", to the end of the budget"
# The simulator's own terms, each explained under a result whose sentences match its pattern.
term:
  script: {pattern: '\bscript|\bpolic(y|ies)\b', means: "A script, or policy, is the fixed list of rules by which a hero chooses actions."}
  trained: {pattern: '\btrained\b', means: Trained heroes have learnt their own play by practice on these foes.}
  fresh: {pattern: fresh party, means: "A fresh party brings no wounds, reserve or growth from earlier fights."}
  points: {pattern: '[\d)] points', means: "Points are percentage points: from 50% to 55% is 5."}
made:
  trained: "trained {text}"
  policy: "policy: {text}"
  encounter: "encounter: {text}"
  reached: "a fresh party with these Milestones, but no uses gained by wins: {text}"
  set: "set: {text}"
  hidden: "changed nothing: {text}"
  unused: "never used: {text}"
  altered: "altered: {text}"
played:
  battles: "{n} {n:battle|battles}"
  campaigns: "{n} {n:campaign|campaigns}"
figure:
  battles:
    win: win rate
    loss: loss rate
    timeout: timeout rate
    phases: length in Phases
    any_down: share of battles ending with a hero out
    downs: number of heroes out at the end
    hp: party's HP at the end
  campaigns:
    win: share of campaigns with no defeat
    loss: share of campaigns first stopped by a loss
    timeout: share of campaigns first stopped by a timeout
    phases: number of Phases in all battles
    any_down: share of campaigns with a hero out
    downs: number of heroes ever out
    hp: party's HP after the last battle
page: "{name}: {study}"
verdict:
  higher: clearly higher
  lower: clearly lower
  chance: may be chance
  note: Each interval stands alone, so among many a few miss 0 by chance. The verdicts allow for that.
