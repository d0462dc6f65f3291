page: each fight against its target
outside: "{n} of {of} {of:fight|fights} with a target {n:is|are} outside it: {fights}."
one_within: The one fight with a target is within it.
all_within: "All {n} fights with a target are within it."
some_within: "No fight is clearly outside its target, and {n} of {of} {n:is|are} clearly within."
unclear: "Too near an edge of the target to tell in {played}: {fights}."
unclear_timeouts: "Too many battles time out to tell whether the target is met in {fights}."
move_unclear_timeouts: "Too many battles time out to tell whether the win rate has moved in {fights}."
standing:
  only: "The party's win rate in {name} is {win}, and the target is {target}."
  furthest: "The furthest off is {name}: the party wins {win} of the time, and the target is {target}."
  nearest: "The nearest to missing is {name}: the party wins {win} of the time, and the target is {target}."
no_target: "The party's win rate in {name} is {win}. To have it checked, give the fight a target: `target: 0.7..0.9` asks for 70–90% of wins."
no_targets: "No fight has a target to check. Give each one: `target: 0.7..0.9` asks for 70–90% of wins. The lowest win rate was {win}, in {name}."
moved: "Since the old version, {fights}."
steady: "Since the old version, no fight's win rate has moved by more than {size}."
same: No fight plays any differently from the old version.
move_unclear: "After {played} it is still not clear whether the win rate has moved in {fights}."
untried: "No change shows in {fights}, but nobody used {unused}, so what that edit does is unknown."
new: "Not in the old version: {fights}."
removed: "Only in the old version: {fights}."
unmet: "No campaign reached {fights}, so nothing is known there."
fresh: "Each fight was played by a fresh party."
as_met: Each fight was played in its place in the campaign, with whatever the party had left from earlier fights.
is:
  too_hard: "{name} is too hard"
  too_easy: "{name} is too easy"
  harder: "{name} has become harder"
  easier: "{name} has become easier"
are:
  too_hard: "{name} are too hard"
  too_easy: "{name} are too easy"
  harder: "{name} have become harder"
  easier: "{name} have become easier"
went:
  harder: "In {name} the win rate fell from {before} to {now}, by {change}."
  easier: "In {name} the win rate rose from {before} to {now}, by {change}."
title: {fresh: Each fight with a fresh party, met: Each fight as the campaign meets it}
note: A fight is played until its verdict is clear. The intervals are widened for that and for the number of fights, so that 19 times in 20 all of them hold at once.
paired: Both versions played on the same dice.
column: {target: target, verdict: verdict, before: before, change: "change, points", moved: since then}
verdict: {within: within, too_hard: TOO HARD, too_easy: TOO EASY, unclear: not clear}
move:
  new: new
  same: plays the same
  steady: "within {size}"
  untried: the edit went unused
  harder: harder
  easier: easier
  unclear: not clear
cautions:
  other_players: "these heroes follow another policy in the old version, which may itself be what moved a fight: {subject}."
plot:
  moves: The change since the old version
  within: within
  outside: outside
  unclear: not clear
  no_target: no target
