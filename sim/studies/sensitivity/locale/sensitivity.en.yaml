page: which numbers and rulings matter
lead: "The {rate} is now {win}. Of {n} {n:change|changes} tried, \"{change}\" moves it most: by {gain}."
clearest: "The {rate} is now {win}. Of {n} {n:change|changes} tried, \"{change}\" has the largest effect that is not down to chance: {gain}."
nothing: "The {rate} is now {win}. Of {n} {n:change|changes} tried, none moves it by more than chance could among so many."
close: "These may move it just as much: {changes}."
guesses: "The figure also moves with rulings that are not the author's: {rulings}."
ruling: "“{name}” ({key})"
baseline: Each figure is the change from the scenario as written.
as_written: The scenario as written
stats: "One more of each stat, {played} each"
rulings: "Each ruling changed, {played} each"
stat:
  hp: HP
  mp: MP
  sp: SP
  speed: Speed
  level: level
  agility: agility
  body: body
  mind: mind
  intuition: intuition
  reserve: starting reserve
  damage: damage
  count: count
  defence.physical: physical defence
basis: {monsterslayer: Monsterslayer, twisted-terra: Twisted Terra, ours: our choice}
quoted: '"{text}"'
cautions:
  more_is_worse: "these changes should help the party but lower its win rate: {subject}. That is usually the doing of the policy, which now chooses differently, and not of the stat. Try another policy."
plot:
  stats: What +1 to each stat does
  rulings: What changing each ruling does
  tornado: What matters most
  moved: "change in the {rate}, points"
