page: two versions compared
with: "With {changes}"
was: "{change} (was {old})"
second: In the second scenario
same: "The two play exactly alike: the difference is 0, and the {rate} is {after} in both."
higher: "{second} the {rate} is higher by {gain}: {after} against {before}."
lower: "{second} the {rate} is lower by {gain}: {after} against {before}."
no_difference: "{second} the {rate} is not clearly different: {after} against {before}. These battles show only that there is no difference larger than {bound}."
second_with: "In the second scenario, with {changes},"
untried: "{second} the {rate} is {after} against {before}, but nobody used {unused}, so what the change is worth is unknown."
title: "First: {first}. Second: {second}"
two_runs: "Two runs of {first}, in the order given"
in_points: Differences of shares are in percentage points.
paired: "Both sides played {played} on the same dice."
ratio: "That takes {ratio:.0%} of the battles that independent runs need for the same interval."
moved: "Among the fights, {fights}."
yet_moved: "Yet among the fights, {fights}."
next_moved: "Also, {fights}."
also_moved: "These moved too: {fights}."
encounter:
  harder: "{name} is harder by {change} {way}, won in {after} against {before}"
  easier: "{name} is easier by {change} {way}, won in {after} against {before}"
way: {met: as the campaign meets it, fresh: with a fresh party}
each: "The win rate in each encounter, {way}"
cautions:
  unpaired: the two sides were not played on the same dice, so the interval of their difference is wider.
  rows_edited: rows of the earlier run have been dropped or changed, so its battles could not be paired. Its figures are those of the whole run.
  other_engine: the saved result came from another version of the engine, which may itself be the cause of a difference.
plot:
  difference: The change, first to second
  win: Who wins
  met: Each fight as the campaign meets it
  fresh: Each fight with a fresh party
  moved: change in the win rate, points
