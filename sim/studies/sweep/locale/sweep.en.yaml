page: a sweep of values
lead: "Over the {n} {n:variant|variants} tried, the {rate} runs from {low} with {lowest} to {high} with {highest}."
flat: "Over the {n} {n:variant|variants} tried, the {rate} stays at {low}."
untried: "Nobody used {unused}, so this sweep cannot show what its values are worth; over the {n} {n:variant|variants} tried, the {rate} is {low}."
empty: No cell of this sweep is finished yet.
tied: "{settings} (and in {n} more)"
target:
  reached: "The target of {target} is met, to within {within}, with {cells}."
  unsure: "These may meet the target of {target} to within {within}, the nearest first, though it takes more battles to be sure: {cells}."
  undecided: "Too many battles time out to tell whether the target of {target} is met with {cells}."
  none: "No value tried meets the target of {target} to within {within}; the nearest is {cells}, with {win}."
  above: "The party wins more often than the target with {cells}."
  below: "The party wins less often than the target with {cells}."
verdict: {reached: on target, unsure: may be on target, undecided: timeouts, above: above, below: below}
cells: By cell
resumed: "{n} {n:cell was|cells were} read from the folder."
cautions:
  cells_timed_out: "in {subject} of the cells, a battle ran out of Phases more than 1% of the time. That is not a win. Look for a stalemate in a replay, or raise rules.max_phases."
  flat_axis: "every figure came out exactly the same along {subject}. Check that these values come into play at all."
  unfinished: "the sweep is unfinished, with {subject} of its cells missing. Repeat the command that began it."
plot:
  line: "How the {figure} moves"
  heat: "A map of the {figure}"
  slice: "{title} ({place} of {n})"
  not_crossed: "{goal}: not crossed here"
