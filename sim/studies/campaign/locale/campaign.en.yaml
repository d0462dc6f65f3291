page: what the growth of Mysteries is worth
alike: "A hero's daily Mystery uses go from {first_high} at the end of day 1 to {high} at the end of day {day}, on average over {played}, of which {win} have no defeat."
apart: "From the end of day 1 to the end of day {day}, daily Mystery uses go from {first_high} to {high} for {richest}, who ends with the most, and from {first_low} to {low} for {poorest}, who ends with the fewest. That is on average over {played}, of which {win} have no defeat."
none: "Nobody in this party has a Mystery, so nothing grows; over {played}, {win} have no defeat by the end of day {day}."
days: At the end of each day
days_note: Over all campaigns. One that has ended keeps its last values.
uses_of: "uses a day: {who}"
last_day: "By Mystery, on day {day}"
last_day_by_hero: "By hero, on day {day}; each Mystery is in the table 'mysteries'"
last_day_note: A campaign that has ended spends nothing and leaves nothing idle.
caps: "Reaching the cap of {cap} {cap:use|uses} a day"
first_cap: first Mystery
all_caps: all Mysteries
no_caps: No Mystery got there in any campaign played.
past_end: A dash or a question mark stands for a day after the campaign's last.
strategies: Growth strategies
strategy: {spread: the lowest (spread), focus: the first (focus), most_used: the most used (most_used)}
owed: "Owed to growth: the share of battles won"
new_uses_spent: later days on which its new uses are spent
new_uses: owed to new uses
new_mysteries: owed to new Mysteries
kinds: Without growth, no use is added and no Mystery opens. The last two columns each take away one kind alone, so they need not add up to the gain.
cautions:
  no_mysteries: give a hero a Mystery to measure growth.
  mystery_never_used: "these Mysteries were never used, so their growth shows no worth here: {subject}."
plot:
  growth: Growth of Mystery uses
  mean_of: "{who}, mean"
  median: median
  fan: middle 80% of campaigns
  survival: Survival
  running: campaigns still running
  uses: Mystery uses spent and left idle
  party_uses: uses a day, whole party
