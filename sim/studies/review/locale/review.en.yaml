page: where the scripts go wrong
lead: "The {rate} is {script} by the party's scripts and {trained} by trained play, in {played}."
rates: "The {rate}, by who plays"
by_script: the scripts
by_trained: trained play
dearest: "The costliest step of the scripts is “{line}”, which loses {cost} of wins. There a trained hero usually chooses this instead: {instead}."
line: "{hero}, line {n}"
no_line: "{hero}, ending the turn"
lines: What each line gives away
gives_away: wins given away, points
overruled: "how often a better action existed"
instead: the usual better action
lines_note: "Trained play gains {gap}, which is shared out here as the trained player sees each line's mistakes. Mending one line alone may gain more or less: check an edit with `compare`."
other_lines: "The other lines give away {points} in all."
moment: "Worst moment {n}"
moment_note: "Phase {phase}, {line}: {did}. Trained play from there wins {after_script}. Better: {instead}, and it wins {after_trained}."
calibration: Do the trained player's forecasts come true?
said: forecast chance to win
positions: positions
won: share then won
calibration_note: Positions from the scripts' battles, each played to the end by the trained player.
act:
  on: "{ability} on {target}"
  alone: "{ability}"
  attack: "attack {target}"
  unarmed: "punch {target}"
  move: walk
  approach: "approach {target}"
  retreat: retreat
  end: end the turn
  equip: "put on {item}"
  unequip: "take off {item}"
  give: "give {item} to {target}"
  take: "take {item} from {target}"
  other: "let {hero} go first ({act})"
manner:
  other_target: "{act}, but not the one that the script picks"
  other_cell: "{act}, but from another cell"
  nearer: "{act} toward the enemy"
  farther: "{act} away from the enemy"
  aside: "{act} to another cell as far from the enemy"
cautions:
  gap_unseen: trained play beat these scripts in its own trial, but not in these battles, so nothing is marked as a mistake. Play more battles.
  nothing_better: training found no better play than these scripts, so nothing is marked as a mistake.
plot:
  measured: measured
  exact: if every forecast came true
  lines: The policy lines that lose the most
