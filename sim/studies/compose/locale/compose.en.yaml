page: line-ups for a target
reached: "The party's scripts win {target} of the time, to within {within}, against {n} {n:line-up|different line-ups}: {lineups}."
unsure: "{n} {n:line-up|line-ups} may give the party's scripts {target} of wins, to within {within}, but the battles were too few to be sure: {lineups}."
undecided: "No line-up of the {tried} tried is known to give the party's scripts {target} of wins, because too many battles time out: {lineups}."
too_easy: "No line-up of the {tried} tried gives the party's scripts {target} of wins, to within {within}. The nearest is too easy: {lineups}. Allow more monsters or other ones, or adjust this one with `tune`."
too_hard: "No line-up of the {tried} tried gives the party's scripts {target} of wins, to within {within}. The nearest is too hard: {lineups}. Allow weaker monsters, or adjust this one with `tune`."
with_rate: "{lineup} at {win}"
trained: "Briefly trained heroes win from {least} to {most} of these fights."
trained_one: "Briefly trained heroes win {least} of the time."
table: "Each line-up on {played} that the search did not see"
number: "no."
lineup: line-up
scripted: scripts win
by_trained: trained heroes win
meets: on target
verdict: {reached: "yes", unsure: unsure, undecided: timeouts, missed: "no"}
note: "{tried} {tried:line-up was|line-ups were} tried. Phases and heroes out are those of the scripts."
trained_note: Heroes were trained three times against each line-up, and their intervals include the luck of that. They played a tenth as many battles, and may win more after longer training.
paste: "Line-up {place}: {lineup}"
paste_note: Put one of these in the scenario's file. Its `foes` replaces yours whole.
cautions:
  script_played: some trainings did not beat the script that they start from, so that script played in their place. A larger --training may help.
  few_lineups: no more line-ups were found that are near the target and clearly unlike these. Allow more monsters or a wider tolerance.
plot:
  title: How often the party beats each line-up
  target: the target
